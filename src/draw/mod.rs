//! Boards and results as terminal text, SVG and PNG.
//!
//! ```
//! use gridleap::draw::{Picture, Terminal};
//! use gridleap::{Grid, Piece, Search};
//!
//! let grid: Grid = "...\n.#.\n...".parse()?;
//! let route = Search::new(&grid, Piece::knight()).path((2, 0), (2, 2))?.unwrap();
//! let picture = Picture::new(&grid).route(&route);
//!
//! let text = picture.text(Terminal::new(80, 24))?;
//! assert!(text.contains("0 │ .  1  . │\n1 │ .  #  . │\n2 │ S  .  E │"));
//! assert!(picture.svg()?.starts_with("<svg"));
//! # Ok::<(), gridleap::Error>(())
//! ```

// Picture --> scene --> view --+--> text
//                              +--> figure (layout, route, legend) --+--> svg
//                                                                    +--> raster
//
// Only `Picture` knows the board's type. From the scene on, every cell is a `Point3`.

mod drawable;
mod figure;
#[cfg(feature = "png")]
mod font;
mod layout;
mod legend;
mod palette;
#[cfg(feature = "png")]
mod raster;
mod route;
mod save;
mod scene;
mod seams;
mod shape;
mod svg;
mod text;
mod view;

use std::borrow::Borrow;
use std::path::Path;
use std::{fmt, io};

pub use drawable::Drawable;
pub use scene::Axis;
pub use text::Terminal;

use self::drawable::Place;
use self::scene::{Fill, Scene, Token};
use crate::error::Result;
use crate::piece::Piece;
use crate::point::Point3;
use crate::search::{Field, Regions};

/// A board, and what is drawn on it.
///
/// Hex boards get hexagons, and 3D boards their layers side by side. Of a sparse or endless board
/// it always shows a [`window`](Self::window). Cells off the board are left out.
/// No meaning rests on telling red from green.
#[must_use]
pub struct Picture<'a, B> {
    board: &'a B,
    scene: Scene<'a>,
}

impl<'a, B: Drawable> Picture<'a, B> {
    /// A board with its obstacles.
    pub fn new(board: &'a B) -> Self {
        let scene = Scene::new(board.outline(), Box::new(|at| board.is_open(B::Cell::at(at))));
        Self { board, scene }
    }

    /// Draws a route with its start, its goal and its numbered moves, in place of an earlier one.
    /// With no cells, an SVG or a PNG says that there is no route.
    pub fn route(mut self, cells: impl IntoIterator<Item: Borrow<B::Cell>>) -> Self {
        self.scene.route = places(self.board, cells).collect();
        self.scene.is_about_route = true;
        self
    }

    /// Names the piece that took the route. On a wrapped board that tells which way round each move
    /// went; with no piece, it is drawn the shortest way.
    pub fn piece(mut self, piece: &Piece) -> Self {
        self.scene.piece = Some(piece.clone());
        self
    }

    /// Marks cells as starts, with an `S`.
    pub fn starts(self, cells: impl IntoIterator<Item: Borrow<B::Cell>>) -> Self {
        self.place(Token::Start, cells)
    }

    /// Marks cells as goals, with an `E`.
    pub fn goals(self, cells: impl IntoIterator<Item: Borrow<B::Cell>>) -> Self {
        self.place(Token::Goal, cells)
    }

    /// Marks cells with a symbol. All but letters, digits and visible ASCII are drawn as `?`.
    pub fn marks(self, symbol: char, cells: impl IntoIterator<Item: Borrow<B::Cell>>) -> Self {
        self.place(Token::Mark(symbol), cells)
    }

    /// Colours the cells by their distance, with a legend, in place of any regions.
    ///
    /// ```
    /// use gridleap::draw::{Picture, Terminal};
    /// use gridleap::{Grid, Piece, Search};
    ///
    /// let grid = Grid::new(3, 3)?;
    /// let field = Search::new(&grid, Piece::knight()).field((0, 0))?;
    /// let text = Picture::new(&grid).field(&field).text(Terminal::new(80, 24))?;
    /// assert!(text.contains("1 │  3  -1   1 │"));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn field(mut self, field: &'a Field<B::Cell>) -> Self {
        self.scene.fill = Fill::Field {
            get: Box::new(|at| field.get(B::Cell::at(at))),
            reached: Box::new(|| view::bounds(field.iter().map(|(cell, _)| cell.place()))),
            max: field.max_distance(),
        };
        self
    }

    /// Colours the cells by their region, with a legend, in place of any field. The seven largest
    /// regions have a colour each, and the rest share one.
    pub fn regions(mut self, regions: &'a Regions<B::Cell>) -> Self {
        let get = Box::new(|at| regions.get(B::Cell::at(at)).map(|region| region as u64));
        self.scene.fill = Fill::Regions { get, sizes: regions.sizes() };
        self
    }

    /// Names the rows, columns and layers, in place of their numbers from 0. A name is cut at 20
    /// characters, which are drawn as those of [`marks`](Self::marks) are.
    ///
    /// ```
    /// use gridleap::Grid;
    /// use gridleap::draw::{Axis, Picture, Terminal};
    ///
    /// let grid = Grid::new(8, 8)?;
    /// let chess = Picture::new(&grid).labels(|axis, index| match axis {
    ///     Axis::Col => char::from(b'a' + index as u8).into(),
    ///     _ => (8 - index).to_string(),
    /// });
    /// assert!(chess.text(Terminal::new(80, 24))?.contains("a  b  c"));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn labels(mut self, label: impl Fn(Axis, i64) -> String + 'a) -> Self {
        self.scene.label = Box::new(label);
        self
    }

    /// Shows only a window around these cells, the route, the marks and all that a field reaches.
    pub fn window(mut self, cells: impl IntoIterator<Item: Borrow<B::Cell>>) -> Self {
        self.scene.in_view.extend(places(self.board, cells));
        self.scene.is_cropped = true;
        self
    }

    /// The picture as lines of text. In a field or among regions, a cell with no number is `-1`.
    /// If only that makes it fit, each move of a route shows its last digit alone.
    ///
    /// # Errors
    /// [`ErrorKind::TooLarge`](crate::ErrorKind::TooLarge) if it does not fit the terminal.
    pub fn text(&self, terminal: Terminal) -> Result<String> {
        text::draw(&self.scene, terminal)
    }

    /// The picture as an SVG document.
    ///
    /// # Errors
    /// [`ErrorKind::TooLarge`](crate::ErrorKind::TooLarge) past 65,536 cells or 256 layers.
    pub fn svg(&self) -> Result<String> {
        svg::draw(&self.scene)
    }

    /// The picture as a PNG file. Needs the feature `png`.
    ///
    /// The board takes at most 4096 pixels each way, so time and memory are bounded whatever its
    /// size. Past that, a pixel blends four samples of its cells, and may miss a lone obstacle.
    ///
    /// # Errors
    /// [`ErrorKind::TooLarge`](crate::ErrorKind::TooLarge) past 256 layers or the memory available.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Result<Vec<u8>> {
        raster::draw(&self.scene)
    }

    /// Writes the picture to a file, as SVG or PNG by its extension. An existing file is replaced
    /// in one step, so a failure leaves it whole.
    ///
    /// # Errors
    /// [`io::ErrorKind::InvalidInput`] for another extension, or a path that is no plain file;
    /// [`io::ErrorKind::FileTooLarge`] past the format's limits; and those of the file system.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        save::save(&self.scene, path.as_ref())
    }

    fn place(mut self, token: Token, cells: impl IntoIterator<Item: Borrow<B::Cell>>) -> Self {
        self.scene.tokens.extend(places(self.board, cells).map(|at| (at, token)));
        self
    }
}

/// The places of those cells that are on the board.
fn places<B: Drawable>(
    board: &B,
    cells: impl IntoIterator<Item: Borrow<B::Cell>>,
) -> impl Iterator<Item = Point3> {
    let cells = cells.into_iter().map(|cell| *cell.borrow());
    cells.filter(|&cell| board.check(cell).is_ok()).map(Place::place)
}

impl<B> fmt::Debug for Picture<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("outline", &self.scene.outline).finish_non_exhaustive()
    }
}
