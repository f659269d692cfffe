//! A scene as lines of text.

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::paint::{Paint, numeral};
use super::palette::{self, Color};
use super::scene::{Axis, Scene, Token};
use super::seams::Seams;
use super::view::View;
use crate::error::{Error, ErrorKind, Result};
use crate::point::Point3;

/// No terminal is larger, and this bounds the memory of a drawing.
const MAX_SIDE: usize = 2048;
/// The blank columns between two layers.
const GAP: usize = 2;

/// The room for [`Picture::text`](super::Picture::text), and whether it has colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Terminal {
    columns: usize,
    lines: usize,
    color: bool,
}

impl Terminal {
    /// So many columns and lines, up to 2048 of each, without colour.
    pub fn new(columns: usize, lines: usize) -> Self {
        Self { columns: columns.min(MAX_SIDE), lines: lines.min(MAX_SIDE), color: false }
    }

    /// Whether to add the escape codes of a 256-colour terminal. The characters stay the same.
    pub fn color(self, color: bool) -> Self {
        Self { color, ..self }
    }
}

pub(super) fn draw(scene: &Scene<'_>, terminal: Terminal) -> Result<String> {
    if scene.polygons.is_some() {
        let message = "a mosaic has no text; draw an SVG or a PNG";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let view = View::of(scene);
    let too_large = || view.too_large("the terminal");
    if view.size.reach() > MAX_SIDE as u64
        || view.count() > (terminal.columns * terminal.lines) as u64
    {
        return Err(too_large());
    }
    let paint = Paint::new(scene, view);
    let digits = |number: u64| number.to_string().len();
    let numbers = scene.has_numbers().then(|| paint.widest(|at| scene.number(at)).max("-1".len()));
    let widest = scene.tokens.iter().map(|(_, token)| token.text().width()).max().unwrap_or(1);
    let len = digits(scene.moves().saturating_sub(1) as u64).max(numbers.unwrap_or(0)).max(widest);
    let widths = |len: usize| match scene.outline.hex {
        // Half a cell must be a whole number of columns.
        Some(_) => vec![(len + 2).next_multiple_of(2), (len + 1).next_multiple_of(2)],
        None if len == 1 => vec![3, 2, 1],
        None => vec![len + 2, len + 1],
    };
    // A route can be followed by the last digits of its moves, but a distance needs all of its own.
    let lens = [Some(len), (numbers.is_none() && widest < 2).then_some(1)].into_iter().flatten();
    let mut panels = lens.flat_map(|len| {
        widths(len).into_iter().map(move |cell| Panel::new(scene, view, cell, len))
    });
    let (panel, across) =
        panels.find_map(|panel| Some((panel, panel.across(terminal)?))).ok_or_else(too_large)?;

    let tokens = scene.all_tokens(1).collect();
    let mut page = Page::default();
    for layer in 0..view.size.layer as usize {
        let corner =
            (layer / across * (panel.height() + 1), layer % across * (panel.width() + GAP));
        panel.draw(&mut page, corner, layer as i64, &tokens, &paint);
    }
    let abridged = (panel.len < len).then(|| "moves show their last digit".into());
    for note in [abridged, crossings(scene)].into_iter().flatten() {
        if note.len() <= terminal.columns && page.0.len() < terminal.lines {
            page.put((page.0.len(), 0), &note, Style::Faint);
        }
    }
    Ok(page.into_string(terminal.color))
}

/// A line that names the moves across a seam, if there are any.
fn crossings(scene: &Scene<'_>) -> Option<String> {
    let seams = Seams::of(scene)?;
    let moves = scene.route.iter().copied().tuple_windows().zip(1..);
    let crossing = moves.filter(|&((from, to), _)| seams.crossing(from, to).is_some());
    let numbers = crossing.map(|(_, number): (_, u64)| number).join(", ");
    (!numbers.is_empty()).then(|| format!("moves across a seam: {numbers}"))
}

/// One layer in its frame, with the names of its rows and columns.
#[derive(Clone, Copy)]
struct Panel<'a> {
    scene: &'a Scene<'a>,
    view: View,
    /// The columns of a cell, and of the longest text in one.
    cell: usize,
    len: usize,
    /// The columns left of the frame, and the lines above it.
    gutter: usize,
    head: usize,
    /// The lines and the columns within the frame.
    inside: (usize, usize),
}

impl<'a> Panel<'a> {
    fn new(scene: &'a Scene<'a>, view: View, cell: usize, len: usize) -> Self {
        let [rows, cols, indent] =
            [view.size.row, view.size.col, view.max_indent()].map(|count| count as usize);
        let inside = match view.has_flat_tops() {
            true => (2 * rows - 1 + indent, cols * cell),
            false => (rows, cols * cell + indent * cell / 2),
        };
        let gutter = view.label_len(scene, Axis::Row) + 1;
        let head = 1 + usize::from(scene.outline.is_layered);
        Self { scene, view, cell, len, gutter, head, inside }
    }

    fn width(&self) -> usize {
        let label_len = |axis| self.view.label_len(self.scene, axis);
        let title = if self.scene.outline.is_layered { label_len(Axis::Layer) } else { 0 };
        self.gutter + (self.inside.1.max(label_len(Axis::Col)) + 2).max(title)
    }

    fn height(&self) -> usize {
        self.head + self.inside.0 + 2
    }

    /// How many panels go side by side; `None` if they do not all fit.
    fn across(&self, terminal: Terminal) -> Option<usize> {
        let across = (terminal.columns + GAP) / (self.width() + GAP);
        let bands = (across > 0).then(|| (self.view.size.layer as usize).div_ceil(across))?;
        (bands * (self.height() + 1) <= terminal.lines + 1).then_some(across)
    }

    /// The line and the column of a cell, within the frame.
    fn spot(&self, row: i64, col: i64) -> (usize, usize) {
        let left = col as usize * self.cell;
        match self.view.has_flat_tops() {
            true => ((2 * row + self.view.indent(col)) as usize, left),
            false => (row as usize, left + self.view.indent(row) as usize * self.cell / 2),
        }
    }

    fn draw(
        &self,
        page: &mut Page,
        (top, left): (usize, usize),
        layer: i64,
        tokens: &FxHashMap<Point3, Token>,
        paint: &Paint<'_>,
    ) {
        let Self { scene, view, .. } = self;
        if scene.outline.is_layered {
            let title = scene.label(Axis::Layer, view.corner.layer + layer);
            page.put((top, left + self.gutter), &title, Style::Plain);
        }
        let (top, left) = (top + self.head + 1, left + self.gutter + 1);
        self.draw_frame(page, (top - 1, left - 1));
        for (row, name) in view.ticks(scene, Axis::Row, 1.0) {
            let name = aligned(&name, self.gutter - 1, 0);
            page.put((top + self.spot(row, 0).0, left - 1 - self.gutter), &name, Style::Faint);
        }
        let gap = (view.label_len(scene, Axis::Col) + 1) as f64 / self.cell as f64;
        let text_end = self.len + (self.cell - self.len).div_ceil(2);
        for (col, name) in view.ticks(scene, Axis::Col, gap) {
            let start = (left + self.spot(0, col).1 + text_end).saturating_sub(name.width());
            page.put((top - 2, start.max(left - 1)), &name, Style::Faint);
        }
        for (row, col) in (0..view.size.row).cartesian_product(0..view.size.col) {
            let at = view.corner + (layer, row, col);
            let (text, color) = self.content(at, tokens.get(&at), paint);
            let text = aligned(&text, text_end, self.cell);
            let (line, column) = self.spot(row, col);
            page.put((top + line, left + column), &text, Style::On(color));
        }
    }

    fn content(&self, at: Point3, token: Option<&Token>, paint: &Paint<'_>) -> (String, Color) {
        let scene = self.scene;
        let text = match (token, scene.number(at)) {
            (Some(&Token::Move(number)), _) if self.len == 1 => {
                return ((number % 10).to_string(), palette::ROUTE);
            }
            (Some(token), _) => return (token.text(), token.color()),
            (None, Some(number)) => numeral(number),
            _ if scene.is_highlighted(at) => "*".into(),
            _ if scene.has_numbers() => "-1".into(),
            _ if scene.is_passable(at) => ".".into(),
            _ => "#".into(),
        };
        (text, paint.color(at, self.cell > 1))
    }

    /// Edges that are glued bear arrows that match. Where the board goes on, the frame is dotted.
    fn draw_frame(&self, page: &mut Page, (top, left): (usize, usize)) {
        let (View { corner, size, .. }, (lines, columns)) = (self.view, self.inside);
        let (board, seams) = (self.scene.outline.size, Seams::of(self.scene));
        let end = corner + size;
        let is_edge = |has_edge: &dyn Fn(Point3) -> bool| board.is_some_and(has_edge);
        let level = |is_edge: bool| match &seams {
            _ if !is_edge => "┄",
            Some(seams) if seams.joins_top_to_bottom() => "›",
            _ => "─",
        };
        let upright = |is_edge: bool, is_right: bool| match &seams {
            _ if !is_edge => "┆",
            Some(seams) if is_right && seams.is_mirrored() => "↓",
            Some(_) => "↑",
            None => "│",
        };
        let upper = level(is_edge(&|_| corner.row == 0)).repeat(columns);
        let lower = level(is_edge(&|board| end.row == board.row)).repeat(columns);
        let first = upright(is_edge(&|_| corner.col == 0), false);
        let last = upright(is_edge(&|board| end.col == board.col), true);
        page.put((top, left), &format!("┌{upper}┐"), Style::Faint);
        page.put((top + lines + 1, left), &format!("└{lower}┘"), Style::Faint);
        for line in top + 1..=top + lines {
            page.put((line, left), first, Style::Faint);
            page.put((line, left + columns + 1), last, Style::Faint);
        }
    }
}

/// A text that ends in column `end`, with spaces after it up to `width`.
fn aligned(text: &str, end: usize, width: usize) -> String {
    let (before, after) =
        (end.saturating_sub(text.width()), width.saturating_sub(end.max(text.width())));
    format!("{:before$}{text}{:after$}", "", "")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Plain,
    Faint,
    On(Color),
}

/// Lines of styled columns, which grow as they are written to. A wide character leaves its second
/// column empty.
#[derive(Default)]
struct Page(Vec<Vec<(Option<char>, Style)>>);

impl Page {
    fn put(&mut self, (line, column): (usize, usize), text: &str, style: Style) {
        self.0.resize_with(self.0.len().max(line + 1), Vec::new);
        let columns = |c: char| [Some(c), None].into_iter().take(c.width().unwrap_or(0));
        let columns = text.chars().flat_map(columns).map(|c| (c, style));
        let (line, end) = (&mut self.0[line], column + columns.clone().count());
        line.resize(line.len().max(end), (Some(' '), Style::Plain));
        line.splice(column..end, columns);
    }

    fn into_string(self, has_color: bool) -> String {
        let mut text = String::new();
        for line in self.0 {
            for (style, run) in &line.into_iter().chunk_by(|&(_, style)| style) {
                let run: String = run.filter_map(|(c, _)| c).collect();
                let _ = match style {
                    Style::Faint if has_color => write!(text, "\x1b[2m{run}\x1b[0m"),
                    Style::On(color) if has_color => {
                        let is_ground =
                            color == palette::OBSTACLE || palette::OPEN.contains(&color);
                        let ink = if is_ground { palette::FAINT_INK } else { color.ink() };
                        write!(text, "\x1b[38;5;{};48;5;{}m{run}\x1b[0m", xterm(ink), xterm(color))
                    }
                    _ => write!(text, "{run}"),
                };
            }
            text.push('\n');
        }
        text
    }
}

/// The nearest of a terminal's 24 greys, or of its cube of 6 x 6 x 6 colours.
fn xterm(Color(channels @ [red, green, blue]): Color) -> u8 {
    if red.abs_diff(blue) < 16 && red.abs_diff(green) < 16 && green < 248 {
        return 232 + (green.saturating_sub(3) / 10).min(23);
    }
    let level = |channel: u8| if channel < 48 { 0 } else { ((channel - 35) / 40).max(1) };
    16 + channels.into_iter().fold(0, |index, channel| 6 * index + level(channel))
}
