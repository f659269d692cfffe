//! Any board, in any format and with any legend, is read as that board or refused; and the options
//! that a refusal names lead to that board.

use fastrand::Rng;
use gridleap::read::parts::{Diagnosis, Fix};
use gridleap::read::{BoardFile, Format, Reader};
use itertools::Itertools;

use crate::drawing;
use crate::writings::{self, Legend, Writing};

/// Advice that takes more readings than this goes round in circles.
const STEPS: usize = 4;

/// What becomes of a file, from the best down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// It gives the writer's board, at once or by the advice in a refusal.
    Right,
    /// It gives another board, of which the text is a writing too, cell for cell.
    Twin,
    /// It is refused, with no option to try.
    Refused,
    Wrong,
}

/// `GRIDLEAP_FILES=1000000` tries more.
#[test]
fn every_legend_and_every_fix_gives_the_board() {
    let files = std::env::var("GRIDLEAP_FILES").map_or(20_000, |count| count.parse().unwrap());
    let (rng, mut counts) = (&mut Rng::with_seed(7), [0usize; 4]);
    for _ in 0..files {
        let writing = writings::random(rng);
        for options in [&[][..], &[Fix::Symbols]] {
            let outcome = outcome(options, &writing, STEPS);
            assert_ne!(outcome, Outcome::Wrong, "{writing:?} with {options:?}");
            counts[outcome as usize] += 1;
        }
    }
    // Refusing everything would pass the check above.
    println!("right, twin, refused and wrong: {counts:?}");
    assert!(counts[Outcome::Right as usize] > 2 * files * 85 / 100);
}

/// Reads a file, and follows the advice that suits the writer best, for at most so many `steps`.
fn outcome(options: &[Fix], writing: &Writing, steps: usize) -> Outcome {
    let Some(steps) = steps.checked_sub(1) else { return Outcome::Wrong };
    let follow = |fix| outcome(&[options, &[fix]].concat(), writing, steps);
    let error = match reader(options, writing).read(writing.text.as_bytes()) {
        Ok(file) if drawing(&file) == writing.board => return Outcome::Right,
        Ok(file) if is_twin(&file, writing, options) => return Outcome::Twin,
        Ok(_) => return Outcome::Wrong,
        Err(error) => error,
    };
    if let Some(text) =
        writing.without_index.clone().filter(|_| error.message().contains("be an index"))
    {
        return outcome(options, &Writing { text, without_index: None, ..writing.clone() }, STEPS);
    }
    let heading = writing.heading_lines;
    match error.hint() {
        // The writer knows where the heading ends, and takes no advice to skip a row.
        Some(Fix::HeadingOrRow(first, _)) if first > heading => follow(Fix::SkipLines(first - 1)),
        Some(Fix::HeadingOrRow(_, last)) if last <= heading => follow(Fix::SkipLines(last)),
        Some(fix @ Fix::SkipLines(lines)) if lines <= heading => follow(fix),
        Some(Fix::TableOr(other)) => {
            follow(Fix::Format(Format::Table)).min(follow(Fix::Format(other)))
        }
        Some(fix @ Fix::Format(_)) => follow(fix),
        Some(Fix::Symbols | Fix::SymbolsOrCosts) if !options.contains(&Fix::Symbols) => {
            follow(Fix::Symbols)
        }
        _ => Outcome::Refused,
    }
}

/// A reader with some options. Its symbols are those that the writer would list.
fn reader(options: &[Fix], writing: &Writing) -> Reader {
    let format = writing.is_column.then_some(&Fix::Format(Format::Table));
    format.into_iter().chain(options).fold(Reader::new(), |reader, fix| match *fix {
        Fix::SkipLines(lines) => reader.skip_lines(lines as usize),
        Fix::Format(format) => reader.format(format),
        _ if writing.lists_open => reader.open(&writing.list),
        _ => reader.blocked(&writing.list),
    })
}

/// Whether the text, below some of its heading, spells the file's board.
fn is_twin(file: &BoardFile, writing: &Writing, options: &[Fix]) -> bool {
    let Writing { text, board, legend, .. } = writing;
    let mut lines = text.split('\n').filter(|line| !line.starts_with("|---|")).collect_vec();
    let (found, top) = (drawing(file), lines.len().saturating_sub(board.split('/').count()));
    // Markdown's rule may be `| - | - |`, which is a row too.
    if file.notes().iter().any(|note| note.message().contains("the rule")) && !text.contains("---")
    {
        lines.retain(|line| !line.chars().all(|c| "| -".contains(c)));
    }
    let is_same = |twin: &String| {
        twin.len() == found.len()
            && twin.chars().zip(found.chars()).all(|(a, b)| a == b || a == '*' && b != '/')
    };
    // To the usual legend, cells such as `3,2,1` are the labels of a board of zeros and ones.
    let may_be_labels = legend.concat().contains(&"2") && !options.contains(&Fix::Symbols);
    let without = |(down, across)| board.split('/').skip(down).map(|row| &row[across..]).join("/");
    // The spaces along an unbroken wall are a margin.
    let has_margin = file.notes().iter().any(|note| note.message().contains("outside the walls"));
    has_margin
        && board
            .split('/')
            .filter(|row| row.contains('#'))
            .zip(found.split('/'))
            .all(|(row, part)| row.contains(part))
        || (0..=top).any(|top| twins(&lines[top..], *legend).iter().any(is_same))
        || may_be_labels && [(0, 1), (1, 0), (1, 1)].map(without).contains(&found)
}

/// The boards that some lines spell cell for cell: as a maze, as indented rows and as a table. So
/// a maze cannot show an open edge that an editor has trimmed away, nor can the labels `0,1` or a
/// lone `A` show that they are no cells. A `*` is one of those, whose meaning hangs on the options.
fn twins(lines: &[&str], legend: Legend) -> [String; 3] {
    let lines = lines.iter().filter(|line| !line.trim().is_empty());
    let cell = |symbol: &str| match legend.iter().position(|side| side.contains(&symbol)) {
        Some(side) => [".", "#"][side],
        None if ["0", "1", " ", "A"].contains(&symbol) => "*",
        None => "?",
    };
    let packed = |line: &str| line.matches(|_| true).map(cell).join("");
    let fields = |line: &str| {
        line.split([',', ';', '\t', '|', ' ', '[', ']', '"'])
            .filter(|it| !it.is_empty())
            .map(cell)
            .join("")
    };
    let width = lines.clone().map(|line| line.chars().count()).max().unwrap_or(0);
    // With no other floor, spaces are neither indentation nor separators.
    let with_floor = lines.clone().filter(|_| legend[0] != [" "]);
    [
        lines.map(|line| packed(&format!("{line:width$}"))).join("/"),
        with_floor.clone().map(|line| packed(line.trim())).join("/"),
        with_floor.map(|line| fields(line)).join("/"),
    ]
}
