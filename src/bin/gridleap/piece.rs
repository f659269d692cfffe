//! The piece that the options name.

use gridleap::{Piece, Point3};

use crate::cell;
use crate::failure::{Failure, Result, refuse};
use crate::notation::point_of;
use crate::output::harmless;

/// The piece with a name or notation, else with these offsets, else the knight.
pub fn choose(
    name: Option<&str>,
    moves: Option<&str>,
    is_layered: bool,
    xy: bool,
) -> Result<Piece> {
    match (name, moves) {
        (Some(name), _) => Ok(bracketed(harmless(name.trim())).parse()?),
        (None, Some(moves)) => leaper(moves, is_layered, xy).map_err(|fault| fault.at("--moves")),
        (None, None) => Ok(Piece::knight()),
    }
}

/// `1,2` stands for `(1,2)`, whose brackets a shell wants quoted.
fn bracketed(name: String) -> String {
    let is_leap =
        name.contains(',') && name.chars().all(|c| c.is_ascii_digit() || ", -".contains(c));
    if is_leap { format!("({name})") } else { name }
}

fn leaper(moves: &str, is_layered: bool, xy: bool) -> Result<Piece> {
    let written = cell::parse_list(moves, if is_layered { 3 } else { 2 });
    let mut offsets = Vec::new();
    for (_, offset) in written.map_err(|slip| Failure::Refused(slip.message))? {
        match point_of(offset, xy) {
            Some(offset) => offsets.push(offset),
            None => refuse!("`{offset}` is no offset; write numbers, as in \"1,2 -2,1\""),
        }
    }
    Ok(match is_layered {
        true => Piece::from_offsets3(offsets)?,
        false => Piece::from_offsets(offsets.into_iter().map(Point3::flat))?,
    })
}
