//! The job in gridleap, as the manual says to write it.

use crate::rivals::{Rival, real};
use crate::world::*;
use gridleap::{
    Board, Grid, Grid3, Hex, HexLayout, Indexer, Piece, Point, Point3, Search, Wrap, Wrapped,
    any_state, from_fn, indexer,
};

fn number<T>(answer: Option<T>, total: impl Fn(T) -> f64) -> f64 {
    answer.map_or(-1.0, total)
}

/// Asks each pair of one search, or of a new one each time.
macro_rules! each {
    ($job:expr, $cell:expr, $new:expr, |$search:ident, $a:ident, $b:ident| $ask:expr) => {{
        let mut $search = $new;
        $job.pairs
            .iter()
            .enumerate()
            .map(|(turn, &(a, b))| {
                if $job.is_one_off && turn > 0 {
                    $search = $new;
                }
                #[allow(unused_variables)]
                let ($a, $b) = ($cell(a), $cell(b));
                $ask
            })
            .collect::<Vec<f64>>()
    }};
}

macro_rules! ask {
    ($job:expr, $cell:expr, $index:expr, $new:expr, $lengths:tt) => {{
        let value = |at| $job.values[$index(at)];
        let (by_cell, by_move) =
            (|at| value(at) as u32, |from, to| 1 + value(to).abs_diff(value(from)) as u32);
        match $job.ask {
            Ask::Distance => {
                each!($job, $cell, $new, |s, a, b| number(s.distance(a, b).unwrap(), |it| it
                    as f64))
            }
            Ask::Path | Ask::NearPath => each!($job, $cell, $new, |s, a, b| number(
                s.path(a, b).unwrap(),
                |it| it.distance() as f64
            )),
            Ask::Nearest => each!($job, $cell, $new, |s, a, b| number(
                s.path_where(a, |at| $job.targets[$index(at)]).unwrap(),
                |it| it.distance() as f64
            )),
            Ask::Field => {
                each!($job, $cell, $new, |s, a, b| number(s.field(a).unwrap().get(b), |it| it
                    as f64))
            }
            Ask::Range => each!($job, $cell, $new.with_max_moves(RANGE), |s, a, b| s
                .field(a)
                .unwrap()
                .iter()
                .count()
                as f64),
            Ask::CellCost => each!($job, $cell, $new.with_cell_costs(by_cell), |s, a, b| number(
                s.path(a, b).unwrap(),
                |it| it.1 as f64
            )),
            Ask::CostField => each!($job, $cell, $new.with_cell_costs(by_cell), |s, a, b| number(
                s.field(a).unwrap().get(b),
                |it| it as f64
            )),
            Ask::MoveCost => each!($job, $cell, $new.with_move_costs(by_move), |s, a, b| number(
                s.path(a, b).unwrap(),
                |it| it.1 as f64
            )),
            Ask::RealCost => {
                each!($job, $cell, real_costs!($new, value, $lengths), |s, a, b| number(
                    s.path(a, b).unwrap(),
                    |it| it.1
                ))
            }
        }
    }};
}

/// The same with the rivals' heuristic, where gridleap cannot derive one.
macro_rules! ask_guided {
    ($job:expr, $cell:expr, $index:expr, $bound:expr, $new:expr, $lengths:tt) => {{
        let value = |at| $job.values[$index(at)];
        let (by_cell, by_move) =
            (|at| value(at) as u32, |from, to| 1 + value(to).abs_diff(value(from)) as u32);
        let (whole, fraction) =
            (|at, goal| $bound(at, goal) as u32, |at, goal| $bound(at, goal) as f64);
        match $job.ask {
            Ask::Distance => each!($job, $cell, $new.with_heuristic($bound), |s, a, b| number(
                s.distance(a, b).unwrap(),
                |it| it as f64
            )),
            Ask::CellCost => each!(
                $job,
                $cell,
                $new.with_cell_costs(by_cell).with_heuristic(whole),
                |s, a, b| number(s.path(a, b).unwrap(), |it| it.1 as f64)
            ),
            Ask::MoveCost => each!(
                $job,
                $cell,
                $new.with_move_costs(by_move).with_heuristic(whole),
                |s, a, b| number(s.path(a, b).unwrap(), |it| it.1 as f64)
            ),
            Ask::RealCost => each!(
                $job,
                $cell,
                real_costs!($new, value, $lengths).with_heuristic(fraction),
                |s, a, b| number(s.path(a, b).unwrap(), |it| it.1)
            ),
            _ => each!($job, $cell, $new.with_heuristic($bound), |s, a, b| number(
                s.path(a, b).unwrap(),
                |it| it.distance() as f64
            )),
        }
    }};
}

macro_rules! real_costs {
    ($search:expr, $value:expr, measured) => {
        $search.with_cell_costs(cost_of($value)).with_length_costs()
    };
    ($search:expr, $value:expr, own) => {
        $search.with_move_costs(cost_with_length($value))
    };
}

fn cost_of<C>(value: impl Fn(C) -> u8) -> impl Fn(C) -> f64 {
    move |at| real(value(at))
}

fn cost_with_length(value: impl Fn((i32, i32)) -> u8) -> impl Fn((i32, i32), (i32, i32)) -> f64 {
    move |from, to| {
        real(value(to)) * (((to.0 - from.0).pow(2) + (to.1 - from.1).pow(2)) as f64).sqrt()
    }
}

/// A user's own board, which claims only that it is dense.
struct Own<'a>(&'a Job);

impl Board for Own<'_> {
    type Cell = (i32, i32);
    type Offset = (i32, i32);
    fn shift(&self, (row, col): (i32, i32), by: (i32, i32)) -> Option<(i32, i32)> {
        Some((row + by.0, col + by.1))
            .filter(|to| (0..self.0.size.1).contains(&to.0) && (0..self.0.size.2).contains(&to.1))
    }
    fn is_open(&self, at: (i32, i32)) -> bool {
        self.shift(at, (0, 0)).is_some() && !self.0.blocked[(at.0 * self.0.size.2 + at.1) as usize]
    }
    fn dense(&self) -> Option<impl Indexer<(i32, i32)>> {
        let (_, rows, cols) = self.0.size;
        let index = move |(row, col): (i32, i32)| {
            ((0..rows).contains(&row) && (0..cols).contains(&col))
                .then(|| (row * cols + col) as usize)
        };
        Some(indexer((rows * cols) as usize, index, move |i| (i as i32 / cols, i as i32 % cols)))
    }
}

/// Each way in which gridleap can do the job.
pub fn gridleap(job: &Job) -> Vec<Rival<'_>> {
    let is_opaque = matches!(job.form, Form::Function | Form::OwnBoard) || job.ask == Ask::MoveCost;
    if is_opaque && job.has_bound() {
        vec![contestant(job, false), contestant(job, true)]
    } else {
        vec![contestant(job, false)]
    }
}

/// The board is built here, and not timed.
fn contestant(job: &Job, is_guided: bool) -> Rival<'_> {
    let (layers, rows, cols) = job.size;
    let grid = Grid::from_fn((layers * rows) as usize, cols as usize, |row, col| {
        job.blocked[row * cols as usize + col]
    })
    .unwrap();
    let name = match job.kind {
        Kind::Horse => "xiangqi-horse".into(),
        Kind::Slider => "slides (-1,0) (0,-1) (0,1) (1,0)".into(),
        kind => format!("{kind:?}"),
    };
    let piece: Piece = name.parse().unwrap();
    let point = |at: Cell| Point::new(at.parts().1.into(), at.parts().2.into());
    let back = |at: Point| Cell::new(0, at.row as i32, at.col as i32);
    let index = move |at: Point| (at.row * cols as i64 + at.col) as usize;
    macro_rules! either {
        ($cell:expr, $back:expr, $index:expr, $new:expr, $lengths:tt) => {{
            let bound = |at, goal| job.least_moves($back(at), $back(goal));
            if is_guided {
                ask_guided!(job, $cell, $index, bound, $new, $lengths)
            } else {
                ask!(job, $cell, $index, $new, $lengths)
            }
        }};
    }
    macro_rules! on {
        ($board:expr, $cell:expr, $back:expr, $index:expr) => {{
            let board = $board;
            Box::new(move || {
                let climbs = |from, to| job.values[$index(to)] <= job.values[$index(from)] + 5;
                match job.form {
                    Form::Filter => either!(
                        $cell,
                        $back,
                        $index,
                        Search::new(&board, piece.clone()).filter(climbs),
                        measured
                    ),
                    _ => {
                        either!($cell, $back, $index, Search::new(&board, piece.clone()), measured)
                    }
                }
            })
        }};
    }
    let offsets: Vec<(i32, i32)> = job.offsets.iter().map(|it| (it.1, it.2)).collect();
    match (job.form, job.shape) {
        (Form::Function, _) => Box::new(move || {
            let moves = |at: Point| {
                offsets.iter().map(move |&(row, col)| at + Point::new(row.into(), col.into()))
            };
            either!(point, back, index, Search::new(&grid, from_fn(moves)), measured)
        }),
        (Form::OwnBoard, _) => Box::new(move || {
            let (pair, back) = (
                |at: Cell| (at.parts().1, at.parts().2),
                |at: (i32, i32)| Cell::new(0, at.0, at.1),
            );
            let (board, index) = (Own(job), |at: (i32, i32)| (at.0 * cols + at.1) as usize);
            either!(pair, back, index, Search::new(&board, &offsets[..]), own)
        }),
        (Form::State, _) => Box::new(move || {
            let tick = |time: u8, _, to| {
                Some((time + 1) % PHASES as u8).filter(|&now| job.values[index(to)] != now)
            };
            let new = || Search::new(&grid, piece.clone()).carry(tick);
            let by_cell = |at: gridleap::StateCell<Point, u8>| job.values[index(at.cell)] as u32;
            match job.ask {
                Ask::Distance => each!(job, point, new(), |s, a, b| number(
                    s.distance((a, 0), any_state(b)).unwrap(),
                    |it| it as f64
                )),
                Ask::CellCost => {
                    each!(job, point, new().with_cell_costs(by_cell), |s, a, b| number(
                        s.path((a, 0), any_state(b)).unwrap(),
                        |it| it.1 as f64
                    ))
                }
                _ => each!(job, point, new(), |s, a, b| number(
                    s.path((a, 0), any_state(b)).unwrap(),
                    |it| it.distance() as f64
                )),
            }
        }),
        (_, Shape::Flat) => on!(grid, point, back, index),
        (_, Shape::Torus) => on!(Wrapped::new(grid, Wrap::Torus).unwrap(), point, back, index),
        (_, Shape::Hex) => on!(Hex::new(grid, HexLayout::OddR), point, back, index),
        (_, Shape::Cube) => {
            let point = |at: Cell| {
                Point3::new(at.parts().0.into(), at.parts().1.into(), at.parts().2.into())
            };
            let back = |at: Point3| Cell::new(at.layer as i32, at.row as i32, at.col as i32);
            let index = move |at: Point3| {
                ((at.layer * rows as i64 + at.row) * cols as i64 + at.col) as usize
            };
            on!(Grid3::from_sheet(grid, layers as u64).unwrap(), point, back, index)
        }
    }
}
