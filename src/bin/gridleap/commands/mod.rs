//! From a command to the one type of board that serves it.

mod diameter;
mod floods;
mod job;
mod pieces;
mod priced;
mod queries;
mod routes;
mod show;
mod walks;

use std::io::Write;
use std::num::NonZeroU64;

use clap::CommandFactory;
use gridleap::{Grid, Grid3, Hex, Piece, Search, Wrapped};

use self::job::{Job, Playable};
use self::queries::{Batch, Opened};
use crate::args::{self, BoardArgs, Cli, Command, Flood, Pair, Question};
use crate::failure::{Failure, Result, refuse};
use crate::footprint::{Erode, Footprint};
use crate::output::{self, Output};
use crate::setting::{Setting, Wanted};
use crate::{piece, progress, threads};

/// An empty board of more cells takes a while to fill, so its obstacles alone are tried first.
const LARGE: u64 = 1 << 26;
/// That trial may visit one cell in so many, which takes about as long as filling the board.
const TRIAL_SHARE: u64 = 2048;
/// It may visit so many cells for a pair, however many pairs there are.
const LEAST_TRIAL: u64 = 1 << 12;

/// What is asked about a board.
#[derive(Clone, Copy)]
enum Ask {
    Distance,
    Path,
    AllPaths { limit: Option<usize> },
    Count,
    Walks { length: u64, modulo: Option<NonZeroU64> },
    Field,
    Layers { with_cells: bool },
    Regions { with_labels: bool },
    Diameter,
    Show,
}

/// Where the results of a search go.
enum Sink<'a, 'b> {
    Output(&'a mut Output),
    /// To the lines of `--queries` that open just these marks.
    Batch(&'a mut Batch<'b>, Opened),
}

/// A command about a board, in one shape for them all.
#[derive(Clone, Copy)]
struct Request<'a> {
    ask: Ask,
    board: &'a BoardArgs,
    wanted: Wanted<'a>,
    question: Option<&'a Question>,
    pair: Option<&'a Pair>,
    max_moves: Option<u64>,
    /// The budget of a trial on a sparse sheet.
    trial: Option<u64>,
}

pub fn run(command: &Command, out: &mut Output) -> Result<()> {
    let request = match command {
        Command::Distance(args::Distance { queries: Some(file), pair }) => {
            let wanted = Wanted { queries: Some(file), ..Wanted::default() };
            Request { wanted, ..Request::pair(Ask::Distance, pair) }
        }
        Command::Distance(args) => Request::pair(Ask::Distance, &args.pair),
        Command::Path(args) if args.all => {
            Request::pair(Ask::AllPaths { limit: args.limit }, &args.pair)
        }
        Command::Path(args) => Request::pair(Ask::Path, &args.pair),
        Command::Count(pair) => Request::pair(Ask::Count, pair),
        Command::Walks(args::Walks { length, modulo, question, starts, to }) => {
            if question.board.draw.is_some() {
                refuse!(
                    "`walks` has no picture; leave out --draw, or use `show` to draw the board"
                );
            }
            let to = (!to.is_empty()).then_some(&to[..]);
            let wanted = Wanted { from: Some(&starts.from), to, ..Wanted::default() };
            let ask = Ask::Walks { length: *length, modulo: *modulo };
            Request { wanted, ..Request::new(ask, question) }
        }
        Command::Field(pair) if pair.goals.to.is_empty() => {
            if pair.occupied_goal {
                refuse!(
                    "a field --from starts has no goal; use --to, or leave out --occupied-goal"
                );
            }
            Request { pair: Some(pair), ..Request::flood(Ask::Field, &pair.flood) }
        }
        Command::Field(pair) if pair.flood.starts.from.is_empty() => {
            let wanted = Wanted { to: Some(&pair.goals.to), ..Wanted::default() };
            Request { wanted, ..Request::pair(Ask::Field, pair) }
        }
        Command::Field(_) => {
            refuse!("a field is either --from starts or --to goals; leave one out")
        }
        Command::Layers(args) => {
            Request::flood(Ask::Layers { with_cells: args.cells }, &args.flood)
        }
        Command::Regions(args) => {
            Request::new(Ask::Regions { with_labels: args.labels }, &args.question)
        }
        Command::Diameter(question) => Request::new(Ask::Diameter, question),
        Command::Show(args::Show { board, starts, goals }) => {
            let wanted =
                Wanted { from: Some(&starts.from), to: Some(&goals.to), ..Wanted::default() };
            Request {
                ask: Ask::Show,
                board,
                wanted,
                question: None,
                pair: None,
                max_moves: None,
                trial: None,
            }
        }
        Command::Pieces(args) => return pieces::run(args, out),
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "gridleap", &mut script);
            return Ok(out.write_all(&script)?);
        }
    };
    request.run(out)
}

impl<'a> Request<'a> {
    fn new(ask: Ask, question: &'a Question) -> Self {
        let wanted = Wanted::default();
        let (board, question) = (&question.board, Some(question));
        Self { ask, board, wanted, question, pair: None, max_moves: None, trial: None }
    }

    fn flood(ask: Ask, flood: &'a Flood) -> Self {
        let wanted = Wanted { from: Some(&flood.starts.from), ..Wanted::default() };
        Self { wanted, max_moves: flood.max_moves, ..Self::new(ask, &flood.question) }
    }

    fn pair(ask: Ask, pair: &'a Pair) -> Self {
        let mut request = Self::flood(ask, &pair.flood);
        request.wanted.to = Some(&pair.goals.to);
        Self { pair: Some(pair), ..request }
    }

    fn run(&self, out: &mut Output) -> Result<()> {
        let (name, moves) =
            self.question.map_or((None, None), |it| (it.piece.as_deref(), it.moves.as_deref()));
        self.check_footprint()?;
        let piece = piece::choose(name, moves, self.board.is_layered(), self.board.xy)?;
        let counts_moves =
            matches!(self.ask, Ask::Layers { .. } | Ask::Walks { .. } | Ask::Diameter);
        if counts_moves && self.board.costs.is_some() {
            refuse!(
                "`layers`, `walks` and `diameter` count moves, and take no --costs; use `field` for \
                 costs, or name the obstacles with --blocked"
            );
        }
        if let Some(Pair { max_cost: Some(_), move_cost: None, .. }) = self.pair
            && self.board.costs.is_none()
        {
            refuse!("--max-cost needs --costs or --move-cost; to limit moves, use --max-moves K");
        }
        let (setting, grid) = Setting::new(self.board, Wanted { counts_moves, ..self.wanted })?;
        self.check_ends(&setting)?;
        setting.note_blocked_starts(grid.as_ref());
        let is_parallel = setting.queries.is_some() || matches!(self.ask, Ask::Diameter);
        let _pool = is_parallel.then(threads::start);
        let Some(list) = &setting.queries else {
            return self.run_on(grid, &setting, &piece, &mut Sink::Output(out));
        };
        let mut batch = Batch::new(&setting, list)?;
        for marks in batch.other_boards() {
            let grid = grid.as_ref().map(|grid| setting.with_open(grid, &marks)).transpose()?;
            self.run_on(grid, &setting, &piece, &mut Sink::Batch(&mut batch, marks))?;
        }
        self.run_on(grid, &setting, &piece, &mut Sink::Batch(&mut batch, Opened::default()))?;
        let has_lengths = self.pair.is_some_and(|pair| pair.move_cost.is_some());
        let json = self.question.is_some_and(|it| it.json);
        batch.write(&piece, has_lengths || setting.tolls().is_some(), json, out)
    }

    /// Searches a file's grid, or else the board of `--size`, held in whichever way serves.
    fn run_on(
        &self,
        grid: Option<Grid>,
        setting: &Setting<'_>,
        piece: &Piece,
        out: &mut Sink<'_, '_>,
    ) -> Result<()> {
        if let Some(grid) = grid {
            return self.shape::<_, true>(grid, setting, piece, out);
        }
        let covers_board = matches!(self.ask, Ask::Field | Ask::Regions { .. } | Ask::Diameter);
        if let Some(cells) = setting.notation.size.count().filter(|&it| it <= Grid::MAX_CELLS) {
            // The limit on additions keeps walks to a small part of so large a board.
            if cells > LARGE && matches!(self.ask, Ask::Walks { .. }) {
                return self.shape::<_, false>(setting.sparse()?, setting, piece, out);
            }
            // A sparse sheet is drawn only in part.
            let is_drawn = self.board.draw.is_some() || matches!(self.ask, Ask::Show);
            if cells > LARGE && !covers_board && !is_drawn {
                let pairs = setting.queries.as_ref().map_or(1, |list| list.entries().len() / 2);
                let budget = (cells / TRIAL_SHARE / pairs.max(1) as u64).max(LEAST_TRIAL);
                // Every command searches before it prints, so a failed trial has printed nothing.
                let trial = Self { trial: Some(budget), ..*self };
                match trial.shape::<_, false>(setting.sparse()?, setting, piece, out) {
                    Err(Failure::BudgetSpent(_) | Failure::Unserved(_)) => {}
                    done => return done,
                }
            }
            match setting.grid() {
                Some(grid) => return self.shape::<_, true>(grid, setting, piece, out),
                None => output::note("the board does not fit in memory, so it is held sparsely"),
            }
        }
        if covers_board {
            refuse!(
                "`field`, `regions` and `diameter` cover every cell, so they cannot serve an endless \
                 board, or a sparse one (past 2^32 cells); use a smaller --size, or `layers --max-moves K`"
            );
        }
        self.shape::<_, false>(setting.sparse()?, setting, piece, out)
    }

    fn footprint(&self) -> Option<Footprint> {
        self.question?.footprint
    }

    fn check_footprint(&self) -> Result<()> {
        if self.footprint().is_none() {
            return Ok(());
        }
        if self.board.is_layered() || self.board.cells.hex.is_some() {
            refuse!(
                "--footprint is a rectangle of squares, so it fits neither a hex board nor a 3D one; \
                 leave it out, or use a flat board of squares"
            );
        } else if self.pair.is_some_and(|pair| pair.occupied_goal) {
            refuse!(
                "--occupied-goal would let a unit with a --footprint land on walls or over the edge; \
                 leave it out, and give the cells next to the target with --to"
            );
        }
        Ok(())
    }

    /// The board as a unit with a footprint sees it, if there is one.
    fn eroded<B: Erode>(&self, board: &B) -> Result<Option<B>> {
        let erode = |footprint| progress::spin("fitting the unit", || board.erode(footprint));
        self.footprint()
            .map(erode)
            .transpose()
            .map_err(|error| Failure::from(error).at("--footprint"))
    }

    fn check_ends(&self, setting: &Setting<'_>) -> Result<()> {
        if matches!(self.ask, Ask::Show) {
            return Ok(());
        }
        if self.wanted.from.is_some() && setting.starts.is_empty() {
            refuse!("there is no start; add --from CELL, or mark one with S in a file");
        } else if self.wanted.to.is_some() && setting.goals.is_empty() {
            refuse!("there is no goal; add --to CELL, or mark one with E in a file");
        }
        Ok(())
    }

    /// Only a grid can have tolls, so their searches are compiled only if it `IS_GRID`.
    fn shape<S: gridleap::Sheet + Erode + Sync, const IS_GRID: bool>(
        &self,
        sheet: S,
        setting: &Setting<'_>,
        piece: &Piece,
        out: &mut Sink<'_, '_>,
    ) -> Result<()>
    where
        Wrapped<S>: Erode,
    {
        macro_rules! answer {
            ($board:expr) => {
                answer!($board, None)
            };
            ($board:expr, $eroded:expr) => {
                self.answer::<_, IS_GRID>(&$board, $eroded, setting, piece, out)
            };
        }
        let size = setting.notation.size;
        let layers = size.sides().filter(|_| size.is_layered()).map(|[layers, ..]| layers);
        match (layers, self.board.cells.hex.map(Into::into), self.board.wrap.map(Into::into)) {
            (Some(layers), ..) => answer!(Grid3::from_sheet(sheet, layers)?),
            (None, Some(hex), Some(wrap)) => answer!(Wrapped::new(Hex::new(sheet, hex), wrap)?),
            (None, Some(hex), None) => answer!(Hex::new(sheet, hex)),
            (None, None, Some(wrap)) => {
                let board = Wrapped::new(sheet, wrap)?;
                answer!(board, self.eroded(&board)?)
            }
            (None, None, None) => answer!(sheet, self.eroded(&sheet)?),
        }
    }

    fn answer<B: Playable, const IS_GRID: bool>(
        &self,
        drawn: &B,
        eroded: Option<B>,
        setting: &Setting<'_>,
        piece: &Piece,
        out: &mut Sink<'_, '_>,
    ) -> Result<()> {
        let board = eroded.as_ref().unwrap_or(drawn);
        gridleap::MoveSet::check(piece, board)?;
        let Self { question, pair, trial, .. } = *self;
        let mut search = Search::new(board, piece.clone());
        search.set_max_moves(self.max_moves);
        search.set_budget(question.and_then(|it| it.budget).into_iter().chain(trial).min());
        search.set_occupied_goal(pair.is_some_and(|it| it.occupied_goal));
        let priced = pair.and_then(|&Pair { move_cost, max_cost, .. }| {
            if IS_GRID && let Some(tolls) = setting.tolls() {
                Some(priced::by_cell(search.clone(), tolls, move_cost.is_some(), max_cost))
            } else {
                move_cost.map(|_| priced::by_length(search.clone(), max_cost))
            }
        });
        let (json, is_trial) = (question.is_some_and(|it| it.json), trial.is_some());
        let mut job = Job { board, drawn, search, priced, setting, pair, json, is_trial };
        job.check_overhang()?;
        let out = match out {
            Sink::Batch(batch, marks) => return job.queries(batch, *marks),
            Sink::Output(out) => out,
        };
        match self.ask {
            Ask::Distance => job.distance(out),
            Ask::Path => job.path(out),
            Ask::AllPaths { limit } => job.all_paths(limit, out),
            Ask::Count => job.count(out),
            Ask::Walks { length, modulo } => job.walks(length, modulo, out),
            Ask::Field => job.field(out),
            Ask::Layers { with_cells } => job.layers(with_cells, out),
            Ask::Regions { with_labels } => job.regions(with_labels, out),
            Ask::Diameter => job.diameter(out),
            Ask::Show => job.show(out),
        }?;
        // Only now, as a trial that fails must have printed nothing.
        out.flush()?;
        job.note_cramped_start();
        Ok(())
    }
}
