//! A board and a piece with only the required methods, and a cell that offers only what it must.

use gridleap::{Board, ErrorKind, MoveSet, NoRoute, Result, Search, any};

use crate::assert_error;

/// It borrows, so it is not even `'static`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Room<'a>(&'a str);

#[derive(Clone, Copy)]
enum Door {
    Next,
    Skip,
}

struct Corridor<'a>(Vec<Room<'a>>);

impl<'a> Board for Corridor<'a> {
    type Cell = Room<'a>;
    type Offset = Door;

    fn shift(&self, from: Room<'a>, by: Door) -> Option<Room<'a>> {
        self.0.iter().skip_while(|&&room| room != from).nth(1 + by as usize).copied()
    }

    fn is_open(&self, room: Room<'a>) -> bool {
        self.0.contains(&room) && room.0 != "locked"
    }
}

struct Guest;

impl<'a> MoveSet<Corridor<'a>> for Guest {
    fn moves(&self, board: &Corridor<'a>, from: Room<'a>) -> impl Iterator<Item = Room<'a>> {
        [Door::Next, Door::Skip].into_iter().filter_map(move |by| board.shift(from, by))
    }
}

#[test]
fn every_question_works() -> Result<()> {
    let names = String::from("a b c d locked e");
    let corridor = Corridor(names.split(' ').map(Room).collect());
    let [a, b, c, d, locked, e] = corridor.0[..] else { unreachable!() };
    let mut search = Search::new(&corridor, Guest);

    assert_eq!(search.distance(a, e)?, Some(3));
    assert_eq!(search.distance(any([a, c]), any([e, d]))?, Some(1));
    assert_eq!(search.path(a, c)?.map(Vec::from), Some(vec![a, c]));
    assert_eq!(search.path_where(a, |room| room.0 == "d")?.map(|route| route.distance()), Some(2));
    assert_eq!(search.layer_sizes(a)?, [1, 2, 1, 1]);
    assert_eq!(search.layers(a)?.nth(1).transpose()?, Some(vec![b, c]));
    assert_eq!(search.count::<u8>(a, e)?, 2);
    assert_eq!(search.paths(a, d)?.map(Vec::from).collect::<Vec<_>>(), [[a, b, d], [a, c, d]]);
    assert_eq!(search.closest(b, |room| room.0)?.map(|route| route.goal()), Some(b));
    assert_eq!(search.why_no_route(a, locked)?, Some(NoRoute::GoalBlocked));
    assert!(matches!(search.why_no_route(d, a)?, Some(NoRoute::StartShutIn { cells: 2, .. })));
    let cheapest = search.cheapest(a, d, |_, to| if to == b { 1.5 } else { 0.25 })?;
    assert_eq!(cheapest.map(|(route, cost)| (route.into(), cost)), Some((vec![a, c, d], 0.5)));
    assert_eq!(search.cheapest_where(a, |room| room == e, |_, _| 2)?.map(|found| found.1), Some(6));
    #[cfg(feature = "rayon")]
    assert_eq!(search.distances([(a, e), (e, a)]), [Ok(Some(3)), Ok(None)]);

    let field = search.field(a)?;
    assert_eq!((field.get(d), field.get(locked), field.step(e)), (Some(2), None, Some(d)));
    assert_eq!(field.farthest().collect::<Vec<_>>(), [e]);

    assert_error(search.regions(), ErrorKind::Unsupported, "lists its cells");
    assert_error(search.field_to(e), ErrorKind::Unsupported, "reversed");
    assert_eq!(Search::new(&corridor, [Door::Skip]).with_max_moves(1).distance(b, e)?, None);
    Ok(())
}
