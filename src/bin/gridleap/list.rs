//! Files that list cells: obstacles, pairs to answer, and Moving AI scenarios.

use std::io::Read;

use gridleap::read::parts::{
    self, Alphabet, Diagnosis, Heading, Layout, Line, Notes, number, offset_in,
};
use gridleap::read::{Error, Note};
use itertools::Itertools;

use crate::cell::{Written, fields, named, parse_list};
use crate::columns::Columns;
use crate::output::counted;

type Result<T> = std::result::Result<T, Error>;

/// So many entries take about 1 GB.
const MAX_CELLS: usize = 1 << 25;

/// The cells of a file, in order.
#[derive(Debug, Default)]
pub struct List {
    pub entries: Vec<Entry>,
    /// The rows and columns of the map that a scenario is for. Its cells are `x,y` from 0.
    pub scenario: Option<[u64; 2]>,
    pub notes: Vec<Note>,
}

/// A cell with its place, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub cell: Written,
    pub line: u32,
    pub column: u32,
}

/// What each line holds.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub cells: usize,
    /// The numbers in a cell.
    pub axes: usize,
    /// Whether they are written from the column on.
    pub xy: bool,
}

/// The cells of a line, each with the text at which it begins.
type Row<'a> = Vec<(&'a str, Written)>;

impl List {
    pub fn read(source: &mut dyn Read, shape: Shape) -> Result<Self> {
        let bytes = parts::load(source, 0)?;
        let text = parts::decode(&bytes)?;
        Self::parse(&text, shape).map_err(|error| error.located(&text))
    }

    fn parse(text: &str, shape: Shape) -> Result<Self> {
        let is_kept = |line: &str| parts::is_filled(line) && !shape.is_comment(line);
        if let Some(line) =
            parts::lines(text).filter(|line| is_kept(line)).nth(MAX_CELLS / shape.cells + 1)
        {
            return Err(Error::at_fault(
                line,
                "the list is too long: the limit is 2^25 cells; split it",
            ));
        }
        let mut lines = Line::collect(parts::lines(text).zip(1..), is_kept)?;
        let (mut list, mut notes) = (Self::default(), Notes::on(text));
        if let [first, rows @ ..] = &lines[..]
            && shape.cells == 2
            && first.text.starts_with("version")
        {
            let mut map = None;
            list.fill(text, rows, |line| scenario_pair(line, &mut map))?;
            return Ok(Self { scenario: map.map(|(_, size)| size), ..list });
        }

        lines.iter_mut().for_each(|line| line.unwrap(true));
        parts::take_rules(&mut lines, &mut notes);
        let layout = Layout::table(parts::sample(&lines));
        if let [Line { text: header, .. }] = lines[..]
            && shape.row(header).is_err()
            && matches!(shape.columns(header, header, layout), Ok(Some(_)))
        {
            return Ok(list);
        }
        let is_numeric =
            lines.last().is_some_and(|line| fields(line.text).any(|it| number(it).is_some()));
        let alphabet = Cells { shape, is_numeric };
        let heading = Heading::of(&lines, layout, &alphabet)?;
        let rows @ [first, ..] = heading.rows() else { return Ok(list) };
        heading.check_size([1, rows.len(), shape.cells * shape.axes])?;
        let header = heading.lines().rfind(|(_, what)| *what != "size").map(|(line, _)| line.text);
        // numpy writes a header as a comment.
        let comment = parts::lines(text)
            .take(first.number as usize - 1)
            .last()
            .and_then(|it| it.strip_prefix('#'));
        let columns = match header {
            Some(header) => shape.columns(header, first.text, layout)?,
            None => comment.and_then(|it| shape.columns(it, first.text, layout).ok()?),
        };
        for (line, what) in
            heading.lines().filter(|(line, _)| columns.is_none() || Some(line.text) != header)
        {
            notes.skipped(what, line.text);
        }
        list.fill(text, rows, |line| match &columns {
            Some(columns) => columns
                .cells(line)?
                .into_iter()
                .map(|(at, cell)| Ok((at, shape.cell(at, &cell)?)))
                .collect(),
            None => shape.row(line),
        })?;
        Ok(Self { notes: notes.into_sorted(), ..list })
    }

    fn fill<'a>(
        &mut self,
        text: &str,
        rows: &[Line<'a>],
        mut read: impl FnMut(&'a str) -> Result<Row<'a>>,
    ) -> Result<()> {
        for &Line { text: line, number, .. } in rows {
            let row = read(line)?;
            let too_large = |_| {
                Error::at_fault(line, "the list is too long for the memory available; split it")
            };
            self.entries.try_reserve(row.len()).map_err(too_large)?;
            self.entries.extend(row.into_iter().map(|(at, cell)| {
                let before =
                    text[..offset_in(text, at)].chars().rev().take_while(|c| !"\r\n".contains(*c));
                Entry { cell, line: number, column: before.count() as u32 + 1 }
            }));
        }
        Ok(())
    }
}

/// What the cells of a list may be. Above numbers, `x1` and `r` are names, not a square and a mark.
#[derive(Debug)]
struct Cells {
    shape: Shape,
    is_numeric: bool,
}

impl Alphabet for Cells {
    fn knows(&self, cell: &str) -> bool {
        let is_cell = |it| number(it).is_some() || !self.is_numeric && named(it).is_some();
        fields(cell).next().is_some() && fields(cell).all(is_cell)
    }

    fn accepts(&self, line: &str, _: Layout) -> bool {
        self.shape.row(line).is_ok()
    }

    /// `0 1 2 3` is a pair like any other.
    fn settles(&self, _: usize) -> bool {
        true
    }
}

impl Shape {
    fn row(self, line: &str) -> Result<Row<'_>> {
        let cells = parse_list(line, self.axes)
            .map_err(|slip| Error::at_fault(&line[slip.offset..], slip.message))?;
        if cells.len() == self.cells {
            return Ok(cells.into_iter().map(|(offset, cell)| (&line[offset..], cell)).collect());
        }
        let offset = cells.get(self.cells).map_or(line.trim_end().len(), |&(offset, _)| offset);
        let (found, wanted) = (counted(cells.len(), "cell"), counted(self.cells, "cell"));
        let message =
            format!("found {found}; a line takes {wanted}, or {} numbers", self.cells * self.axes);
        Err(Error::at_fault(&line[offset..], message))
    }

    fn columns(self, header: &str, first: &str, layout: Layout) -> Result<Option<Columns>> {
        let columns = Columns::of(header, first, layout, [self.cells, self.axes])?;
        Ok(if self.xy { columns.map(Columns::reversed) } else { columns })
    }

    /// The one cell in a text that was put together from the fields `at` some place.
    fn cell(self, at: &str, text: &str) -> Result<Written> {
        let row = Self { cells: 1, ..self }.row(text);
        row.map(|row| row[0].1).map_err(|error| Error::at_fault(at, error.message()))
    }

    /// Whether a line is a comment or a code fence. A spreadsheet's `#N/A` or `#REF!` begins none.
    fn is_comment(self, line: &str) -> bool {
        if !line.trim_start().starts_with('#') {
            return line.starts_with("```");
        }
        let is_error = |field: &str| {
            let name = field.strip_prefix('#').unwrap_or_default();
            name.starts_with(|c: char| !c.is_ascii_digit()) && !name.contains(char::is_lowercase)
        };
        let (first, len) = (fields(line).next().unwrap_or_default(), fields(line).count());
        let is_row = (2..=self.cells * self.axes).contains(&len) && !line.contains(' ');
        !(is_error(first)
            && fields(line)
                .all(|field| is_error(field) || number(field).is_some() || named(field).is_some())
            && (first.contains(['/', '!', '?']) || is_row))
    }
}

/// Reads a line of a scenario, whose `map` must have the name and the size of those above.
fn scenario_pair<'a>(line: &'a str, map: &mut Option<(String, [u64; 2])>) -> Result<Row<'a>> {
    // The map's name may hold spaces, so the fields are counted from the right.
    let fields = line.split_whitespace().take(256).collect_vec();
    let parts =
        fields.get(1..).and_then(<[_]>::split_last_chunk::<7>).filter(|(name, _)| !name.is_empty());
    let parts =
        parts.map(|(name, last)| (name, last.map(|it| it.parse::<u32>().ok().map(i64::from))));
    let Some((name, [Some(cols), Some(rows), Some(x), Some(y), Some(to_x), Some(to_y), _])) = parts
    else {
        let message =
            "a scenario's line is: bucket, map, width, height, start x and y, goal x and y, length";
        return Err(Error::at_fault(line, message));
    };
    let own = (name.join(" "), [rows as u64, cols as u64]);
    if *map.get_or_insert_with(|| own.clone()) != own {
        let message = "this line is for another map than those above; split a scenario that names several maps";
        return Err(Error::at_fault(name[0], message));
    }
    Ok(vec![(line, Written::Pair([x, y])), (line, Written::Pair([to_x, to_y]))])
}
