//! `Piece`: a move set chosen at run time.

use std::hash::{Hash, Hasher};
use std::ops::BitOr;
use std::sync::Arc;

use itertools::Itertools;

use super::bend::bend;
use super::form::{Form, Order};
use super::line::{Gait, Leg, Line, MAX_LEAP, UNLIMITED};
use super::walk::{self, Reversed};
use super::watcher::OpenLandings;
use super::{Leap, MoveSet, Ray, Watcher};
use crate::board::{Geometry, Lattice};
use crate::error::{Error, ErrorKind, Result};
use crate::point::{IntoCell, Point, Point3};

/// A piece: by name, in Betza notation, or built from parts. Cloning one is cheap.
///
/// ```
/// use gridleap::Piece;
///
/// let amazon: Piece = "amazon".parse()?;
/// assert_eq!(amazon, "QN".parse()?);
/// assert_eq!(amazon, Piece::king().rider()? | Piece::leaper(1, 2)?);
/// # Ok::<(), gridleap::Error>(())
/// ```
///
/// A piece made of offsets prefers its moves in their order; any other, by ascending `(row, col)`.
/// Two pieces are equal if they have the same lines on squares (lacking those, in 3D), in any order.
#[derive(Clone)]
pub struct Piece {
    pub(super) name: Option<&'static str>,
    /// The lines on each of [`GEOMETRIES`], where the piece has a meaning there.
    forms: Arc<[Option<Form>; 3]>,
}

const GEOMETRIES: [Geometry; 3] = [Geometry::Square, Geometry::Hex, Geometry::Cubic];

/// Any but a straight ride may scan a whole line for each move, which no budget counts.
const MAX_SPARSE_SCAN: u64 = 1 << 16;

impl Piece {
    /// The longest leap along any axis, and the longest limited range.
    pub const MAX_LEAP: u32 = MAX_LEAP;

    /// The leaper with offsets `(±m, ±n)` and `(±n, ±m)`, on square boards.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidPiece`] if the leap is zero or past [`MAX_LEAP`](Self::MAX_LEAP).
    pub fn leaper(m: u32, n: u32) -> Result<Self> {
        let form = Form::symmetric(Geometry::Square, &[Line::leap(Leg::plain(flat_step((m, n))?))]);
        Ok(Self::on(&[Geometry::Square], &form))
    }

    /// The leaper with exactly these offsets: `(row, col)` on squares, axial `(r, q)` on hexagons.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidPiece`] if there is none, or one is zero or past
    /// [`MAX_LEAP`](Self::MAX_LEAP).
    pub fn from_offsets(offsets: impl IntoIterator<Item: IntoCell<Point>>) -> Result<Self> {
        Self::listed(&[Geometry::Square, Geometry::Hex], offsets.into_iter().map(flat_step))
    }

    /// The leaper with exactly these offsets `(layer, row, col)`, on 3D boards.
    ///
    /// # Errors
    /// As for [`from_offsets`](Self::from_offsets).
    pub fn from_offsets3(offsets: impl IntoIterator<Item: IntoCell<Point3>>) -> Result<Self> {
        Self::listed(&[Geometry::Cubic], offsets.into_iter().map(|by| step(by.into_cell())))
    }

    /// One leap that needs the cells at the offsets `via`, from its origin, to be open.
    ///
    /// ```
    /// use gridleap::Piece;
    ///
    /// let diagonals = Piece::lame((1, 1), [(0, 1), (1, 0)])?.reflected();
    /// let king_that_cuts_no_corner = Piece::wazir() | diagonals;
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::InvalidPiece`] if an offset is zero or past [`MAX_LEAP`](Self::MAX_LEAP).
    pub fn lame(
        offset: impl IntoCell<Point>,
        via: impl IntoIterator<Item: IntoCell<Point>>,
    ) -> Result<Self> {
        let via: Vec<_> = via.into_iter().map(flat_step).try_collect()?;
        let line = Line::leap(Leg::new(flat_step(offset)?, via));
        Ok(Self::on(&[Geometry::Square, Geometry::Hex], &Form::new(vec![line], Order::Listed)))
    }

    /// The same moves in every rotation and reflection that the board has.
    #[must_use]
    pub fn reflected(&self) -> Self {
        Self::from_forms(|geometry| Some(Form::symmetric(geometry, &self.form(geometry)?.lines)))
    }

    /// This leaper, repeating a leap in a straight line over open cells: a wazir becomes a rook.
    /// A lame leap is lame each time.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidPiece`] unless every move of this piece is one leap, plain or lame.
    pub fn rider(&self) -> Result<Self> {
        self.with_gait(Gait::Ride, UNLIMITED)
    }

    /// A [`rider`](Self::rider) that takes from 1 to `range` leaps in a move.
    ///
    /// # Errors
    /// As for [`rider`](Self::rider), and if the range is 0 or past [`MAX_LEAP`](Self::MAX_LEAP).
    pub fn limited_rider(&self, range: u32) -> Result<Self> {
        if !(1..=MAX_LEAP).contains(&range) {
            return Err(invalid(format!(
                "a range of {range} is outside the limits, 1 to {MAX_LEAP}"
            )));
        }
        self.with_gait(Gait::Ride, range)
    }

    /// A hopper along this leaper's lines: over exactly one obstacle, to any open cell before the next.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidPiece`] unless every move of this piece is a plain leap.
    pub fn cannon(&self) -> Result<Self> {
        self.with_gait(Gait::Cannon, UNLIMITED)
    }

    /// A hopper along this leaper's lines that lands just behind the first obstacle.
    ///
    /// # Errors
    /// As for [`cannon`](Self::cannon).
    pub fn grasshopper(&self) -> Result<Self> {
        self.with_gait(Gait::Grasshop, UNLIMITED)
    }

    /// A [`rider`](Self::rider) that can stop only against an obstacle or the edge, as on ice.
    ///
    /// # Errors
    /// As for [`cannon`](Self::cannon).
    pub fn slider(&self) -> Result<Self> {
        self.with_gait(Gait::Slide, UNLIMITED)
    }

    /// One leap of this piece, and then on as `onward` moves, outwards: in those of its directions
    /// that turn least from the leap. The piece may stop after the leap, and an obstacle there ends
    /// the move.
    ///
    /// ```
    /// use gridleap::Piece;
    ///
    /// assert_eq!(Piece::leaper(1, 1)?.then(&Piece::rook())?, "gryphon".parse()?);
    /// assert_eq!(Piece::knight().then(&Piece::bishop())?.to_string(), "t[NB]");
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    ///
    /// For more bends, nest the calls: `a.then(&b.then(&c)?)`. It takes time in proportion to the
    /// product of the two pieces' sizes.
    ///
    /// # Errors
    /// [`ErrorKind::InvalidPiece`] unless every move of this piece is one leap, plain or lame; if
    /// `onward` hops, slides or never leads outwards; if one piece is flat and the other 3D; or past
    /// 64 legs in a line or a million offsets in all pairs of moves.
    pub fn then(&self, onward: &Self) -> Result<Self> {
        let mut faults = Vec::new();
        let piece = Self::from_forms(|geometry| {
            let (first, onward) = (self.form(geometry)?, onward.form(geometry)?);
            let lines = bend(geometry, &first.lines, &onward.lines);
            let lines = lines.map_err(|fault| faults.push((geometry, fault))).ok()?;
            Some(Form::new(lines, first.order))
        });
        // Offsets that lead outwards on squares may not on hexagons, and only lose that meaning.
        let fault = match faults.first() {
            Some((geometry, fault))
                if *geometry == Geometry::Square || piece.main_form().is_none() =>
            {
                fault
            }
            None if piece.main_form().is_none() => "one is flat and the other 3D; use one kind",
            _ => return Ok(piece),
        };
        Err(invalid(format!("`{self:.60}` cannot go on as `{onward:.60}`: {fault}")))
    }

    /// The piece's name, if it came from the [catalogue](Self::catalogue).
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    pub(super) fn from_forms(form: impl FnMut(Geometry) -> Option<Form>) -> Self {
        Self { name: None, forms: Arc::new(GEOMETRIES.map(form)) }
    }

    pub(super) fn on(geometries: &[Geometry], form: &Form) -> Self {
        Self::from_forms(|geometry| geometries.contains(&geometry).then(|| form.clone()))
    }

    #[inline]
    pub(super) fn form(&self, geometry: Geometry) -> Option<&Form> {
        self.forms[geometry as usize].as_ref()
    }

    /// The form on the first geometry that the piece has a meaning on.
    pub(super) fn main_form(&self) -> Option<&Form> {
        self.forms.iter().flatten().next()
    }

    /// Whether two pieces have the same moves in the same order, on every geometry.
    pub(super) fn moves_like(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other]
            .map(|piece| GEOMETRIES.map(|it| piece.form(it).map(|form| (&form.lines, form.order))));
        ours == theirs
    }

    /// What equal pieces have in common.
    fn essence(&self) -> (bool, Option<Vec<&Line>>) {
        (self.form(Geometry::Square).is_some(), self.main_form().map(Form::sorted_lines))
    }

    fn listed(
        geometries: &[Geometry],
        steps: impl Iterator<Item = Result<Point3>>,
    ) -> Result<Self> {
        let lines: Vec<_> = steps.map_ok(|step| Line::leap(Leg::plain(step))).try_collect()?;
        if lines.is_empty() {
            return Err(invalid("the piece has no move; give at least one offset".into()));
        }
        Ok(Self::on(geometries, &Form::new(lines, Order::Listed)))
    }

    fn with_gait(&self, gait: Gait, range: u32) -> Result<Self> {
        let fits = |line: &Line| {
            line.only_leg().is_some_and(|leg| gait == Gait::Ride || leg.via.is_empty())
        };
        if !self.forms.iter().flatten().flat_map(|form| &form.lines).all(fits) {
            return Err(invalid(format!(
                "only plain leaps can hop or slide, and only plain or lame ones can ride, but \
                 `{self:.60}` has other moves; start from a leaper, such as the wazir for a rook"
            )));
        }
        Ok(Self::from_forms(|geometry| {
            let form = self.form(geometry)?;
            let lines = form.lines.iter().map(|line| Line { gait, range, ..line.clone() });
            Some(Form::new(lines.collect(), form.order))
        }))
    }

    #[cold]
    fn unsupported(&self, problem: &str) -> Error {
        Error::new(ErrorKind::Unsupported, format!("the piece `{self:.60}` {problem}"))
    }
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidPiece, message)
}

fn flat_step(offset: impl IntoCell<Point>) -> Result<Point3> {
    step(offset.into_cell().map(Point::lifted))
}

fn step(offset: Result<Point3>) -> Result<Point3> {
    match offset {
        Ok(step) if step.reach() == 0 => {
            Err(invalid("a zero offset goes nowhere; leave it out".into()))
        }
        Ok(step) if step.reach() <= MAX_LEAP.into() => Ok(step),
        _ => Err(invalid(format!("a leap is too long: the limit is {MAX_LEAP} cells each way"))),
    }
}

/// The piece with the moves of both, on the boards that can host both.
impl BitOr for Piece {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::from_forms(|geometry| Some(self.form(geometry)?.union(other.form(geometry)?)))
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        self.essence() == other.essence()
    }
}

impl Eq for Piece {}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.essence().hash(state);
    }
}

impl<B: Lattice> MoveSet<B> for Piece {
    #[inline]
    fn moves(&self, board: &B, from: B::Cell) -> impl Iterator<Item = B::Cell> {
        walk::moves(self.form(B::GEOMETRY), board, from)
    }

    #[inline]
    fn check(&self, board: &B) -> Result<()> {
        let Some(form) = self.form(B::GEOMETRY) else {
            return Err(self.unsupported(match B::GEOMETRY {
                _ if self.main_form().is_none() => "joins a flat piece to a 3D one; use one kind",
                Geometry::Square => "has no meaning on a flat board of squares; use a 3D board",
                Geometry::Hex => {
                    "has no meaning on a hex board (Betza notation is for squares); use knight, \
                     king, queen, rook, bishop or wazir, or give axial offsets"
                }
                Geometry::Cubic => {
                    "has no meaning on a 3D board (Betza notation is for squares); use knight, \
                     king, queen, rook, bishop, unicorn or wazir, or give three-number offsets"
                }
            }));
        };
        match board.longest_line() {
            None if form.is_unlimited => Err(self.unsupported(
                "has unlimited range, so on an endless board its move never ends; \
                 give the board a size, or use a rider with a range, such as R8",
            )),
            Some(line) if form.scans && line > MAX_SPARSE_SCAN && board.dense().is_none() => {
                Err(self.unsupported(
                    "hops, slides or bends, and this sparse board's lines are too long for that: \
                     the limit is 65536 cells; use a smaller board",
                ))
            }
            _ => Ok(()),
        }
    }

    /// A piece has reverse moves only on a board that claims [`Lattice::shifts_add`].
    #[inline]
    fn reversed(&self, board: &B) -> Option<impl MoveSet<B>> {
        self.form(B::GEOMETRY).filter(|_| board.shifts_add()).map(Reversed)
    }

    fn leaps(&self) -> Option<Vec<Leap<B::Offset>>> {
        let mut leaps = Vec::new();
        Leap::convert(self.form(B::GEOMETRY)?.leaps()?, B::offset, &mut leaps);
        Some(leaps)
    }

    #[inline]
    fn rays(&self, board: &B, from: B::Cell, land: impl FnMut(B::Cell) -> Ray) {
        self.engine_rays(board, from, &mut OpenLandings { board, land });
    }

    #[inline(always)]
    fn engine_rays(&self, board: &B, from: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
        if let Some(form) = self.form(B::GEOMETRY) {
            walk::rays(form, board, from, watcher);
        }
    }
}
