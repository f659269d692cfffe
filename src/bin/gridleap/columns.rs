//! The header of a list of cells: which columns hold which numbers.

use gridleap::read::Error;
use gridleap::read::parts::{CORNERS, Diagnosis, Layout, axis, is_among};
use itertools::Itertools;

use crate::cell::fields;
use crate::output::counted;

/// No header has more names, which bounds the work on them.
const MAX_NAMES: usize = 256;
const STARTS: [&str; 6] = ["from", "start", "source", "src", "origin", "s"];
const GOALS: [&str; 10] =
    ["to", "goal", "end", "destination", "dest", "dst", "target", "g", "t", "e"];
const CELLS: [&str; 2] = ["cell", "square"];

/// Which cell of a line a column belongs to. Starts come first, and `x1` comes before `x2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum End {
    Start,
    Unnamed,
    Numbered(u32),
    Goal,
}

/// What a name says: its cell, and its axis unless it is the whole cell.
type Meaning = (End, Option<usize>);

#[derive(Debug)]
pub struct Columns {
    layout: Layout,
    /// The fields of a line.
    count: usize,
    /// For each cell: the one field that holds it, or those of its numbers.
    cells: Vec<Vec<usize>>,
    /// Whether names gave the order of those, which is from the layer on.
    is_named: bool,
}

impl Columns {
    /// What a header says about lines such as `first`, which hold so many cells of so many axes.
    /// `None` if they are those cells in order, and nothing else.
    pub fn of(
        header: &str,
        first: &str,
        layout: Layout,
        [cells, axes]: [usize; 2],
    ) -> Result<Option<Self>, Error> {
        let count = layout.cells(first).count();
        let own = layout.cells(header).take(MAX_NAMES).collect_vec();
        let bare = fields(header).take(MAX_NAMES).collect_vec();
        // R leaves out the corner above an index.
        let cornered = [&[""], &own[..]].concat();
        for names in [&own, &bare, &cornered].into_iter().filter(|it| it.len() > 1) {
            let columns = find(names, cells, axes).map(|cells| Self {
                layout,
                count: names.len(),
                cells,
                is_named: true,
            });
            if let Some(columns) = columns.filter(|it| it.cells(first).is_ok()) {
                return Ok(Some(columns));
            }
        }
        if own.len() == count && own.iter().any(|name| is_telling(name))
            || bare.iter().all(|name| is_telling(name))
        {
            let wanted = if cells == 1 { "row,col" } else { "from_row,from_col,to_row,to_col" };
            let layers = if axes == 3 { ", and the layers likewise" } else { "" };
            let message = format!(
                "these names do not give the cells below; name the columns {wanted}{layers}"
            );
            return Err(Error::at_fault(header, message));
        }
        let is_even = [cells, cells * axes].contains(&count.saturating_sub(1));
        let has_index = own.len() == count && is_even && is_among(own[0], &CORNERS);
        let cells = (1..count)
            .collect_vec()
            .chunks((count.max(2) - 1).div_ceil(cells))
            .map(Vec::from)
            .collect();
        Ok(has_index.then_some(Self { layout, count, cells, is_named: false }))
    }

    /// The same columns for cells that are written from the column on.
    pub fn reversed(mut self) -> Self {
        self.cells.iter_mut().filter(|_| self.is_named).for_each(|cell| cell.reverse());
        self
    }

    /// The first field of each cell of a line, and the text of the whole cell.
    pub fn cells<'a>(&self, line: &'a str) -> Result<Vec<(&'a str, String)>, Error> {
        let is_table = (self.layout.cells(line).count()..=self.layout.fields(line).count())
            .contains(&self.count);
        let found = match is_table {
            true => self.layout.fields(line).take(self.count).collect_vec(),
            false => fields(line).take(self.count + 1).collect(),
        };
        if found.len() != self.count {
            let message =
                format!("the header has {}; give this line as many", counted(self.count, "column"));
            return Err(Error::at_fault(line, message));
        }
        let cell = |own: &Vec<usize>| (found[own[0]], own.iter().map(|&at| found[at]).join(","));
        Ok(self.cells.iter().map(cell).collect())
    }
}

/// The fields that these names give to so many `cells`, of so many `axes` each.
fn find(names: &[&str], cells: usize, axes: usize) -> Option<Vec<Vec<usize>>> {
    let known =
        names.iter().enumerate().filter_map(|(at, name)| Some((meaning(name)?, at))).collect_vec();
    let ends = |wanted: &[Option<usize>]| {
        let own = known
            .iter()
            .filter(|((_, axis), _)| axis.is_some() == wanted[0].is_some())
            .collect_vec();
        // In `row,col,row,col` the second of a name belongs to the second cell.
        let keyed = own.iter().enumerate().map(|(n, &&((end, axis), at))| {
            (end, own[..n].iter().filter(|other| other.0 == (end, axis)).count(), axis, at)
        });
        let keyed = keyed.sorted().collect_vec();
        let ends = keyed.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
        let whole = ends.filter(|end| end.iter().map(|it| it.2).eq(wanted.iter().copied()));
        let columns = whole.map(|end| end.iter().map(|it| it.3).collect()).collect_vec();
        (columns.len() == cells).then_some(columns)
    };
    ends(&(3 - axes..3).map(Some).collect_vec()).or_else(|| ends(&[None]))
}

/// Whether a name says what its column holds. Letters such as `c` may only be counting columns.
fn is_telling(name: &str) -> bool {
    meaning(name).is_some_and(|(_, axis)| axis.is_some())
        && !name
            .trim_end_matches(char::is_numeric)
            .to_lowercase()
            .starts_with(|c| "cijq".contains(c))
}

fn meaning(name: &str) -> Option<Meaning> {
    let words = words(name);
    let whole = words.iter().any(|word| CELLS.contains(&word.as_str())).then_some(End::Unnamed);
    match (words.iter().find_map(|word| end(word)), words.iter().find_map(|word| axis(word))) {
        (end, Some(axis)) => Some((end.unwrap_or(End::Unnamed), Some(axis))),
        (Some(End::Numbered(_)), None) => None,
        (end, None) => end.or(whole).map(|end| (end, None)).or_else(|| glued(words.first()?)),
    }
}

/// A name with no break in it: `startx`, `sr`, `xend`.
fn glued(word: &str) -> Option<Meaning> {
    let halves = (1..word.len().min(16)).filter_map(|at| word.split_at_checked(at));
    halves.flat_map(|(a, b)| [(a, b), (b, a)]).find_map(|(a, b)| Some((end(a)?, Some(axis(b)?))))
}

fn end(word: &str) -> Option<End> {
    let named = [(&STARTS[..], End::Start), (&GOALS, End::Goal)];
    let named = named.into_iter().find(|(names, _)| names.contains(&word)).map(|(_, end)| end);
    named.or(word.parse().ok().map(End::Numbered))
}

/// The words of `from_row`, `fromRow`, `From row` or `x1`, in lower case.
fn words(name: &str) -> Vec<String> {
    let letters = name.chars().collect_vec();
    let words = letters.chunk_by(|a, b| {
        a.is_numeric() && b.is_numeric()
            || a.is_uppercase() && b.is_alphabetic()
            || a.is_lowercase() && b.is_lowercase()
    });
    words
        .filter(|word| word[0].is_alphanumeric())
        .map(|word| String::from_iter(word).to_lowercase())
        .collect()
}
