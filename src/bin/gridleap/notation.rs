//! The user's way to write cells, to and from the library's.

use gridleap::draw::Axis;
use gridleap::{Point, Point3};

use crate::cell::{Written, file_name};
use crate::failure::{Result, refuse};
use crate::size::Size;

/// The library's two kinds of cell. Outside a search, the program holds either as a `Point3`.
pub trait Cell: Copy + Ord + Send + Sync {
    fn from_point(point: Point3) -> Self;
    fn point(self) -> Point3;
}

impl Cell for Point {
    fn from_point(point: Point3) -> Self {
        point.flat()
    }

    fn point(self) -> Point3 {
        Point3::new(0, self.row, self.col)
    }
}

impl Cell for Point3 {
    fn from_point(point: Point3) -> Self {
        point
    }

    fn point(self) -> Point3 {
        self
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Notation {
    pub size: Size,
    pub is_hex: bool,
    pub xy: bool,
    /// The number of the first row: 0 or 1.
    pub base: i64,
    /// Whether cells are printed as chess squares.
    pub in_squares: bool,
}

/// The point with these numbers, which begin with the column under `xy`.
pub fn point_of(numbers: Written, xy: bool) -> Option<Point3> {
    match (numbers, xy) {
        (Written::Pair([row, col]), false) | (Written::Pair([col, row]), true) => {
            Some(Point3::new(0, row, col))
        }
        (Written::Triple([layer, row, col]), false)
        | (Written::Triple([col, row, layer]), true) => Some(Point3::new(layer, row, col)),
        _ => None,
    }
}

/// The numbers of a point, in the order of [`point_of`].
pub fn numbers_of(Point3 { layer, row, col }: Point3, is_layered: bool, xy: bool) -> Written {
    match is_layered {
        true => Written::Triple(if xy { [col, row, layer] } else { [layer, row, col] }),
        false => Written::Pair(if xy { [col, row] } else { [row, col] }),
    }
}

impl Notation {
    /// The cell on the board that numbers or a square stand for.
    pub fn read(self, written: Written) -> Result<Point3> {
        match (written, self.size) {
            (Written::Square { .. }, Size::Flat { .. }) if self.is_hex => {
                refuse!("a hex board has no chess squares; write {}", self.form())
            }
            (Written::Square { .. }, Size::Endless | Size::Layered { .. }) => {
                refuse!("only a flat board with edges has chess squares; write {}", self.form())
            }
            (Written::Pair(_), Size::Layered { .. }) => {
                refuse!("{written} is no cell of a 3D board; write {}", self.form())
            }
            (Written::Triple(_), Size::Endless | Size::Flat { .. }) => {
                refuse!("{written} is no cell of a flat board; write {}", self.form())
            }
            _ => {}
        }
        match self.locate(written) {
            Some(cell) => Ok(cell),
            None => refuse!("{}", self.off_board(written)),
        }
    }

    pub fn write(self, cell: Point3) -> Written {
        match self.size {
            Size::Flat { rows, .. } if self.in_squares => {
                Written::Square { file: cell.col, rank: rows as i64 - cell.row }
            }
            size => numbers_of(cell + self.origin(), size.is_layered(), self.xy),
        }
    }

    /// A message of the library's, with each `Point { row: 1, col: 2 }` as the user would write it.
    pub fn reword(self, message: &str) -> String {
        let first_cell = || {
            let (before, rest) = message.split_once("Point")?;
            let (fields, after) = rest.split_once('{')?.1.split_once('}')?;
            let mut numbers = fields.rsplit([',', ' ']).filter_map(|word| word.parse().ok());
            let (col, row) = (numbers.next()?, numbers.next()?);
            let cell = self.write(Point3::new(numbers.next().unwrap_or(0), row, col));
            Some(format!("{before}{cell}{}", self.reword(after)))
        };
        first_cell().unwrap_or_else(|| message.to_owned())
    }

    /// The name of a row, a column or a layer in a picture.
    pub fn label(self, axis: Axis, index: i64) -> String {
        match (self.write(Point3::new(0, index, index)), axis) {
            (Written::Square { file, .. }, Axis::Col) => file_name(file),
            (Written::Square { rank, .. }, _) => rank.to_string(),
            _ => index.saturating_add(self.base).to_string(),
        }
    }

    fn origin(self) -> Point3 {
        Point3::new(if self.size.is_layered() { self.base } else { 0 }, self.base, self.base)
    }

    fn locate(self, written: Written) -> Option<Point3> {
        let cell = match (written, self.size) {
            (Written::Square { file, rank }, Size::Flat { rows, .. }) => {
                Point3::new(0, rows as i64 - rank, file)
            }
            _ => point_of(written, self.xy)? - self.origin(),
        };
        self.size.contains(cell).then_some(cell)
    }

    fn form(self) -> &'static str {
        match (self.size.is_layered(), self.xy) {
            (false, false) => "ROW,COL",
            (false, true) => "COL,ROW",
            (true, false) => "LAYER,ROW,COL",
            (true, true) => "COL,ROW,LAYER",
        }
    }

    fn off_board(self, written: Written) -> String {
        let Some([layers, rows, cols]) = self.size.sides().map(|sides| sides.map(|n| n as i64))
        else {
            return format!("cell {written} is too far out: the limit is 4 * 10^18 each way");
        };
        let in_squares = matches!(written, Written::Square { .. });
        let like = Self { in_squares, ..self };
        let (top, bottom) = if in_squares { (rows - 1, 0) } else { (0, rows - 1) };
        let first = like.write(Point3::new(0, top, 0));
        let last = like.write(Point3::new(layers - 1, bottom, cols - 1));
        let form = if in_squares { "squares" } else { self.form() };
        let fits = |other: Self| other.locate(written).is_some();
        let hint =
            match (fits(Self { xy: !self.xy, ..self }), fits(Self { base: 1 - self.base, ..self }))
            {
                (true, _) if self.xy => "\nIf you wrote the row first, leave out --xy.",
                (true, _) => "\nIf you wrote the column first, add --xy.",
                (_, true) if self.base == 1 => "\nIf you count from 0, leave out --one-based.",
                (_, true) => "\nIf you count from 1, add --one-based.",
                _ => "",
            };
        format!(
            "cell {written} is off the board, which is {}: write {form} from {first} to {last}{hint}",
            self.size
        )
    }
}
