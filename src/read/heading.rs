//! Step 3: which lines and columns are no cells.
//!
//! Dropping a row shifts every cell, and the answer still looks right. So there is one rule: a line
//! is dropped if it looks like something else and cannot be a row. If it looks like something else
//! and can be a row, the file is refused.

use std::fmt::Debug;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::ends::{axis, is_among, is_aside};
use super::labels::{counts, is_size, numbers};
use super::layout::Layout;
use super::line::{Line, blocks, sample};
use super::symbol::{Symbol, is_missing, is_prose, is_value};
use super::text::{Quoted, symbols};
use super::{Cause, Error, Fix, Result};

/// A heading ends above this line, which bounds the work on it.
const MAX_LINES: usize = 1000;
/// So many cells of each of the last rows show which symbols the rows use.
const GLANCE: usize = 256;
/// What a header calls the column of an index.
pub const CORNERS: [&str; 5] = ["", "id", "index", "row", "unnamed: 0"];

/// What the cells of a file may be.
pub trait Alphabet: Debug {
    /// Whether a text is a cell to expect.
    fn knows(&self, cell: &str) -> bool;
    /// Whether all the cells of a line can be read, expected or not.
    fn accepts(&self, line: &str, layout: Layout) -> bool;
    /// Whether a doubtful line is known to be a row, if so many lines of heading stand above it.
    fn settles(&self, above: usize) -> bool;
}

/// What a line may be, other than a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    /// Stated ends or a code fence.
    Aside,
    Comment,
    Title,
    Size,
    Header,
    /// A header whose corner shows that the first column is an index.
    Corner,
    /// It is unlike the rows, and like nothing else.
    Stray,
}

/// The lines above the first row, and what the rows are like.
#[derive(Debug)]
pub struct Heading<'a> {
    lines: &'a [Line<'a>],
    roles: Vec<Role>,
    layout: Layout,
    alphabet: &'a dyn Alphabet,
    width: usize,
    /// The kinds of cell in the last rows.
    seen: FxHashSet<&'a str>,
    /// Whether the rows are numbers, above which `#` begins a comment.
    is_numeric: bool,
}

impl<'a> Heading<'a> {
    /// The heading of some lines, of which the last is always a row.
    pub fn of(lines: &'a [Line<'a>], layout: Layout, alphabet: &'a dyn Alphabet) -> Result<Self> {
        let rows = || sample(lines).iter().map(|row| row.text);
        let readable = rows().filter(|row| alphabet.accepts(row, layout));
        let cells = readable.flat_map(|row| layout.cells(row).take(GLANCE));
        let seen = cells.filter(|cell| !alphabet.knows(cell)).map(kind).collect();
        let width = rows().map(|row| layout.cells(row).count()).max().unwrap_or(0);
        let is_numeric = rows().next_back().is_some_and(|row| row.contains(char::is_numeric))
            && (layout != Layout::Packed || !rows().any(|row| row.contains('#')));
        let mut it = Self { lines, roles: Vec::new(), layout, alphabet, width, seen, is_numeric };
        let mut doubt = None;
        while let [line, _, ..] = it.rows()
            && let Some(role) = it.role(line.text).filter(|_| it.roles.len() < MAX_LINES)
        {
            if doubt.is_none() && (role == Role::Stray || it.may_be_row(line.text, role)) {
                if alphabet.settles(it.roles.len()) {
                    break;
                }
                doubt = Some((line, role));
            }
            it.roles.push(role);
        }
        let Some((line, role)) = doubt else { return Ok(it) };
        let (why, fix) = match it.len(line.text) == width && !it.is_stray(line.text) {
            true => (
                format!("this could be a {} or a row", name(role)),
                Fix::HeadingOrRow(line.number, it.end()),
            ),
            false => ("this line is unlike the rows below".into(), Fix::SkipLines(it.end())),
        };
        Err(Error::at(line.text, Cause::Ambiguous, why + "; say where the board begins").fix(fix))
    }

    /// Each line of the heading, with a word for what it is.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = (Line<'a>, &'static str)> {
        self.lines.iter().copied().zip(self.roles.iter().copied().map(name))
    }

    /// The lines below it.
    pub fn rows(&self) -> &'a [Line<'a>] {
        &self.lines[self.roles.len()..]
    }

    /// Checks any size that it states against the layers, rows and columns that were found.
    pub fn check_size(&self, size: [usize; 3]) -> Result<()> {
        let line = self.size().map(|at| self.lines[at].text);
        let Some(line) = line.filter(|it| !is_size(&numbers(it).unwrap_or_default(), size)) else {
            return Ok(());
        };
        let (shown, found) =
            (Quoted(line.trim()), size[usize::from(size[0] == 1)..].iter().join(" x "));
        let why = format!("{shown} looks like a size or a count, but what follows is {found}");
        Err(Error::at(line, Cause::Ragged, why + "; correct it, or skip it")
            .fix(Fix::SkipLines(self.end())))
    }

    /// Whether the first column holds the labels of the rows. In doubt it is cells only if the
    /// caller said that 0 lines are `skipped`.
    pub(super) fn has_index(&self, skipped: Option<usize>) -> Result<bool> {
        let (rows, labels) = (self.rows(), self.first_column(self.rows()));
        let can_be_one = self.layout != Layout::Packed && self.width > 1 && rows.len() > 1;
        if self.roles.contains(&Role::Corner) || !can_be_one || !counts(labels.clone()) {
            return Ok(self.roles.contains(&Role::Corner));
        } else if !labels.clone().all(|label| self.alphabet.accepts(label, self.layout)) {
            let strangers = labels.filter(|label| !self.alphabet.knows(label)).count();
            return Ok(strangers + usize::from(self.roles.contains(&Role::Header)) > 1);
        } else if skipped == Some(0) || !self.is_telling(labels) {
            return Ok(false);
        }
        let message = "the first column could be an index; remove it, or skip no lines to keep it";
        let error = Error::at(rows[0].text, Cause::Ambiguous, message);
        Err(if skipped.is_none() { error.fix(Fix::SkipLines(0)) } else { error })
    }

    /// What the first line that is left looks like, if not like a row.
    fn role(&self, line: &str) -> Option<Role> {
        let (below, numbers) = (&self.rows()[1..], numbers(line));
        let size =
            numbers.as_ref().filter(|it| it.len() < 4 && !it.contains(&0) && self.size().is_none());
        let agrees = |size: &Vec<u64>| {
            [1, blocks(below).count()]
                .iter()
                .any(|&layers| is_size(size, [layers, below.len() / layers, self.width]))
        };
        if is_aside(line) {
            Some(Role::Aside)
        } else if self.is_comment(line.trim()) {
            Some(Role::Comment)
        } else if size.is_some_and(agrees) {
            Some(Role::Size)
        } else if self.is_contest(self.rows()) && self.may_be_row(line, Role::Size) {
            Some(Role::Stray)
        } else if self.is_title(line) {
            self.header(line).or(Some(Role::Title))
        } else {
            // A size may yet agree, once the rest of the heading and any index are known.
            let stray = if size.is_some() { Role::Size } else { Role::Stray };
            self.header(line).or(self.is_stray(line).then_some(stray))
        }
    }

    /// Whether a line could be a row, or one with a slip.
    fn may_be_row(&self, line: &str, role: Role) -> bool {
        let is_all_words = role == Role::Comment || self.familiar(line) == 0 && self.has_word(line);
        let has_one_slip = self.slips(line) < 2 && !is_all_words;
        !matches!(role, Role::Aside | Role::Corner)
            && self.len(line) == self.width
            && !self.is_stray(line)
            && (self.alphabet.accepts(line, self.layout) || has_one_slip)
    }

    /// A `#` is a cell too, so it takes words or two slips to make it a comment. Sokoban has `; 7`.
    fn is_comment(&self, line: &str) -> bool {
        let is_packed = self.layout == Layout::Packed;
        match line.split_at_checked(1) {
            Some(("#", rest)) if self.is_numeric && self.slips(line) > 1 => {
                !(is_packed && rest.contains('#'))
                    && (rest.starts_with(' ') || self.len(line) != self.width)
            }
            Some(("#", rest)) if rest.starts_with(' ') && !rest.ends_with('#') => {
                self.has_word(rest) && (is_packed || self.familiar(line) < 2 || rest.contains(':'))
            }
            Some((";", rest)) => rest.starts_with(' ') && !rest.contains([';', '#']),
            _ => false,
        }
    }

    /// A title has a word, and does not begin as a row does. A rule may underline it.
    fn is_title(&self, line: &str) -> bool {
        let mut cells = self.layout.cells(line).filter(|cell| !cell.is_empty());
        let (first, len) = (cells.clone().next().unwrap_or_default(), self.len(line));
        if !self.has_word(line) {
            let is_rule = line.trim().chars().all(|c| c == '-' || c == '=');
            is_rule && len > 2 && !self.roles.is_empty() && self.slips(line) > 1
        } else if self.layout != Layout::Packed {
            !self.is_familiar(first)
                && 2 * self.familiar(line) <= self.width
                && (len != self.width || cells.all_unique())
        } else if len.abs_diff(self.width) > 1 {
            !line.trim_start().starts_with(['.', '#', '0'])
        } else {
            // As long as a row, it may be one in other symbols: `rnbqkbnr`, `Kab..#`.
            let word = line.trim().split(' ').next().unwrap_or_default();
            !word.contains(['.', '#', '@']) && is_prose(line) && self.familiar(line) < len
        }
    }

    /// A header names or counts the columns: `x,y`, `0,1,2,3`, `,A,B,C` or `V1 V2 V3`.
    fn header(&self, line: &str) -> Option<Role> {
        // It may have spaces where the rows have commas or tabs.
        let layout =
            if self.len(line) == 1 && self.width > 1 { Layout::Spaced } else { self.layout };
        let (cells, len) = (layout.cells(line), layout.cells(line).count());
        let is_name = |cell: &str| cell.starts_with(char::is_alphabetic) && !self.is_familiar(cell);
        let are_labels = |skip| {
            let labels = cells.clone().skip(skip);
            // `no,yes,no` is a row, and `x,y,x,y` is none.
            let are_distinct = labels.clone().filter(|label| axis(label).is_none()).all_unique();
            counts(labels.clone()) || labels.clone().all(is_name) && are_distinct
        };
        let has_corner =
            match self.width.checked_sub(len).filter(|_| self.layout != Layout::Packed)? {
                0 => len > 1 && is_among(cells.clone().next()?, &CORNERS) && are_labels(1),
                1 if counts(cells.clone()) => line.starts_with(' ') || self.familiar(line) < len,
                1 => len > 2 && are_labels(0),
                _ => return None,
            };
        let mut index = self.first_column(&self.rows()[1..]);
        let is_label = |label: &str| !label.is_empty() && !self.alphabet.knows(label);
        if has_corner
            && (counts(index.clone()) || index.clone().all(is_label) && index.all_unique())
        {
            return Some(Role::Corner);
        }
        (len == self.width && are_labels(0) && self.is_telling(cells)).then_some(Role::Header)
    }

    /// Whether labels are unlikely to be cells that count by chance, as `0,1` and `1,2,3` often do.
    fn is_telling<'t>(&self, mut labels: impl Iterator<Item = &'t str> + Clone) -> bool {
        let (len, is_from_0) = (labels.clone().count(), labels.clone().next() == Some("0"));
        len > 3
            || is_from_0 && len > 1 + usize::from(self.is_numeric)
            || labels.any(|label| !self.alphabet.knows(label))
    }

    /// Whether a line is too far from a row to be one with a slip.
    fn is_stray(&self, line: &str) -> bool {
        let filled = self.layout.cells(line).filter(|cell| !cell.trim().is_empty()).count();
        match numbers(line) {
            Some(numbers)
                if self.layout == Layout::Packed && numbers.len() > 1 && !line.contains('x') =>
            {
                true
            }
            Some(_)
                if !self.is_numeric
                    && !self.layout.cells(line).all(|it| self.alphabet.knows(it)) =>
            {
                true
            }
            _ if self.len(line) == self.width || self.slips(line) < 2 => false,
            numbers => numbers.is_some() || 2 * self.familiar(line) < filled,
        }
    }

    /// The last line of a heading that has some. A size in it may show that coordinates and labels follow.
    fn end(&self) -> u32 {
        let top = self.roles.len();
        let by_size = (0..top).find_map(|at| Some(at + self.top_by_size(&self.lines[at..])?));
        let is_heading = |line: &Line| {
            numbers(line.text).is_some_and(|it| it.len() % 2 == 0)
                || counts(self.layout.cells(line.text))
        };
        let by_size =
            by_size.filter(|&end| end > top && self.lines[top..end].iter().all(is_heading));
        self.lines[by_size.unwrap_or(top) - 1].number
    }

    /// Whether some lines begin with a size and two ends, which may look just like rows.
    fn is_contest(&self, lines: &'a [Line<'a>]) -> bool {
        let is_pairs = numbers(lines[0].text)
            .is_some_and(|it| [2, 6].contains(&it.len()) && it[0].max(it[1]) > 1);
        is_pairs && self.top_by_size(lines).is_some_and(|top| top < 5)
    }

    /// How many lines stand above the rows, if the first two numbers of all are their size.
    fn top_by_size(&self, lines: &'a [Line<'a>]) -> Option<usize> {
        let size = numbers(lines[0].text)?.into_iter().take(2).collect_vec();
        let top = |cols| {
            (1..lines.len().min(MAX_LINES)).find(|top| is_size(&size, [1, lines.len() - top, cols]))
        };
        top(self.width).or_else(|| {
            top(self.width.saturating_sub(1)).filter(|&at| counts(self.first_column(&lines[at..])))
        })
    }

    fn size(&self) -> Option<usize> {
        self.roles.iter().position(|&role| role == Role::Size)
    }

    fn first_column(&self, rows: &'a [Line<'a>]) -> impl Iterator<Item = &'a str> + Clone {
        rows.iter().map(|row| self.layout.fields(row.text).next().unwrap_or_default())
    }

    /// Whether a line has a word that no slip of one key would make out of cells.
    fn has_word(&self, line: &str) -> bool {
        let is_strange =
            |it: &&str| it.starts_with(char::is_alphabetic) && !self.alphabet.knows(it);
        let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !is_value(word));
        words
            .any(|word| !symbols(word).filter(is_strange).all_equal() && !self.alphabet.knows(word))
    }

    fn len(&self, line: &str) -> usize {
        self.layout.cells(line).count()
    }

    /// Whether a cell is known, is missing from a row, or is like those of the last rows.
    fn is_familiar(&self, cell: &str) -> bool {
        self.alphabet.knows(cell) || is_missing(cell) || self.seen.contains(kind(cell))
    }

    fn familiar(&self, line: &str) -> usize {
        self.layout.cells(line).filter(|cell| self.is_familiar(cell)).count()
    }

    /// How many cells must be changed, added or removed to make a line a row of familiar ones.
    fn slips(&self, line: &str) -> usize {
        self.len(line).max(self.width) - self.familiar(line).min(self.width)
    }
}

fn name(role: Role) -> &'static str {
    match role {
        Role::Aside => "text",
        Role::Stray => "heading",
        Role::Comment => "comment",
        Role::Title => "title",
        Role::Size => "size",
        Role::Header | Role::Corner => "header",
    }
}

/// Small letters are all of one kind, and so are capitals, and numbers.
fn kind(cell: &str) -> &str {
    match Symbol::of(cell) {
        Symbol::Char(c) if c.is_lowercase() => "a",
        Symbol::Char(c) if c.is_uppercase() => "A",
        symbol => symbol.value().map_or(cell, |_| "0"),
    }
}
