//! `pieces`: the catalogue, or one piece's moves.

use std::io::Write;

use gridleap::draw::Picture;
use gridleap::{Grid, Grid3, Hex, HexLayout, MoveSet, Piece, Point3};
use itertools::Itertools;

use super::job::{self, Playable};
use crate::args::Pieces;
use crate::diagram::{Bench, Diagram};
use crate::failure::{Result, refuse};
use crate::notation::{Cell, numbers_of};
use crate::output::{Output, counted};
use crate::{input, piece};

pub fn run(args: &Pieces, out: &mut Output) -> Result<()> {
    if args.piece.is_none() && args.moves.is_none() {
        return catalogue(args, out);
    }
    input::check_picture(args.draw.as_deref(), &[])?;
    let piece =
        &piece::choose(args.piece.as_deref(), args.moves.as_deref(), args.cells.layered, args.xy)?;
    // The unicorn has no other board.
    let is_layered =
        args.cells.layered || args.cells.hex.is_none() && hosts(piece)? == [false, false, true];
    if is_layered {
        describe(&Bench { piece, is_layered, build: &Grid3::from_sheet }, args, out)
    } else if let Some(layout) = args.cells.hex {
        let build = |sheet, _| Ok(Hex::new(sheet, layout.into()));
        describe(&Bench { piece, is_layered, build: &build }, args, out)
    } else {
        describe(&Bench { piece, is_layered, build: &|sheet, _| Ok(sheet) }, args, out)
    }
}

/// Whether a piece has a meaning on squares, on hexagons and in 3D.
fn hosts(piece: &Piece) -> Result<[bool; 3]> {
    let checks = [
        piece.check(&Grid::new(1, 1)?),
        piece.check(&Hex::glinski()),
        piece.check(&Grid3::new(1, 1, 1)?),
    ];
    Ok(checks.map(|check| check.is_ok()))
}

fn catalogue(args: &Pieces, out: &mut Output) -> Result<()> {
    if args.draw.is_some() || args.xy {
        refuse!("--draw and --xy are for one piece; name it, as in `gridleap pieces knight`");
    }
    writeln!(out, "{:20}{:9}BOARDS", "NAME", "BETZA")?;
    for piece in Piece::catalogue() {
        let hosts @ [_, on_hex, in_3d] = hosts(&piece)?;
        if (on_hex || args.cells.hex.is_none()) && (in_3d || !args.cells.layered) {
            let boards =
                ["square", "hex", "3D"].into_iter().zip(hosts).filter(|&(_, is_host)| is_host);
            let betza = piece.to_betza().unwrap_or("-".into());
            writeln!(out, "{piece:20}{betza:9}{}", boards.map(|(name, _)| name).format(", "))?;
        }
    }
    Ok(())
}

fn describe<B: Playable>(bench: &Bench<'_, B>, args: &Pieces, out: &mut Output) -> Result<()> {
    let Diagram { board, center, landings, legs, hurdles, line, goes_on, moves } =
        bench.diagram()?;
    let cell = |&by: &Point3| B::Cell::from_point(center + by);
    let picture = Picture::new(&board)
        .labels(|_, index| (index - center.row).to_string())
        .window([Point3::default(), center * 2].map(B::Cell::from_point))
        .marks('+', legs.iter().map(cell))
        .marks('*', landings.iter().map(cell))
        .starts([cell(&Point3::default())]);
    let picture = match line[..] {
        [] => picture,
        _ => picture.route([Point3::default()].iter().chain(&line).map(cell)),
    };
    if let Some(path) = &args.draw {
        job::save(&picture, path)?;
    }
    let is_square = !bench.is_layered && args.cells.hex.is_none();
    match bench.piece.to_betza().filter(|_| is_square && bench.piece.name().is_some()) {
        Some(betza) => writeln!(out, "{} ({betza})", bench.piece)?,
        None if is_square || bench.piece.name().is_some() => {
            writeln!(out, "{}", bench.piece)?;
        }
        // Off the squares a piece may still print as notation, which has no meaning there.
        None => writeln!(out, "{}", args.piece.as_deref().map_or("a leaper", str::trim))?,
    }
    if let Ok(text) = picture.text(out.terminal())
        && !landings.is_empty()
    {
        write!(out, "\n{text}\nS the piece   * a landing")?;
        let keys = [
            (legs.len(), "   + must be open"),
            (hurdles.len(), "   # an obstacle to hop"),
            (line.len(), "   1 to E the stops of one line"),
        ];
        let keys = keys.iter().filter(|&&(cells, _)| cells > 0).map(|(_, key)| key);
        writeln!(out, "{}", keys.format(""))?;
    }
    if goes_on && moves.is_none() {
        writeln!(out, "Its moves go on past the edge of the diagram.")?;
    }
    if let Some(moves) = moves {
        let layout = args.cells.hex.map_or(HexLayout::Axial, HexLayout::from);
        let offsets = moves
            .iter()
            .map(|&by| Point3 { layer: by.layer, ..layout.to_axial(by.flat()).point() });
        let offsets = offsets.sorted().map(|by| numbers_of(by, bench.is_layered, args.xy));
        writeln!(out, "{}: {}", counted(moves.len(), "move"), offsets.format(" "))?;
    }
    Ok(())
}
