//! The five types of board that Python may ask for, behind one trait.

use itertools::Itertools;
use num_bigint::BigUint;

use super::arrays::{Cell, Number, Numbers, Size};
use super::questions::{Questions, cells};
use crate::cost::Pricing;
use crate::draw::{Drawable, Picture};
use crate::{
    Board, CostSearch, CountWalks, Error, ErrorKind, Grid, Grid3, Hex, HexLayout, Lattice, MoveSet,
    Piece, Point3, Result, Search, Wrap, Wrapped, any,
};

const WRAPS: [(&str, Wrap); 4] = [
    ("cylinder", Wrap::Cylinder),
    ("torus", Wrap::Torus),
    ("mobius", Wrap::Mobius),
    ("klein", Wrap::Klein),
];

const LAYOUTS: [(&str, HexLayout); 5] = [
    ("odd-r", HexLayout::OddR),
    ("even-r", HexLayout::EvenR),
    ("odd-q", HexLayout::OddQ),
    ("even-q", HexLayout::EvenQ),
    ("axial", HexLayout::Axial),
];

/// A piece, and the limits on its routes.
pub(super) struct Rules {
    pub piece: Piece,
    pub lengths: bool,
    pub max_moves: Option<u64>,
    pub max_cost: Option<Number>,
    pub budget: Option<u64>,
    pub occupied_goal: bool,
}

/// The arrays that go with a board.
pub(super) struct Terrain {
    pub size: Size,
    pub costs: Option<Numbers>,
}

/// A route, and the piece that took it.
pub(super) type Drawn<'a> = Option<(&'a [Point3], &'a Piece)>;

/// Each question gets a new search, so that many threads can ask at once.
pub(super) trait Shape: Send + Sync {
    fn check_piece(&self, piece: &Piece) -> Result<()>;

    /// Changes all of the cells, or none.
    fn set_blocked(&mut self, cells: &[Point3], is_blocked: bool) -> Result<()>;

    fn obstacles(&self, size: Size) -> Result<Vec<bool>>;

    /// A search that counts moves.
    fn by_moves<'a>(&'a self, rules: &'a Rules) -> Box<dyn Questions + 'a>;

    /// A search that adds up costs or lengths if there are any, and else counts moves.
    fn by_costs<'a>(&'a self, rules: &'a Rules, terrain: &'a Terrain) -> Box<dyn Questions + 'a>;

    fn regions(&self, rules: &Rules, size: Size) -> Result<Numbers>;

    /// The number of walks that end on some cells, or anywhere.
    fn walks(
        &self,
        rules: &Rules,
        from: &[Point3],
        length: u64,
        to: Option<&[Point3]>,
    ) -> Result<BigUint>;

    fn draw(&self, terrain: &Terrain, route: Drawn<'_>, is_png: bool) -> Result<Vec<u8>>;
}

pub(super) fn shape(
    grid: Grid,
    size: Size,
    wrap: Option<&str>,
    hex: Option<&str>,
) -> Result<Box<dyn Shape>> {
    let wrap = wrap.map(|name| by_name("wrap", name, &WRAPS)).transpose()?;
    let hex = hex.map(|name| by_name("hex", name, &LAYOUTS)).transpose()?;
    Ok(match (size.layers, wrap, hex) {
        (None, None, None) => Box::new(grid),
        (None, Some(wrap), None) => Box::new(Wrapped::new(grid, wrap)?),
        (None, None, Some(hex)) => Box::new(Hex::new(grid, hex)),
        (None, Some(wrap), Some(hex)) => Box::new(Wrapped::new(Hex::new(grid, hex), wrap)?),
        (Some(layers), None, None) => Box::new(Grid3::from_sheet(grid, layers as u64)?),
        (Some(_), ..) => {
            let message = "a 3D board neither wraps nor has hexagons; leave out `wrap` and `hex`";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
    })
}

fn by_name<T: Copy>(option: &str, name: &str, known: &[(&str, T)]) -> Result<T> {
    known.iter().find(|(other, _)| *other == name).map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = known.iter().map(|&(name, _)| name).collect();
        Error::new(ErrorKind::InvalidBoard, format!("{option} is {name:?}; use one of {names:?}"))
    })
}

/// The boards' own `block` and `unblock`, which no public trait has.
trait Edit: Board {
    fn edit(&mut self, cell: Self::Cell, is_blocked: bool) -> Result<()>;
}

macro_rules! edit {
    ($($board:ty),+) => {$(
        impl Edit for $board {
            fn edit(&mut self, cell: Self::Cell, is_blocked: bool) -> Result<()> {
                if is_blocked { self.block(cell) } else { self.unblock(cell) }
            }
        }
    )+};
}

edit!(Grid, Wrapped, Hex, Wrapped<Hex>, Grid3);

impl<B: Lattice<Cell: Cell> + Drawable + Edit + Send + Sync> Shape for B {
    fn check_piece(&self, piece: &Piece) -> Result<()> {
        piece.check(self)
    }

    fn set_blocked(&mut self, points: &[Point3], is_blocked: bool) -> Result<()> {
        cells::<B>(points).try_for_each(|cell| self.check(cell))?;
        cells::<B>(points).try_for_each(|cell| self.edit(cell, is_blocked))
    }

    fn obstacles(&self, size: Size) -> Result<Vec<bool>> {
        size.array(|cell| !self.is_open(cell))
    }

    fn by_moves<'a>(&'a self, rules: &'a Rules) -> Box<dyn Questions + 'a> {
        Box::new(search(self, rules))
    }

    fn by_costs<'a>(&'a self, rules: &'a Rules, terrain: &'a Terrain) -> Box<dyn Questions + 'a> {
        let (search, size) = (search(self, rules), terrain.size);
        let (whole, real) = (rules.max_cost.map(Number::whole), rules.max_cost.map(Number::real));
        match (&terrain.costs, rules.lengths) {
            (None, false) => Box::new(search),
            (None, true) => limited(search.with_length_costs(), real),
            (Some(Numbers::Whole(costs)), false) => {
                limited(search.with_cell_costs(by_cell(costs, size)), whole)
            }
            (Some(Numbers::Real(costs)), false) => {
                limited(search.with_cell_costs(by_cell(costs, size)), real)
            }
            (Some(costs), true) => {
                let search = search.with_cell_costs(move |at| costs.real(size.index(at)));
                limited(search.with_length_costs(), real)
            }
        }
    }

    fn regions(&self, rules: &Rules, size: Size) -> Result<Numbers> {
        let regions = search(self, rules).regions()?;
        size.array(|at: B::Cell| regions.get(at).map_or(-1, |it| it as i64)).map(Numbers::Whole)
    }

    fn walks(
        &self,
        rules: &Rules,
        from: &[Point3],
        length: u64,
        to: Option<&[Point3]>,
    ) -> Result<BigUint> {
        cells::<B>(to.unwrap_or_default()).try_for_each(|cell| self.check(cell))?;
        let walks = search(self, rules).walks::<BigUint>(any(cells::<B>(from)), length)?;
        match to {
            Some(to) => Ok(cells::<B>(to).unique().map(|cell| walks.get(cell)).sum()),
            None => walks.total(),
        }
    }

    fn draw(&self, terrain: &Terrain, route: Drawn<'_>, is_png: bool) -> Result<Vec<u8>> {
        let mut picture = Picture::new(self);
        if let Some(costs) = &terrain.costs {
            picture = picture.terrain(|at| costs.real(terrain.size.index(at)));
        }
        if let Some((route, piece)) = route {
            picture = picture.route(cells::<B>(route)).piece(piece);
        }
        if is_png { picture.png() } else { picture.svg().map(String::into_bytes) }
    }
}

fn search<'a, B: Lattice>(board: &'a B, rules: &'a Rules) -> Search<&'a B, &'a Piece> {
    let mut search = Search::new(board, &rules.piece);
    search.set_max_moves(rules.max_moves);
    search.set_budget(rules.budget);
    search.set_occupied_goal(rules.occupied_goal);
    search
}

fn by_cell<C: Cell, K: Copy + Sync>(costs: &[K], size: Size) -> impl Fn(C) -> K + Sync {
    move |at| costs[size.index(at)]
}

fn limited<'a, B: Lattice, P: Pricing<B> + 'a>(
    mut search: CostSearch<&'a B, &'a Piece, P>,
    max_cost: Option<P::Amount>,
) -> Box<dyn Questions + 'a>
where
    CostSearch<&'a B, &'a Piece, P>: Questions,
{
    search.set_max_cost(max_cost);
    Box::new(search)
}
