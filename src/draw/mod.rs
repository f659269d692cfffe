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

// Picture --> scene --> view --> paint --+--> text
//                                        +--> figure (layout, route, legend) --+--> svg
//                                                                              +--> raster
//
// Only `Picture` and `Mosaic` know the board's type. From the scene on, every cell is a `Point3`.

mod drawable;
mod figure;
#[cfg(feature = "png")]
mod font;
mod layout;
mod legend;
mod mosaic;
mod paint;
mod palette;
mod polygons;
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
pub use mosaic::Mosaic;
pub use scene::Axis;
pub use text::Terminal;

use self::scene::{ByCell, Fill, Scene, Token, printable};
use crate::error::Result;
use crate::piece::Piece;
use crate::point::Point3;
use crate::search::{Field, Regions};

/// A board, and what is drawn on it.
///
/// Hex boards get hexagons, and 3D boards their layers side by side. Of a sparse or endless board
/// it always shows a [`window`](Self::window). Cells off the board are left out.
/// For a board of your own, see [`Mosaic`]; draw a route with state as its cells alone.
/// No meaning rests on telling red from green.
#[must_use]
pub struct Picture<'a, B> {
    board: &'a B,
    scene: Scene<'a>,
}

impl<'a, B: Drawable> Picture<'a, B> {
    /// A board with its obstacles.
    pub fn new(board: &'a B) -> Self {
        let is_open = Box::new(|at| board.drawn_cell(at).is_some_and(|cell| board.is_open(cell)));
        Self { board, scene: Scene::new(board.outline(), board.drawn_polygons(), is_open) }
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

    /// Tints a set of cells, such as all that lie on shortest routes, in place of an earlier set.
    /// In text they are `*`. The legend counts them under a `name`, which is cut at 40 characters
    /// and drawn as [`marks`](Self::marks) are.
    pub fn highlight(
        mut self,
        name: &str,
        cells: impl IntoIterator<Item: Borrow<B::Cell>>,
    ) -> Self {
        let name = name.chars().take(40).map(printable).collect();
        self.scene.highlight = Some((places(self.board, cells).collect(), name));
        self
    }

    /// Shades each open cell by a number, such as its cost or height, from light for the least in
    /// view to dark for the greatest. A cell whose number is not finite is drawn as an obstacle.
    /// A field, costs or regions cover the terrain where they have a number. In text only colour shows it.
    ///
    /// ```
    /// use gridleap::ValueGrid;
    /// use gridleap::draw::Picture;
    ///
    /// let tolls = ValueGrid::from_rows([[1u32, 9, 1], [1, 1, 1]])?;
    /// assert!(Picture::new(&tolls).terrain(|at| tolls[at].into()).svg()?.contains("terrain"));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn terrain(mut self, number: impl Fn(B::Cell) -> f64 + 'a) -> Self {
        let board = self.board;
        self.scene.terrain = Some(self.numbers(move |at| board.is_open(at).then(|| number(at))));
        self
    }

    /// Colours the cells by their distance, with a legend, in place of any costs or regions.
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
        let board = self.board;
        self.scene.fill = Fill::Field {
            get: self.numbers(|at| field.get(at).map(|distance| distance as f64)),
            reached: Box::new(|| view::bounds(places(board, field.iter().map(|(cell, _)| cell)))),
            max: field.max_distance(),
        };
        self
    }

    /// Like [`field`](Self::field), for the cost of a route to each cell: `None`, or a number that
    /// is not finite, is no route. Fractions are written to about three digits.
    ///
    /// On a sparse board, give the cells that have a cost to [`window`](Self::window).
    pub fn costs(mut self, cost: impl Fn(B::Cell) -> Option<f64> + 'a) -> Self {
        self.scene.fill = Fill::Costs(self.numbers(cost));
        self
    }

    /// Colours the cells by their region, with a legend, in place of any field or costs. The seven largest
    /// regions have a colour each, and the rest share one.
    pub fn regions(mut self, regions: &'a Regions<B::Cell>) -> Self {
        let get = self.numbers(|at| regions.get(at).map(|region| region as f64));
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

    /// Shows only a window around these cells, the route, the marks, the highlight and all that a field reaches.
    pub fn window(mut self, cells: impl IntoIterator<Item: Borrow<B::Cell>>) -> Self {
        self.scene.in_view.extend(places(self.board, cells));
        self.scene.is_cropped = true;
        self
    }

    /// The picture as lines of text. In a field or among regions, a cell with no number is `-1`.
    /// If only that makes it fit, each move of a route shows its last digit alone.
    ///
    /// # Errors
    /// [`ErrorKind::TooLarge`](crate::ErrorKind::TooLarge) if it does not fit the terminal;
    /// [`ErrorKind::Unsupported`](crate::ErrorKind::Unsupported) for a [`Mosaic`].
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

    /// The finite numbers of cells, by their places.
    fn numbers(&self, get: impl Fn(B::Cell) -> Option<f64> + 'a) -> ByCell<'a, Option<f64>> {
        let board = self.board;
        Box::new(move |at| get(board.drawn_cell(at)?).filter(|number| number.is_finite()))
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
    cells.into_iter().filter_map(|cell| board.drawn_place(*cell.borrow()))
}

impl<B> fmt::Debug for Picture<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("outline", &self.scene.outline).finish_non_exhaustive()
    }
}
