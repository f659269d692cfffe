//! Cells, pieces and routes through serde.

use gridleap::{Grid, Piece, Point, Point3, Route, Search, StateCell};
use serde_json::{from_str, to_string};

#[test]
fn cells_are_lists_of_their_coordinates() {
    let at = StateCell { cell: Point3::new(1, -2, i64::MAX), state: 'k' };
    let text = r#"[[1,-2,9223372036854775807],"k"]"#;
    assert_eq!((to_string(&at).unwrap().as_str(), from_str(text).ok()), (text, Some(at)));
    assert!(from_str::<Point>("[1,2,3]").is_err() && from_str::<Point>("[1]").is_err());
}

#[test]
fn pieces_are_their_text() {
    assert_eq!(to_string(&Piece::knight()).unwrap(), r#""knight""#);
    let built = [
        Piece::leaper(2, 7),
        Piece::king().limited_rider(3),
        Piece::from_offsets([(1, 2)]),
        Piece::wazir().slider(),
        Piece::lame((2, 2), [(0, 1)]),
        Piece::from_offsets3([(1, 0, 2)]),
    ];
    for piece in Piece::catalogue().chain(built.map(Result::unwrap)) {
        assert_eq!(from_str::<Piece>(&to_string(&piece).unwrap()).unwrap(), piece);
    }
    let error = from_str::<Piece>(r#""knigt""#).unwrap_err();
    assert!(error.to_string().contains("did you mean `knight`"), "{error}");
}

#[test]
fn routes_are_their_cells_and_never_empty() {
    let grid = Grid::new(3, 3).unwrap();
    let route = Search::new(&grid, Piece::knight()).path((2, 0), (2, 2)).unwrap();
    let text = "[[2,0],[0,1],[2,2]]";
    assert_eq!((to_string(&route).unwrap().as_str(), from_str(text).ok()), (text, route));
    let error = from_str::<Route<Point>>("[]").unwrap_err();
    assert!(error.to_string().contains("at least its start"), "{error}");
}
