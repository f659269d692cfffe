//! The commands and their options. The comments here are the text of `--help`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use gridleap::read::Format;
use gridleap::{HexLayout, Wrap};

use crate::cell::Written;
use crate::costs::Legend;
use crate::footprint::Footprint;
use crate::size::Size;
use crate::total::Total;

const EXAMPLES: &str = "\
Examples:
  gridleap path --size 8x8 --from a1 --to h8
  gridleap distance board.txt --from 2,0 --to 2,2
  gridleap path maze.txt --piece wazir --draw route.svg
  gridleap distance --size inf --piece zebra --from 0,0 --to -41,1000000
  echo '[[0,0,0],[0,0,0],[0,0,0]]' | gridleap field --from 0,0

A CELL is ROW,COL counted from 0 at the top left, LAYER,ROW,COL, a chess square, or a character
that marks cells in the file.

Exit codes: 0 answered (-1 is an answer), 2 bad arguments or input, 3 the budget ran out.";

/// Shortest routes of any piece on any board
#[derive(Debug, Parser)]
#[command(name = "gridleap", bin_name = "gridleap", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colour; `auto` follows NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    #[arg(overrides_with = "color")]
    color: ColorChoice,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// The fewest moves or the least cost from a start to a goal, or -1
    #[command(after_help = "Examples:
  gridleap distance board.txt --from 2,0 --to 2,2
  gridleap distance tolls.csv --piece wazir --costs numbers --from 0,0 --to 9,9
  gridleap distance city.map --piece octile --move-cost length --queries city.map.scen")]
    Distance(Distance),
    /// A shortest route, drawn on the board where it fits
    #[command(after_help = "Examples:
  gridleap path --size 8x8 --from a1 --to h8 --draw route.svg
  gridleap path maze.txt --piece wazir --all --limit 10")]
    Path(Path),
    /// The distance of every cell from the starts, or to the goals
    #[command(after_help = "Examples:
  gridleap field --size 8x8 --from a1
  gridleap field board.txt --piece shogi-knight --to 0,4 --draw field.png")]
    Field(Pair),
    /// How many cells lie at each distance
    #[command(after_help = "Example:
  gridleap layers --size inf --from 0,0 --max-moves 10")]
    Layers(Layers),
    /// The number of shortest routes
    #[command(after_help = "Example:
  gridleap count --size 100x100 --from 0,0 --to 99,99")]
    Count(Pair),
    /// The number of walks of exactly K moves, which may visit a cell many times
    #[command(after_help = "Examples:
  gridleap walks --size 8x8 --from a1 --to h8 --length 20
  gridleap walks --board '...\\n...\\n...\\n#.#' --from . --length 3130 --modulo 1000000007

Here --budget limits additions, by default to 5 * 10^10. A length that needs more is refused before
any counting.")]
    Walks(Walks),
    /// The groups of mutually reachable cells: their number, then their sizes
    #[command(after_help = "Example:
  gridleap regions --size 8x8 --piece alfil --labels")]
    Regions(Regions),
    /// The most moves that any route needs, and a pair of cells that needs them
    #[command(after_help = "Example:
  gridleap diameter --size 8 --json")]
    Diameter(Question),
    /// The board as it was read
    #[command(after_help = "Example:
  gridleap show level.txt --blocked '~#' --from K")]
    Show(Show),
    /// The catalogue of pieces, or one piece's moves
    #[command(after_help = "Examples:
  gridleap pieces xiangqi-horse
  gridleap pieces knight --hex axial")]
    Pieces(Pieces),
    /// A completion script for a shell
    #[command(after_help = "Example:
  source <(gridleap completions bash)")]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// What every search takes.
#[derive(Debug, Args)]
pub struct Question {
    #[command(flatten)]
    pub board: BoardArgs,
    /// A name from `gridleap pieces`, or Betza notation [default: knight]
    #[arg(long, value_name = "NAME|BETZA", help_heading = "Piece")]
    pub piece: Option<String>,
    /// A leaper by its exact offsets, in order of preference; axial r,q on a hex board
    #[arg(long, value_name = "\"R,C ...\"", help_heading = "Piece", allow_hyphen_values = true)]
    #[arg(conflicts_with = "piece")]
    pub moves: Option<String>,
    /// The piece covers RxC cells, and is named by its top left one
    #[arg(long, value_name = "RxC", help_heading = "Piece", allow_hyphen_values = true)]
    pub footprint: Option<Footprint>,
    /// Give up after N cells, with exit code 3 [default: ten million on a sparse or endless board]
    #[arg(long, value_name = "N", help_heading = "Limits", allow_negative_numbers = true)]
    pub budget: Option<u64>,
    /// Print JSON
    #[arg(long, help_heading = "Output")]
    pub json: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Board")]
pub struct BoardArgs {
    /// The board's file; `-` or none reads piped input, and `-` lets you paste it
    #[arg(help_heading = None)]
    pub file: Option<PathBuf>,
    /// The board itself, in any text format; \n ends a line
    #[arg(long = "board", value_name = "TEXT", allow_hyphen_values = true, value_parser = symbols)]
    #[arg(conflicts_with = "file")]
    pub text: Option<String>,
    /// An empty board: RxC, N for NxN, LxRxC, or inf
    #[arg(long, conflicts_with_all = ["file", "text", "blocked", "open", "costs", "format", "skip_lines", "threshold"])]
    pub size: Option<Size>,
    /// One more obstacle; repeatable
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    pub block: Vec<Written>,
    /// More obstacles, one cell a line; repeatable
    #[arg(long, value_name = "FILE")]
    pub block_file: Vec<PathBuf>,
    /// Glue the edges
    #[arg(long, value_name = "HOW", ignore_case = true, conflicts_with = "layered")]
    pub wrap: Option<WrapName>,
    #[command(flatten)]
    pub cells: CellShape,
    /// The symbols that block, as in '~T' or 37,38, or an image's colours; # still blocks
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = symbols)]
    pub blocked: Option<String>,
    /// The symbols or colours that are open; without --blocked, all others block
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = symbols)]
    pub open: Option<String>,
    /// In an image, pixels darker than N (of 255) block, whatever their colours
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub threshold: Option<u8>,
    /// What it costs to land on a cell: `numbers` for its own number, or as in "~=3 f=1.5"
    #[arg(long, value_name = "numbers|\"SYMBOL=COST ...\"", allow_hyphen_values = true)]
    #[arg(help_heading = "Costs")]
    pub costs: Option<Legend>,
    /// The file's format, in place of a guess: list, table, packed, maze, map, fen or png
    #[arg(long)]
    pub format: Option<Format>,
    /// The board begins after N lines; 0 says that a doubtful first line is a row
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub skip_lines: Option<usize>,
    /// Read and print cells column first
    #[arg(long, help_heading = "Cells")]
    pub xy: bool,
    /// Read and print cells counted from 1
    #[arg(long, help_heading = "Cells")]
    pub one_based: bool,
    /// Save a picture, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE", help_heading = "Output", value_parser = picture_path())]
    pub draw: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct CellShape {
    /// Hexagonal cells, in this layout
    #[arg(long, value_name = "LAYOUT", ignore_case = true, conflicts_with = "layered")]
    pub hex: Option<LayoutName>,
    /// Three dimensions; in a file, blank lines separate the layers
    #[arg(long = "3d")]
    pub layered: bool,
}

#[derive(Debug, Args)]
pub struct Starts {
    /// The start: ROW,COL, a square or a mark; repeatable [default: the file's source, or S]
    #[arg(long, value_name = "CELL", help_heading = "Cells", allow_hyphen_values = true)]
    pub from: Vec<Written>,
}

#[derive(Debug, Args)]
pub struct Goals {
    /// The goal; of several, the nearest counts [default: the file's destination, or E]
    #[arg(long, value_name = "CELL", help_heading = "Cells", allow_hyphen_values = true)]
    pub to: Vec<Written>,
}

/// A search that spreads from some cells.
#[derive(Debug, Args)]
pub struct Flood {
    #[command(flatten)]
    pub question: Question,
    #[command(flatten)]
    pub starts: Starts,
    /// Count only routes of at most K moves
    #[arg(long, value_name = "K", help_heading = "Limits", allow_negative_numbers = true)]
    pub max_moves: Option<u64>,
}

/// A search with starts and goals.
#[derive(Debug, Args)]
pub struct Pair {
    #[command(flatten)]
    pub flood: Flood,
    #[command(flatten)]
    pub goals: Goals,
    /// Let a move land on a goal that is an obstacle
    #[arg(long, help_heading = "Cells")]
    pub occupied_goal: bool,
    /// A move costs its length, times its cell's cost if it has one
    #[arg(long, value_name = "HOW", ignore_case = true, help_heading = "Costs")]
    pub move_cost: Option<MoveCost>,
    /// Count only routes that cost at most C
    #[arg(long, value_name = "C", help_heading = "Costs", allow_negative_numbers = true)]
    pub max_cost: Option<Total>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum MoveCost {
    Length,
}

#[derive(Debug, Args)]
pub struct Distance {
    /// Answer a pair a line (four numbers, or two cells), or a Moving AI .scen
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "draw"])]
    pub queries: Option<PathBuf>,
    #[command(flatten)]
    pub pair: Pair,
}

#[derive(Debug, Args)]
pub struct Path {
    /// List every shortest route, one a line
    #[arg(long, conflicts_with = "draw")]
    pub all: bool,
    /// With --all, stop after N routes
    #[arg(long, value_name = "N", requires = "all", allow_negative_numbers = true)]
    pub limit: Option<usize>,
    #[command(flatten)]
    pub pair: Pair,
}

#[derive(Debug, Args)]
pub struct Layers {
    /// List each layer's cells too
    #[arg(long)]
    pub cells: bool,
    #[command(flatten)]
    pub flood: Flood,
}

#[derive(Debug, Args)]
pub struct Walks {
    /// The number of moves in a walk
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub length: u64,
    /// Print the remainder of the number divided by P, which is much faster for long walks
    #[arg(long, value_name = "P", allow_negative_numbers = true, value_parser = modulus)]
    pub modulo: Option<NonZeroU64>,
    #[command(flatten)]
    pub question: Question,
    #[command(flatten)]
    pub starts: Starts,
    /// Count only the walks that end here; repeatable [default: anywhere]
    #[arg(long, value_name = "CELL", help_heading = "Cells", allow_hyphen_values = true)]
    pub to: Vec<Written>,
}

#[derive(Debug, Args)]
pub struct Regions {
    /// Print each cell's group as a matrix, the largest being 0
    #[arg(long)]
    pub labels: bool,
    #[command(flatten)]
    pub question: Question,
}

#[derive(Debug, Args)]
pub struct Show {
    #[command(flatten)]
    pub board: BoardArgs,
    #[command(flatten)]
    pub starts: Starts,
    #[command(flatten)]
    pub goals: Goals,
}

#[derive(Debug, Args)]
pub struct Pieces {
    /// A name, or Betza notation
    pub piece: Option<String>,
    /// A leaper by its exact offsets
    #[arg(long, value_name = "\"R,C ...\"", allow_hyphen_values = true, conflicts_with = "piece")]
    pub moves: Option<String>,
    #[command(flatten)]
    pub cells: CellShape,
    /// Read and print offsets column first
    #[arg(long)]
    pub xy: bool,
    /// Save the diagram, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE", value_parser = picture_path())]
    pub draw: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum WrapName {
    Cylinder,
    Torus,
    #[value(alias = "moebius")]
    Mobius,
    Klein,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum LayoutName {
    OddR,
    EvenR,
    OddQ,
    EvenQ,
    Axial,
}

impl From<WrapName> for Wrap {
    fn from(name: WrapName) -> Self {
        match name {
            WrapName::Cylinder => Self::Cylinder,
            WrapName::Torus => Self::Torus,
            WrapName::Mobius => Self::Mobius,
            WrapName::Klein => Self::Klein,
        }
    }
}

impl From<LayoutName> for HexLayout {
    fn from(name: LayoutName) -> Self {
        match name {
            LayoutName::OddR => Self::OddR,
            LayoutName::EvenR => Self::EvenR,
            LayoutName::OddQ => Self::OddQ,
            LayoutName::EvenQ => Self::EvenQ,
            LayoutName::Axial => Self::Axial,
        }
    }
}

/// Symbols and boards may begin with a minus, but the next option is not to be taken for them.
fn symbols(text: &str) -> Result<String, &'static str> {
    match text.strip_prefix("--") {
        Some(rest) if rest.starts_with(char::is_alphanumeric) && !rest.contains(['\n', '\\']) => {
            Err("that is an option; give the symbols first, as in '#~'")
        }
        _ => Ok(text.into()),
    }
}

fn modulus(text: &str) -> Result<NonZeroU64, &'static str> {
    text.parse().map_err(|_| "write a whole number from 1 to 2^64 - 1 in digits, as in 1000000007")
}

/// A wrong name is refused before any long search.
fn picture_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_known = extension == "svg" || extension == "png";
        if is_known { Ok(path) } else { Err("the name must end in .svg or .png") }
    })
}
