//! A turn of a tactics game: a unit's range, its way to an enemy, and a change to the terrain.

use gridleap::{Piece, Search, ValueGrid};

const MAP: &str = "
U.f.E
.~~~.
.....
";

fn main() -> gridleap::Result<()> {
    let (unit, enemy) = ((0, 0), (0, 4));
    let mut map = ValueGrid::from_text(MAP)?.block_where(|tile| tile == '~');
    map.block(enemy)?;
    let mut search = Search::new(&mut map, Piece::wazir())
        .with_board_costs(|map, at| match map[at] {
            'f' => 3u32, // forest
            '^' => 9,    // fire
            _ => 1,
        })
        .with_occupied_goal();

    // Where can the unit go with four points?
    search.set_max_cost(Some(4));
    let range = search.field(unit)?;
    assert_eq!((range.iter().count(), range.get((0, 2)), range.get((0, 3))), (7, Some(4), None));

    // The enemy's cell is an obstacle, but an attack may land on it.
    search.set_max_cost(None);
    let (route, cost) = search.path(unit, enemy)?.expect("the forest can be crossed");
    assert_eq!((route.distance(), cost), (4, 6));

    // The forest burns, so the same search now leads around the lake.
    search.board_mut()[(0, 2)] = '^';
    let (route, cost) = search.path(unit, enemy)?.expect("the shore is open");
    assert_eq!((route.distance(), cost), (8, 8));
    route.iter().for_each(|cell| println!("{cell}"));
    Ok(())
}
