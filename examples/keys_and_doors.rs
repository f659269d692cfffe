//! State beside the cell: collect every key, where a door (a capital) needs its key (LeetCode 864).

use gridleap::{Piece, Search, ValueGrid, any};

const MAP: &str = "
@.a..
###.#
b.A.B
";

fn main() -> gridleap::Result<()> {
    let map = ValueGrid::from_text(MAP)?.block_where(|symbol| symbol == '#');
    let bit = |letter: char| 1u32 << (letter as u8 % 32);
    let all_keys: u32 = MAP.chars().filter(char::is_ascii_lowercase).map(bit).sum();

    let mut search = Search::new(&map, Piece::wazir()).carry(|keys, _, to| match map[to] {
        key @ 'a'..='z' => Some(keys | bit(key)),
        door @ 'A'..='Z' if keys & bit(door) == 0 => None,
        _ => Some(keys),
    });
    let starts = map.find('@').map(|cell| (cell, 0));
    let route = search.path_where(any(starts), |at| at.state == all_keys)?;
    assert_eq!(route.as_ref().map(|route| route.distance()), Some(8));
    for at in route.into_iter().flatten() {
        println!("{} with {} keys", at.cell, at.state.count_ones());
    }
    Ok(())
}
