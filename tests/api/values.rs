//! Points, and the values of cells on every shape of board.

use gridleap::{
    Board, ErrorKind, Grid3, Hex, HexLayout, Piece, Point, Point3, Result, Search, ValueGrid, Wrap,
    Wrapped, any, any_state,
};

use crate::assert_error;

fn numbered(rows: usize, cols: usize) -> ValueGrid<usize> {
    ValueGrid::from_fn(rows, cols, |row, col| 10 * row + col).unwrap()
}

#[test]
fn points_convert_add_and_turn() -> Result<()> {
    let mut at = Point::from([1u8, 2]);
    at += (3, 1);
    at -= Point::new(0, 5);
    assert_eq!((<[i64; 2]>::from(at), at.to_tuple::<i8>()), ([4, -2], Some((4, -2))));
    assert_eq!(at.to_tuple::<usize>(), None);
    assert_eq!(Point3::from([1, 2, 3]).to_tuple::<usize>(), Some((1, 2, 3)));

    let up = Point::new(-1, 0);
    assert_eq!([up.turned_right(), up.turned_left()], [(0, 1), (0, -1)].map(Point::from));
    assert_eq!((at.turned_right().turned_right(), at.turned_left().turned_right()), (-at, at));
    assert_eq!(Point::new(i64::MIN, 0).turned_right(), Point::new(0, i64::MAX));
    Ok(())
}

#[test]
fn points_measure_without_overflow() {
    let (at, deep) = (Point::new(1, 1), Point3::new(1, 1, 1));
    assert_eq!((at.manhattan((3, -2)), at.chebyshev(Point::new(3, -2))), (5, 3));
    assert_eq!((deep.manhattan((-3, 3, 2)), deep.chebyshev((-3, 3, 2))), (7, 4));
    let (low, high) = (Point::new(i64::MIN, i64::MIN), Point::new(i64::MAX, i64::MAX));
    assert_eq!((low.manhattan(high), low.chebyshev(high)), (u64::MAX, u64::MAX));
    assert_eq!(low.manhattan((0, i64::MIN + 1)), (1 << 63) + 1);
}

#[test]
fn an_array_is_a_cell_wherever_a_tuple_is() -> Result<()> {
    assert_eq!(gridleap::knight::shortest_path([[0; 3]; 3], [2, 0], [2usize, 2])?, 2);
    let mut map = numbered(3, 3);
    map.block([0u8, 1])?;
    assert_eq!((map[[1, 2]], map.get([3, 0])), (12, None));

    let mut search = Search::new(&map, [[1, 0], [0, 1]]);
    let goals = vec![[2, 2], [1, 1]];
    assert_eq!(search.distance([0, 0], any(&goals))?, Some(2));
    assert_eq!(goals.iter().map(|goal| search.distance([0, 0], goal)).next(), Some(Ok(Some(4))));
    assert_error(search.distance([0, u64::MAX], [0, 0]), ErrorKind::OffBoard, "64 bits");
    let mut fuelled = search.carry(|fuel: u8, _, _| fuel.checked_sub(1));
    assert_eq!(fuelled.distance(([0, 0], 4), any_state([2, 2]))?, Some(4));

    let (cube, piece) = (Grid3::new(3, 3, 3)?, Piece::from_offsets3([[1, 1, 1]])?);
    assert_eq!(Search::new(&cube, piece).distance([0, 0, 0], [2, 2, 2])?, Some(2));
    Ok(())
}

#[test]
fn block_where_keeps_the_walls_that_were_there() -> Result<()> {
    let map = ValueGrid::from_text(".#~")?.block_where(|it| it == '#');
    assert_eq!(map.block_where(|it| it == '~').grid().to_string(), ".##\n");
    Ok(())
}

#[test]
fn text_loses_only_the_indentation_that_its_rows_share() -> Result<()> {
    let map = ValueGrid::from_text("  \r\n\t  é#\r\n\t   x\r\n\t   \x20\r\n\t  ab\r\n\t")?;
    assert_eq!(map, "é#\n x\n  \nab".parse()?);
    assert_eq!((map.rows(), map.cols()), (4, 2));
    assert_error(ValueGrid::from_text("  ab\n\n  cd"), ErrorKind::InvalidBoard, "row 1 has 0");
    assert_error(ValueGrid::from_text(" \n "), ErrorKind::InvalidBoard, "empty");
    Ok(())
}

#[test]
fn values_are_read_and_edited_by_the_boards_own_cells() -> Result<()> {
    let mut flat = numbered(4, 6);
    flat[(3, 5)] += 100;
    assert_eq!((flat[Point::new(3, 5)], flat[(1usize, 2usize)], flat[(2u8, 0)]), (135, 12, 20));

    let mut world = Wrapped::new(Hex::new(flat.clone(), HexLayout::OddR), Wrap::Torus)?;
    world[(0, 0)] = 7;
    let across = world.shift(Point::new(3, 5), Point::new(1, 0)).unwrap();
    assert_eq!((world[across], world.sheet()[(0, 0)]), (7, 7));

    let mut cube = Grid3::from_sheet(flat, 2)?;
    cube[(1, 0, 4)] = 99;
    assert_eq!((cube[Point3::new(1, 1, 5)], cube.sheet()[(2, 4)]), (135, 99));
    Ok(())
}

#[test]
fn a_search_reads_and_edits_values_across_a_seam() -> Result<()> {
    let land = ValueGrid::from_text("..~.\n..~.")?.block_where(|it| it == '~');
    let mut world = Wrapped::new(Hex::new(land, HexLayout::OddR), Wrap::Cylinder)?;
    let mut search = Search::new(&mut world, Piece::wazir());
    assert_eq!(search.distance((0, 1), (0, 3))?, Some(2));
    search.board_mut()[(0, 0)] = '^';
    let mut lowland = Search::new(&world, Piece::wazir()).filter(|_, to| world[to] != '^');
    assert_eq!(lowland.distance((0, 1), (0, 3))?, Some(3));
    Ok(())
}

#[test]
#[should_panic = "cell (0,6) is off the board, which has 4 x 6 cells"]
fn an_index_never_spills_into_the_next_row() {
    let _ = numbered(4, 6)[(0, 6)];
}

#[test]
#[should_panic = "cell (0,2,0) is off the board, which has 2 x 2 x 6 cells"]
fn an_index_never_spills_into_the_next_layer() {
    let _ = Grid3::from_sheet(numbered(4, 6), 2).unwrap()[(0, 2, 0)];
}
