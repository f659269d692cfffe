//! A turn of a tactics game: a unit's range, its way to an enemy, changes to the terrain, and a
//! unit that covers four cells.

use gridleap::{Piece, Search, ValueGrid};

const MAP: &str = "
U.f...E
...~...
...~...
.......
.......
";

fn main() -> gridleap::Result<()> {
    let (unit, enemy, forest) = ((0, 0), (0, 6), (0, 2));
    let mut map = ValueGrid::from_text(MAP)?.block_where(|tile| tile == '~');
    map.block(enemy)?;

    // This search owns the map, so a game can keep it in a struct.
    let mut search = Search::new(map, Piece::wazir())
        .with_board_costs(|map, at| match map[at] {
            'f' => 3u32, // forest
            '^' => 9,    // fire
            _ => 1,
        })
        .with_occupied_goal();

    // Where can the unit go with four points?
    search.set_max_cost(Some(4));
    let range = search.field(unit)?;
    assert_eq!((range.get(forest), range.get((0, 3))), (Some(4), None));

    // The enemy's cell is an obstacle, but an attack may land on it.
    search.set_max_cost(None);
    let mut attack = search.field_to(enemy)?;
    assert_eq!(attack.get(unit), Some(8));

    // The forest burns, so the way leads around the lake. A repair visits only the cells it affects.
    search.board_mut()[forest] = '^';
    search.repair(&mut attack, [forest])?;
    assert_eq!(attack.get(unit), Some(12));

    // A new search is cheap, so other kinds of unit borrow the map as it is now.
    let map = search.board();
    assert_eq!(Search::new(map, Piece::knight()).distance(unit, (0, 4))?, Some(2));

    // A cart of 2 x 2 cells is named by its top left one. It cannot pass north of the lake.
    let mut cart = Search::new(map.for_footprint(2, 2)?, Piece::wazir());
    let route = cart.path(unit, (0, 4))?.expect("the south shore is wide enough");
    assert_eq!(route.distance(), 10);
    route.iter().for_each(|cell| println!("{cell}"));
    Ok(())
}
