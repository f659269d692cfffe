//! The board and its ends, gathered from options and files and checked.

use std::borrow::Cow;
use std::path::Path;

use gridleap::read::{BoardFile, Format, Reader};
use gridleap::{Board, Grid, HexLayout, Point, Point3, Sparse};
use itertools::{Itertools, chain};

use crate::args::BoardArgs;
use crate::cell::Written;
use crate::costs::Tolls;
use crate::failure::{Result, refuse};
use crate::input::{self, Input, List};
use crate::list::Shape;
use crate::memory;
use crate::notation::{Notation, numbers_of, point_of};
use crate::output::{self, harmless};
use crate::size::Size;

/// The cells that one written cell stands for: at least one.
pub type Cells<'a> = Cow<'a, [Point3]>;

/// The ends that a command takes. An empty list stands for the file's own.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'a> {
    pub from: Option<&'a [Written]>,
    pub to: Option<&'a [Written]>,
    pub queries: Option<&'a Path>,
    /// Whether the command has no use for costs.
    pub counts_moves: bool,
}

pub struct Setting<'a> {
    pub args: &'a BoardArgs,
    pub notation: Notation,
    /// What the board's file holds besides its cells.
    pub origin: Option<Origin<'a>>,
    pub starts: Vec<Point3>,
    pub goals: Vec<Point3>,
    /// In order, and each once.
    pub blocks: Vec<Point3>,
    pub queries: Option<List<'a>>,
}

pub struct Origin<'a> {
    pub input: Input<'a>,
    pub format: Format,
    pub marks: Vec<(char, Vec<Point3>)>,
    pub tolls: Option<Tolls>,
    /// The marks that only the queries name, and that are obstacles to a line that does not.
    obstacles: Vec<char>,
    /// The start and the goal that the file states, as the user would write them.
    stated: [Option<Written>; 2],
}

impl BoardArgs {
    pub fn is_layered(&self) -> bool {
        self.size.map_or(self.cells.layered, Size::is_layered)
    }
}

impl<'a> Setting<'a> {
    /// The setting, and the grid of any file with all its obstacles. Layers lie one under another.
    pub fn new(args: &'a BoardArgs, wanted: Wanted<'a>) -> Result<(Self, Option<Grid>)> {
        let board = match (&args.text, &args.file) {
            (Some(text), _) => Input::Argument(text),
            (_, Some(path)) => Input::named(path),
            _ => Input::Piped,
        };
        let block_files = args.block_file.iter().map(|path| Input::named(path));
        let queries = wanted.queries.map(Input::named);
        let inputs = chain!(args.size.is_none().then_some(board), block_files.clone(), queries);
        check_inputs(&inputs.collect_vec(), args.draw.as_deref())?;
        check_shape(args)?;

        let shape =
            |cells| Shape { cells, axes: if args.is_layered() { 3 } else { 2 }, xy: args.xy };
        let block_lists: Vec<_> = block_files.map(|file| file.list(shape(1))).try_collect()?;
        let queries = queries.map(|file| file.list(shape(2))).transpose()?;
        let ends = || chain!(wanted.from, wanted.to).flatten().copied();
        let (size, origin, grid) = match args.size {
            Some(size) => (size, None, None),
            None => {
                let listed = block_lists.iter().flat_map(List::cells);
                let marks = marks_among(chain!(ends(), args.block.iter().copied(), listed));
                let mut queried = marks_among(queries.iter().flat_map(List::cells));
                queried.retain(|mark| !marks.contains(mark));
                let reader =
                    chain!(marks, queried.clone()).fold(reader(args, wanted), Reader::mark);
                let file = board.board(&reader, !wanted.counts_moves)?;
                queried.retain(|&mark| file.is_obstacle(mark));
                unpack(file, board, queried, args)?
            }
        };
        let notation = Notation {
            size,
            is_hex: args.cells.hex.is_some(),
            xy: args.xy,
            base: args.one_based.into(),
            in_squares: ends().any(|end| matches!(end, Written::Square { .. }))
                && !ends().any(|end| matches!(end, Written::Pair(_))),
        };
        let (starts, goals, blocks) = Default::default();
        let mut setting = Self { args, notation, origin, starts, goals, blocks, queries };
        setting.starts = setting.ends(wanted.from, 0)?;
        setting.goals = setting.ends(wanted.to, 1)?;
        let mut blocks = setting.option_cells("--block", &args.block)?;
        for list in &block_lists {
            for entry in list.entries() {
                let cells = setting.cells(entry.cell, notation);
                let cells = cells.map_err(|fault| fault.at(list.place(entry)))?;
                memory::extend(&mut blocks, cells.iter().copied())?;
            }
        }
        blocks.sort_unstable();
        blocks.dedup();
        setting.blocks = blocks;
        let grid = grid.map(|grid| setting.obstruct(grid, &[])).transpose()?;
        Ok((setting, grid))
    }

    /// The board of `--size` as a grid; `None` if memory does not hold it, and a search on it.
    pub fn grid(&self) -> Option<Grid> {
        let [layers, rows, cols] = self.notation.size.sides()?;
        // To fill a grid may take seconds, and to reserve memory takes none. A thin grid is mostly
        // its border, and a search needs about two more like it.
        let bytes = (layers * rows * cols / 8).max(4 * cols.max(layers * rows)).try_into().ok()?;
        memory::check_room(3, bytes).ok()?;
        let grid = Grid::new((layers * rows).try_into().ok()?, cols.try_into().ok()?);
        grid.and_then(|grid| self.obstruct(grid, &[])).ok()
    }

    /// A copy of the file's grid on which these marks are open.
    pub fn with_open(&self, grid: &Grid, marks: &[Option<char>]) -> Result<Grid> {
        let is_blocked = |row, col| !grid.is_open(Point::new(row as i64, col as i64));
        Ok(self.obstruct(Grid::from_fn(grid.rows(), grid.cols(), is_blocked)?, marks)?)
    }

    /// Whether a mark of the queries is an obstacle to the lines that do not name it.
    pub fn is_obstacle(&self, mark: char) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.obstacles.contains(&mark))
    }

    /// The board of `--size` as its obstacles alone.
    pub fn sparse(&self) -> Result<Sparse> {
        let mut sparse = match self.notation.size.sides() {
            Some([layers, rows, cols]) => Sparse::new(layers * rows, cols)?,
            None => Sparse::endless(),
        };
        self.blocks.iter().try_for_each(|&cell| sparse.block(self.on_sheet(cell)))?;
        Ok(sparse)
    }

    pub fn tolls(&self) -> Option<&Tolls> {
        self.origin.as_ref()?.tolls.as_ref()
    }

    /// The grid is that of any file.
    pub fn note_blocked_starts(&self, grid: Option<&Grid>) {
        let is_blocked = |cell: &&Point3| match grid {
            Some(grid) => !grid.is_open(self.on_sheet(**cell)),
            None => self.blocks.binary_search(cell).is_ok(),
        };
        let mut blocked = self.starts.iter().filter(is_blocked);
        if let Some(&first) = blocked.next() {
            let (first, more) = (self.notation.write(first), blocked.count());
            let more = if more > 0 { format!(", as do {more} more") } else { String::new() };
            output::note(format_args!(
                "the start {first} lies on an obstacle{more}; the piece may still leave it"
            ));
        }
    }

    /// Blocks the marks that are obstacles, but for those that are `opened`, and the options' cells.
    fn obstruct(&self, mut grid: Grid, opened: &[Option<char>]) -> gridleap::Result<Grid> {
        for &mark in self.origin.iter().flat_map(|origin| &origin.obstacles) {
            let set = if opened.contains(&Some(mark)) { Grid::unblock } else { Grid::block };
            self.marked(mark).iter().try_for_each(|&cell| set(&mut grid, self.on_sheet(cell)))?;
        }
        self.blocks.iter().try_for_each(|&cell| grid.block(self.on_sheet(cell)))?;
        Ok(grid)
    }

    fn on_sheet(&self, cell: Point3) -> Point {
        let rows = self.notation.size.sides().map_or(0, |[_, rows, _]| rows as i64);
        Point::new(cell.layer * rows + cell.row, cell.col)
    }

    pub fn cells(&self, written: Written, notation: Notation) -> Result<Cells<'_>> {
        let Written::Mark(mark) = written else { return Ok(vec![notation.read(written)?].into()) };
        let (cells, mark) = (self.marked(mark), harmless(&mark.to_string()));
        match &self.origin {
            None => refuse!("one character is a mark, and --size has no `{mark}`; write ROW,COL"),
            Some(Origin { input, .. }) if cells.is_empty() => {
                refuse!("no cell of {input} is marked `{mark}`; write ROW,COL or another mark")
            }
            Some(_) => Ok(cells.into()),
        }
    }

    fn marked(&self, mark: char) -> &[Point3] {
        let mut marks = self.origin.iter().flat_map(|origin| &origin.marks);
        marks.find(|(other, _)| *other == mark).map_or(&[], |(_, cells)| cells)
    }

    fn option_cells(&self, option: &str, written: &[Written]) -> Result<Vec<Point3>> {
        let mut all = Vec::new();
        for &cell in written {
            let cells = self.cells(cell, self.notation).map_err(|fault| fault.at(option))?;
            memory::extend(&mut all, cells.iter().copied())?;
        }
        Ok(all)
    }

    /// The starts (side 0) or the goals (side 1): those given, else those stated, else those marked.
    fn ends(&self, given: Option<&[Written]>, side: usize) -> Result<Vec<Point3>> {
        let (option, name, mark) = [("--from", "source", 'S'), ("--to", "destination", 'E')][side];
        let stated = self.origin.as_ref().and_then(|file| Some((file.input, file.stated[side]?)));
        match (given, stated) {
            (None, _) => Ok(Vec::new()),
            (Some([]), None) => memory::collect(self.marked(mark).iter().copied()),
            (Some([]), Some((input, written))) => {
                let cell = self.notation.read(written);
                Ok(vec![cell.map_err(|fault| fault.at(format_args!("the {name} in {input}")))?])
            }
            (Some(given), _) => self.option_cells(option, given),
        }
    }
}

fn check_inputs(inputs: &[Input<'_>], picture: Option<&Path>) -> Result<()> {
    if inputs.iter().filter(|input| input.is_piped()).count() > 1 {
        refuse!("standard input can be read only once; name the board's file, or the list's");
    }
    input::check_picture(picture, inputs)
}

/// The clashes that hang on the value of `--size`.
fn check_shape(args: &BoardArgs) -> Result<()> {
    if args.cells.layered && !args.is_layered() {
        refuse!("--3d needs a size with three sides, as in --size 5x5x5");
    } else if args.is_layered() && (args.wrap.is_some() || args.cells.hex.is_some()) {
        refuse!("a 3D board can be neither wrapped nor hexagonal; give --size two sides");
    }
    Ok(())
}

/// The reader of the options, with `S` or `E` in use where the file gives the ends.
fn reader(args: &BoardArgs, wanted: Wanted<'_>) -> Reader {
    let mut reader = Reader::new().layered(args.is_layered());
    reader = args.skip_lines.into_iter().fold(reader, Reader::skip_lines);
    reader = args.threshold.into_iter().fold(reader, Reader::threshold);
    reader = args.format.into_iter().fold(reader, Reader::format);
    reader = args.open.as_deref().into_iter().fold(reader, Reader::open);
    reader = args.blocked.as_deref().into_iter().fold(reader, Reader::blocked);
    reader = args.costs.iter().fold(reader, |reader, legend| legend.teach(reader));
    for (ends, mark) in [(wanted.from, 'S'), (wanted.to, 'E')] {
        if ends != Some(&[]) && (args.open.is_some() || args.blocked.is_some()) {
            reader = reader.unmark(mark);
        }
    }
    let base = i64::from(args.one_based);
    chain!(wanted.from, wanted.to).flatten().fold(reader, |reader, &end| {
        match (end, point_of(end, args.xy)) {
            (Written::Square { file, rank }, _) => reader.mark_pixel(-rank, file),
            (_, Some(Point3 { row, col, .. })) => {
                reader.mark_pixel(row.saturating_sub(base), col.saturating_sub(base))
            }
            _ => reader,
        }
    })
}

fn check_stagger(file: &BoardFile, args: &BoardArgs) -> Result<()> {
    let (Some(shown), Some(named)) = (file.stagger(), args.cells.hex) else { return Ok(()) };
    // Two rows of odd-r are also two of axial.
    let is_both =
        file.grid().rows() == 2 && (shown, named.into()) == (HexLayout::OddR, HexLayout::Axial);
    let name = match shown {
        _ if shown == named.into() || is_both => return Ok(()),
        HexLayout::OddR => "odd-r",
        HexLayout::EvenR => "even-r",
        _ => "axial",
    };
    refuse!(
        "the rows are staggered as in another layout; use --hex {name}, or remove their indentation"
    )
}

fn marks_among(cells: impl Iterator<Item = Written>) -> Vec<char> {
    let marks =
        cells.filter_map(|cell| if let Written::Mark(mark) = cell { Some(mark) } else { None });
    marks.unique().collect()
}

fn unpack<'a>(
    file: BoardFile,
    input: Input<'a>,
    obstacles: Vec<char>,
    args: &BoardArgs,
) -> Result<(Size, Option<Origin<'a>>, Option<Grid>)> {
    check_stagger(&file, args).map_err(|fault| fault.at(input))?;
    let is_layered = args.is_layered();
    let stated = |side: usize| {
        let cell = [file.stated_start(), file.stated_goal()][side]?;
        Some(numbers_of(cell, is_layered, args.xy && file.ends_name_axes()[side]))
    };
    let (layers, cols) = (file.layers(), file.grid().cols() as u64);
    let rows = file.grid().rows() as u64 / layers;
    let size =
        if is_layered { Size::Layered { layers, rows, cols } } else { Size::Flat { rows, cols } };
    let copy =
        |(mark, cells): (_, &[_])| memory::collect(cells.iter().copied()).map(|it| (mark, it));
    let origin = Origin {
        input,
        format: file.format(),
        marks: file.marks().map(copy).try_collect()?,
        tolls: Tolls::of(&file)?,
        obstacles,
        stated: [0, 1].map(stated),
    };
    Ok((size, Some(origin), Some(file.into_grid())))
}
