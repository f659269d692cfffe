//! A piece's moves on a small board, found by trying the piece there.

use std::collections::BTreeSet;

use gridleap::{Geometry, Lattice, MoveSet, Piece, Point3, Ray, Sparse};
use itertools::{Itertools, iproduct};
use num_integer::Integer;

use crate::failure::Result;
use crate::notation::Cell;

/// The cells from the piece to the edge: enough to show a ride or a hop, and at most.
const RIDE_RADIUS: i64 = 4;
const MAX_RADIUS: i64 = 8;
const MAX_LAYERED_RADIUS: i64 = 2;
const MAX_LISTED: usize = 64;
/// A piece with more lines than this is not searched for one that bends.
const MAX_LINES: usize = 256;
/// The radius of a board that holds every leap.
const FAR: i64 = 2 * Piece::MAX_LEAP as i64;

/// Offsets from the piece, in rows and columns as the board has them.
type Offsets = BTreeSet<Point3>;

pub struct Diagram<B> {
    pub board: B,
    pub center: Point3,
    pub landings: Offsets,
    /// Cells that are no landings, but must be open for a move.
    pub legs: Offsets,
    /// The obstacles that were put there for a hopper.
    pub hurdles: Offsets,
    /// The stops, in order, of the longest line that bends. Without one it is empty.
    pub line: Vec<Point3>,
    /// Whether some moves go past the edge.
    pub goes_on: bool,
    /// Every move on an empty board, if there are few.
    pub moves: Option<Offsets>,
}

/// A piece in the middle of boards of one kind.
pub struct Bench<'a, B> {
    pub piece: &'a Piece,
    pub is_layered: bool,
    /// Makes the board from a sheet and its number of layers.
    pub build: &'a dyn Fn(Sparse, u64) -> gridleap::Result<B>,
}

impl<B: Lattice<Cell: Cell>> Bench<'_, B> {
    pub fn diagram(&self) -> Result<Diagram<B>> {
        self.piece.check(&self.board(1, &[])?)?;
        let all = self.far_landings(&[])?;
        let farthest = all.iter().copied().map(reach).max().unwrap_or(0);
        let only_leaps = MoveSet::<B>::leaps(self.piece).is_some();
        let hurdles = if only_leaps { Vec::new() } else { self.hurdles(MAX_RADIUS)? };
        let radius = if !hurdles.is_empty() {
            hurdles.iter().map(|&hurdle| 2 * reach(hurdle)).fold(RIDE_RADIUS, i64::max)
        } else if farthest > MAX_RADIUS || all.is_empty() {
            // A slider stops at the edge, however far that is.
            let reaches = second_in_each_direction(all.clone()).into_iter().map(reach);
            reaches.filter(|&reach| reach < FAR - MAX_RADIUS).fold(RIDE_RADIUS, i64::max)
        } else {
            farthest
        };
        let radius = radius.min(if self.is_layered { MAX_LAYERED_RADIUS } else { MAX_RADIUS });
        // An even radius puts the piece on an even line, so that offsets keep a hex layout's parity.
        let radius = if B::GEOMETRY == Geometry::Hex { radius + radius % 2 } else { radius };

        let landings = self.landings(radius, &hurdles)?;
        let mut legs = Offsets::new();
        for cell in self.cells(radius).filter(|cell| hurdles.is_empty() && !landings.contains(cell))
        {
            if self.landings(radius, &[cell])? != landings {
                legs.insert(cell);
            }
        }
        Ok(Diagram {
            board: self.board(radius, &hurdles)?,
            center: self.center(radius),
            goes_on: self.far_landings(&hurdles)? != landings,
            moves: (only_leaps && all.len() <= MAX_LISTED).then_some(all),
            line: self.bent_line(radius, &hurdles)?,
            landings,
            legs,
            hurdles: hurdles.into_iter().collect(),
        })
    }

    /// An obstacle in each direction in which one gives the piece a new landing behind it.
    fn hurdles(&self, radius: i64) -> Result<Vec<Point3>> {
        let (mut passed, usual) = (Offsets::new(), self.landings(radius, &[])?);
        for cell in self.cells(radius) {
            let is_behind =
                |&to: &Point3| direction(to) == direction(cell) && reach(to) > reach(cell);
            if self.landings(radius, &[cell])?.difference(&usual).any(is_behind) {
                passed.insert(cell);
            }
        }
        Ok(second_in_each_direction(passed))
    }

    /// The stops of the longest line that bends.
    fn bent_line(&self, radius: i64, obstacles: &[Point3]) -> Result<Vec<Point3>> {
        let (board, center) = (self.board(radius, obstacles)?, self.center(radius));
        // A piece lists its landings line by line. These are they, with the first few lines cut
        // down to one stop each.
        let stops = |cut: usize| {
            let mut stops = Vec::new();
            self.piece.rays(&board, Cell::from_point(center), |cell| {
                stops.push(cell.point() - center);
                if stops.len() <= cut { Ray::Stop } else { Ray::Continue }
            });
            stops
        };
        let line = |index: usize| {
            let whole = stops(index);
            let lost = whole.len() - stops(index + 1).len();
            whole[index..=index + lost].to_vec()
        };
        let lines = stops(usize::MAX).len();
        let bent = (0..if lines <= MAX_LINES { lines } else { 0 })
            .map(line)
            .filter(|stops| !stops.iter().map(|&by| direction(by)).all_equal());
        Ok(bent.max_by_key(Vec::len).unwrap_or_default())
    }

    fn landings(&self, radius: i64, obstacles: &[Point3]) -> Result<Offsets> {
        let (board, center) = (self.board(radius, obstacles)?, self.center(radius));
        let landings = self.piece.moves(&board, Cell::from_point(center));
        Ok(landings.map(|cell| cell.point() - center).collect())
    }

    /// The landings on a board with no edge in sight. Once there are many, rides are cut short.
    fn far_landings(&self, obstacles: &[Point3]) -> Result<Offsets> {
        let (center, mut landings) = (self.center(FAR), Offsets::new());
        self.piece.rays(&self.board(FAR, obstacles)?, Cell::from_point(center), |cell| {
            let by = cell.point() - center;
            landings.insert(by);
            if landings.len() > MAX_LISTED && reach(by) > MAX_RADIUS {
                Ray::Stop
            } else {
                Ray::Continue
            }
        });
        Ok(landings)
    }

    fn board(&self, radius: i64, obstacles: &[Point3]) -> gridleap::Result<B> {
        let (center, side) = (self.center(radius), 2 * radius as u64 + 1);
        let layers = if self.is_layered { side } else { 1 };
        let mut sheet = Sparse::new(layers * side, side)?;
        for Point3 { layer, row, col } in obstacles.iter().map(|&by| center + by) {
            sheet.block((layer * side as i64 + row, col))?;
        }
        (self.build)(sheet, layers)
    }

    fn center(&self, radius: i64) -> Point3 {
        Point3::new(if self.is_layered { radius } else { 0 }, radius, radius)
    }

    fn cells(&self, radius: i64) -> impl Iterator<Item = Point3> {
        let Point3 { layer, .. } = self.center(radius);
        let cells = iproduct!(-layer..=layer, -radius..=radius, -radius..=radius).map(Point3::from);
        cells.filter(|&cell| reach(cell) > 0)
    }
}

fn reach(Point3 { layer, row, col }: Point3) -> i64 {
    layer.abs().max(row.abs()).max(col.abs())
}

/// The shortest offset that points the same way.
fn direction(by: Point3) -> Point3 {
    let divisor = by.layer.gcd(&by.row).gcd(&by.col).max(1);
    Point3::new(by.layer / divisor, by.row / divisor, by.col / divisor)
}

/// In each direction the second nearest offset, or the only one.
fn second_in_each_direction(offsets: Offsets) -> Vec<Point3> {
    let rays =
        offsets.into_iter().sorted_by_key(|&by| reach(by)).into_group_map_by(|&by| direction(by));
    rays.into_values().map(|ray| ray[1.min(ray.len() - 1)]).collect()
}
