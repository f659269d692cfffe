//! From a command to the one type of board that serves it.

mod floods;
mod job;
mod pieces;
mod queries;
mod routes;
mod show;

use std::io::Write;

use clap::CommandFactory;
use gridleap::{Grid3, Hex, Piece, Search, Wrapped};

use self::job::{Job, Playable};
use crate::args::{self, BoardArgs, Cli, Command, Flood, Pair, Question};
use crate::failure::{Result, refuse};
use crate::output::Output;
use crate::piece;
use crate::setting::{Setting, Sheet, Wanted};

/// What is asked about a board.
#[derive(Clone, Copy)]
enum Ask {
    Distance,
    Path,
    AllPaths { limit: Option<usize> },
    Count,
    Field,
    Layers { with_cells: bool },
    Regions { with_labels: bool },
    Show,
}

/// A command about a board, in one shape for them all.
struct Request<'a> {
    ask: Ask,
    board: &'a BoardArgs,
    wanted: Wanted<'a>,
    question: Option<&'a Question>,
    max_moves: Option<u64>,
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
        Command::Field(pair) if pair.goals.to.is_empty() => Request::flood(Ask::Field, &pair.flood),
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
        Command::Show(args::Show { board, starts, goals }) => {
            let wanted = Wanted { from: Some(&starts.from), to: Some(&goals.to), queries: None };
            Request { ask: Ask::Show, board, wanted, question: None, max_moves: None }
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
        Self { ask, board: &question.board, wanted, question: Some(question), max_moves: None }
    }

    fn flood(ask: Ask, flood: &'a Flood) -> Self {
        let wanted = Wanted { from: Some(&flood.starts.from), ..Wanted::default() };
        Self { wanted, max_moves: flood.max_moves, ..Self::new(ask, &flood.question) }
    }

    fn pair(ask: Ask, pair: &'a Pair) -> Self {
        let mut request = Self::flood(ask, &pair.flood);
        request.wanted.to = Some(&pair.goals.to);
        request
    }

    fn run(&self, out: &mut Output) -> Result<()> {
        let (name, moves) =
            self.question.map_or((None, None), |it| (it.piece.as_deref(), it.moves.as_deref()));
        let piece = piece::choose(name, moves, self.board.is_layered(), self.board.xy)?;
        let (setting, sheet) = Setting::new(self.board, self.wanted)?;
        self.check(&setting, &sheet)?;
        match sheet {
            Sheet::Dense(grid) => self.shape(grid, &setting, piece, out),
            Sheet::Sparse(sparse) => self.shape(sparse, &setting, piece, out),
        }
    }

    fn check(&self, setting: &Setting<'_>, sheet: &Sheet) -> Result<()> {
        match (self.ask, sheet) {
            (Ask::Show, _) => return Ok(()),
            (Ask::Field | Ask::Regions { .. }, Sheet::Sparse(_)) => refuse!(
                "`field` and `regions` cover every cell, so they cannot serve an endless board, or a \
                 sparse one (past 2^32 cells); use a smaller --size, or `layers --max-moves K`"
            ),
            _ => {}
        }
        if self.wanted.from.is_some() && setting.starts.is_empty() {
            refuse!("there is no start; add --from CELL, or mark one with S in a file");
        } else if self.wanted.to.is_some() && setting.goals.is_empty() {
            refuse!("there is no goal; add --to CELL, or mark one with E in a file");
        }
        Ok(())
    }

    fn shape<S>(
        &self,
        sheet: S,
        setting: &Setting<'_>,
        piece: Piece,
        out: &mut Output,
    ) -> Result<()>
    where
        S: gridleap::Sheet + Sync,
    {
        let size = setting.notation.size;
        if let Some([layers, ..]) = size.sides().filter(|_| size.is_layered()) {
            self.answer(&Grid3::from_sheet(sheet, layers)?, setting, piece, out)
        } else if let Some(wrap) = self.board.wrap {
            self.answer(&Wrapped::new(sheet, wrap.into())?, setting, piece, out)
        } else if let Some(layout) = self.board.cells.hex {
            self.answer(&Hex::new(sheet, layout.into()), setting, piece, out)
        } else {
            self.answer(&sheet, setting, piece, out)
        }
    }

    fn answer<B: Playable>(
        &self,
        board: &B,
        setting: &Setting<'_>,
        piece: Piece,
        out: &mut Output,
    ) -> Result<()> {
        gridleap::MoveSet::check(&piece, board)?;
        let mut search = Search::new(board, piece);
        search.set_max_moves(self.max_moves);
        search.set_budget(self.question.and_then(|question| question.budget));
        let mut job = Job { board, search, setting, json: self.question.is_some_and(|it| it.json) };
        job.note_blocked_starts();
        match (self.ask, &setting.queries) {
            (_, Some(list)) => job.queries(list, out),
            (Ask::Distance, _) => job.distance(out),
            (Ask::Path, _) => job.path(out),
            (Ask::AllPaths { limit }, _) => job.all_paths(limit, out),
            (Ask::Count, _) => job.count(out),
            (Ask::Field, _) => job.field(out),
            (Ask::Layers { with_cells }, _) => job.layers(with_cells, out),
            (Ask::Regions { with_labels }, _) => job.regions(with_labels, out),
            (Ask::Show, _) => job.show(out),
        }
    }
}
