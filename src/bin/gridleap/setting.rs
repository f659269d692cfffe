//! The board and its ends, gathered from options and files and checked.

use std::collections::HashSet;
use std::path::Path;

use gridleap::read::{BoardFile, Format, Reader};
use gridleap::{Board, Grid, Point, Point3, Sparse};
use itertools::{Itertools, chain};

use crate::args::BoardArgs;
use crate::cell::Written;
use crate::costs::Tolls;
use crate::failure::{Result, refuse};
use crate::input::{Input, List};
use crate::notation::{Notation, numbers_of};
use crate::output::{self, harmless};
use crate::size::Size;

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
    pub blocks: Vec<Point3>,
    pub queries: Option<List<'a>>,
}

pub struct Origin<'a> {
    pub input: Input<'a>,
    pub format: Format,
    pub marks: Vec<(char, Vec<Point3>)>,
    pub tolls: Option<Tolls>,
    stated: [Option<Point3>; 2],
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

        let axes = if args.is_layered() { 3 } else { 2 };
        let block_lists: Vec<_> = block_files.map(|file| file.list(1, axes)).try_collect()?;
        let queries = queries.map(|file| file.list(2, axes)).transpose()?;
        let ends = || chain!(wanted.from, wanted.to).flatten().copied();
        let (size, origin, grid) = match args.size {
            Some(size) => (size, None, None),
            None => {
                let listed = chain!(&block_lists, &queries).flat_map(List::cells);
                let cells = chain!(ends(), args.block.iter().copied(), listed);
                let file = board.board(&reader(args, wanted, cells), !wanted.counts_moves)?;
                unpack(file, board, args.is_layered())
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
        setting.blocks = setting.option_cells("--block", &args.block)?;
        for list in &block_lists {
            for entry in list.entries() {
                let cells = setting.cells(entry.cell, notation);
                setting.blocks.extend(cells.map_err(|fault| fault.at(list.place(entry)))?);
            }
        }
        let grid = grid.map(|grid| setting.obstruct(grid)).transpose()?;
        Ok((setting, grid))
    }

    /// The board of `--size` as a grid; `None` if memory does not hold it, and a search on it.
    pub fn grid(&self) -> Option<Grid> {
        let [layers, rows, cols] = self.notation.size.sides()?;
        // To fill a grid may take seconds, and to reserve memory takes none. A thin grid is mostly
        // its border, and a search needs about two more like it.
        let bytes = (layers * rows * cols / 8).max(4 * cols.max(layers * rows)).try_into().ok()?;
        let mut rooms = [const { Vec::<u8>::new() }; 3];
        rooms.iter_mut().try_for_each(|room| room.try_reserve_exact(bytes)).ok()?;
        drop(std::hint::black_box(rooms));
        let grid = Grid::new((layers * rows).try_into().ok()?, cols.try_into().ok()?);
        grid.and_then(|grid| self.obstruct(grid)).ok()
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
        let blocks: HashSet<_> = self.blocks.iter().filter(|_| grid.is_none()).collect();
        let is_blocked = |cell: &&Point3| match grid {
            Some(grid) => !grid.is_open(self.on_sheet(**cell)),
            None => blocks.contains(cell),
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

    fn obstruct(&self, mut grid: Grid) -> gridleap::Result<Grid> {
        self.blocks.iter().try_for_each(|&cell| grid.block(self.on_sheet(cell)))?;
        Ok(grid)
    }

    fn on_sheet(&self, cell: Point3) -> Point {
        let rows = self.notation.size.sides().map_or(0, |[_, rows, _]| rows as i64);
        Point::new(cell.layer * rows + cell.row, cell.col)
    }

    /// The cells on the board that one written cell stands for: at least one.
    pub fn cells(&self, written: Written, notation: Notation) -> Result<Vec<Point3>> {
        let Written::Mark(mark) = written else { return Ok(vec![notation.read(written)?]) };
        let (cells, mark) = (self.marked(mark), harmless(&mark.to_string()));
        match &self.origin {
            None => refuse!("one character is a mark, and --size has no `{mark}`; write ROW,COL"),
            Some(Origin { input, .. }) if cells.is_empty() => {
                refuse!("no cell of {input} is marked `{mark}`; write ROW,COL or another mark")
            }
            Some(_) => Ok(cells.to_vec()),
        }
    }

    fn marked(&self, mark: char) -> &[Point3] {
        let mut marks = self.origin.iter().flat_map(|origin| &origin.marks);
        marks.find(|(other, _)| *other == mark).map_or(&[], |(_, cells)| cells)
    }

    fn option_cells(&self, option: &str, written: &[Written]) -> Result<Vec<Point3>> {
        let cells = written.iter().map(|&cell| self.cells(cell, self.notation));
        cells.flatten_ok().collect::<Result<_>>().map_err(|fault| fault.at(option))
    }

    /// The starts (side 0) or the goals (side 1): those given, else those stated, else those marked.
    fn ends(&self, given: Option<&[Written]>, side: usize) -> Result<Vec<Point3>> {
        let (option, name, mark) = [("--from", "source", 'S'), ("--to", "destination", 'E')][side];
        let stated = self.origin.as_ref().and_then(|file| Some((file.input, file.stated[side]?)));
        match (given, stated) {
            (None, _) => Ok(Vec::new()),
            (Some([]), None) => Ok(self.marked(mark).to_vec()),
            (Some([]), Some((input, numbers))) => {
                let written = numbers_of(numbers, self.notation.size.is_layered(), false);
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
    match inputs.iter().find(|input| picture.is_some_and(|picture| input.is_at(picture))) {
        Some(input) => refuse!("--draw would overwrite an input ({input}); choose another name"),
        None => Ok(()),
    }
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

/// A reader with the marks in use: those among `cells`, and `S` or `E` where the file gives the ends.
fn reader(args: &BoardArgs, wanted: Wanted<'_>, cells: impl Iterator<Item = Written>) -> Reader {
    let mut reader =
        Reader::new().layered(args.is_layered()).skip_lines(args.skip_lines.unwrap_or(0));
    reader = args.format.into_iter().fold(reader, Reader::format);
    reader = args.open.as_deref().into_iter().fold(reader, Reader::open);
    reader = args.blocked.as_deref().into_iter().fold(reader, Reader::blocked);
    reader = args.costs.iter().fold(reader, |reader, legend| legend.teach(reader));
    for (ends, mark) in [(wanted.from, 'S'), (wanted.to, 'E')] {
        if ends != Some(&[]) && (args.open.is_some() || args.blocked.is_some()) {
            reader = reader.unmark(mark);
        }
    }
    let marks =
        cells.filter_map(|cell| if let Written::Mark(mark) = cell { Some(mark) } else { None });
    marks.unique().fold(reader, Reader::mark)
}

fn unpack(
    file: BoardFile,
    input: Input<'_>,
    is_layered: bool,
) -> (Size, Option<Origin<'_>>, Option<Grid>) {
    let (layers, cols) = (file.layers(), file.grid().cols() as u64);
    let rows = file.grid().rows() as u64 / layers;
    let size =
        if is_layered { Size::Layered { layers, rows, cols } } else { Size::Flat { rows, cols } };
    let origin = Origin {
        input,
        format: file.format(),
        marks: file.marks().map(|(mark, cells)| (mark, cells.to_vec())).collect(),
        tolls: Tolls::of(&file),
        stated: [file.stated_start(), file.stated_goal()],
    };
    (size, Some(origin), Some(file.into_grid()))
}
