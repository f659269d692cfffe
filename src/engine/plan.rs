//! The one function that chooses an engine. It looks at the job alone, never at the processor or at
//! earlier queries.

use super::bitboard::{Kernels, WordKernel};
use super::empty_board::Hull;
use super::graph::Frame;
use super::heuristic::MAX_GOALS;
use super::jps::Corners;
use super::leaps::Lengths;
use super::profile::Profile;
use super::query::{Direction, Limits};
use crate::board::bitmap::{SIDE, Tile};
use crate::board::{Grid, Ground, HexLayout, Shape, Sparse};
use crate::point::Point3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    Distance,
    Route,
    /// One layer after another.
    Layers,
    Field,
    /// Any question with costs but the next.
    Costs,
    /// The least length between two ends, with no limit on it.
    Length,
}

/// How a search knows a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goals {
    /// It is on a list.
    Listed,
    /// Its place is on a list, and any state will do.
    AnyState,
    /// It passes a test.
    Tested,
    /// The search goes on as far as it can.
    Absent,
}

/// All that a choice depends on.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    pub question: Question,
    pub goals: Goals,
    /// Only a field is searched for backwards.
    pub direction: Direction,
    pub limits: Limits,
    /// The board's shape, and the starts and the goals in it.
    pub shape: Option<Shape>,
    pub ends: [&'a [Point3]; 2],
    pub ground: Ground<'a>,
    /// The number of places, on a dense board.
    pub cells: Option<usize>,
    pub piece: Option<&'a Profile>,
    pub lengths: Lengths,
    /// Whether the shape gives the lengths of moves.
    pub is_measured: bool,
    pub has_state: bool,
    pub has_reverse: bool,
    /// Whether the user has given a heuristic.
    pub has_estimate: bool,
    /// Whether a goal may be blocked.
    pub is_occupied: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan<'a> {
    /// The empty board's route is tried first, since none is shorter or straighter.
    pub direct: Option<(&'a Hull, &'a Grid)>,
    /// Then A* is tried.
    pub probe: Option<Probe>,
    /// For a piece with no reverse moves: the bitboards of its possible leaps. If those have no route,
    /// neither has the piece.
    pub relaxed: Option<(&'a Kernels, &'a Grid)>,
    pub engine: Engine<'a>,
    /// Whether the bitboards begin with a beam search.
    pub has_beam: bool,
    /// Whether A* gets the budget again if the engine spends it.
    pub retries: bool,
    /// The graph for all but the accelerators.
    pub graph: GraphKind<'a>,
}

/// When A* gives up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    /// The most nodes that it expands.
    pub patience: u64,
    /// The longest route that it looks for.
    pub max_moves: u64,
}

impl Plan<'_> {
    /// Whether the engine reads the piece's leaps, and never asks the piece itself.
    pub fn has_leaps_as_data(&self) -> bool {
        matches!(self.engine, Engine::Bitboards(..)) || matches!(self.graph, GraphKind::Padded(..))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Engine<'a> {
    /// The piece cannot get there even with no obstacles.
    Hopeless,
    Bfs,
    Bidirectional,
    BestFirst,
    Word(&'a WordKernel, &'a Grid),
    Bitboards(&'a Kernels, &'a Grid),
    JumpPoints(Corners, &'a Grid),
    /// Every move has this length, so the fewest moves are the shortest route.
    EqualMoves(f64),
    /// The empty board's route for a leaper, mended where obstacles are in its way.
    FarLeaps(&'a Hull, &'a Sparse),
    /// A rider's route of a few moves is computed, and a longer one is searched for.
    FarRides(&'a Sparse),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum GraphKind<'a> {
    Board,
    Padded(Frame, &'a Grid),
}

/// A rider's lines on a sparse board are walked if they are no longer than this.
const SHORT_LINE: u32 = 256;
/// From so many moves on, the empty board's route takes far less time than a search.
const FAR: u64 = 6;

pub(super) fn choose<'a>(facts: &Facts<'a>) -> Plan<'a> {
    use Question::*;
    let &Facts { question, goals, limits, ends, has_estimate, is_occupied, .. } = facts;
    let shape = facts.shape.unwrap_or_default();
    let has_goal_cells = matches!(goals, Goals::Listed | Goals::AnyState);
    let is_pair = matches!(question, Distance | Route) && has_goal_cells;
    let is_listed = goals == Goals::Listed;

    // The piece as data, if its leaps are its moves. Only the piece itself can land on an obstacle,
    // but a search from the goals need not.
    let exact = facts.piece.filter(|piece| piece.is_exact && !facts.has_state);
    let is_traced = question == Field && exact.is_some_and(is_traceable);
    let is_data = !is_occupied
        || is_traced
        || (is_pair && is_listed && !has_estimate && shape.wrap.is_none());
    let ends_on_obstacles = facts.direction == Direction::Backward && !is_traced;
    let on_grid = match (exact, facts.ground) {
        (Some(piece), Ground::Grid(grid)) if is_data => Some((piece, grid)),
        _ => None,
    };
    let padded =
        on_grid.filter(|_| facts.is_measured || !matches!(question, Costs | Length)).and_then(
            |(piece, grid)| Some((Frame::new(shape, grid, &piece.leaps, ends_on_obstacles)?, grid)),
        );
    let graph = padded.map_or(GraphKind::Board, |(frame, grid)| GraphKind::Padded(frame, grid));
    let is_one_way = goals == Goals::AnyState || is_listed && !facts.has_reverse;
    let relaxed = match (facts.piece, facts.ground) {
        (Some(piece), Ground::Grid(grid)) if is_one_way && !piece.is_exact && !is_occupied => {
            // A user's possible leaps say where a move may land, but not what must be open on its way.
            let only_lands = !(piece.leaps.is_lame || piece.leaps.rides);
            let fits = only_lands
                && shape.wrap.is_none()
                && !shape.is_layered()
                && ends[1].len() <= MAX_GOALS;
            fits.then(|| piece.kernels().zip(Some(grid))).flatten()
        }
        _ => None,
    };
    let plan = |engine| Plan {
        direct: None,
        probe: None,
        relaxed,
        engine,
        has_beam: false,
        retries: false,
        graph,
    };

    if has_goal_cells && facts.piece.is_some_and(|it| it.is_hopeless(shape, ends)) {
        return plan(Engine::Hopeless);
    }
    if question == Length
        && let Some((piece, grid)) = on_grid.filter(|_| facts.is_measured && is_listed)
    {
        let is_simple = shape.is_plain() && limits.max_moves == u64::MAX;
        if matches!(facts.lengths, Lengths::Unit | Lengths::Equal) {
            return plan(Engine::EqualMoves(shape.square(piece.leaps.all[0].offset).sqrt()));
        } else if let (Some(corners), [[_], [_]], true) =
            (Corners::of(&piece.leaps), ends, is_simple)
        {
            return plan(Engine::JumpPoints(corners, grid));
        }
    }
    if matches!(question, Costs | Length) || (is_pair && has_estimate) {
        return plan(Engine::BestFirst);
    }
    if let (Some(piece), Ground::Sparse(sparse), true) = (exact, facts.ground, is_pair && is_listed)
    {
        let is_long = shape.size.is_some_and(|size| size.reach() > SHORT_LINE.into())
            && piece.leaps.all.iter().any(|leap| leap.range > SHORT_LINE);
        match piece.whole_hull() {
            Some(hull) => return plan(Engine::FarLeaps(hull, sparse)),
            None if is_long && shape.wrap.is_none() => return plan(Engine::FarRides(sparse)),
            None => {}
        }
    }

    let is_mixed = facts.lengths == Lengths::Mixed;
    // Only a piece that cannot leap over walls has to follow corridors.
    let cannot_leap = |Profile { leaps, .. }: &Profile| {
        leaps.reach.reach() == 1 || leaps.all.iter().all(|leap| !leap.via.is_empty())
    };
    let is_maze =
        is_pair && on_grid.is_some_and(|(piece, grid)| cannot_leap(piece) && is_a_maze(grid));
    let kernels = on_grid
        .filter(|_| shape.wrap.is_none() && !shape.is_layered())
        .and_then(|(piece, grid)| Some((piece, piece.kernels()?, grid)));
    let engine = match kernels {
        Some((_, Kernels { word: Some(word), .. }, grid))
            if question == Distance
                && is_listed
                && WordKernel::fits(grid)
                && limits.visits() >= 64 =>
        {
            return plan(Engine::Word(word, grid));
        }
        // A field traces its routes from the distances alone, which takes plain leaps or rides.
        Some(_) if question == Field && !is_traced => None,
        Some(_) if padded.is_some() && is_maze => None,
        Some((_, kernels, grid)) if goals != Goals::AnyState => {
            Some(Engine::Bitboards(kernels, grid))
        }
        _ => None,
    };
    let engine = engine.unwrap_or(match question {
        Field if is_mixed => Engine::BestFirst,
        _ if is_pair && is_listed && (facts.has_reverse || padded.is_some()) => {
            Engine::Bidirectional
        }
        _ => Engine::Bfs,
    });
    if !is_pair {
        return plan(engine);
    }

    let bound = facts.piece.and_then(|piece| Some((piece, piece.move_bound(shape, ends[1])?)));
    let Some((piece, bound)) = bound else { return plan(engine) };
    let in_grid = on_grid.map(|(_, grid)| grid.rows() * grid.cols());
    let Some(cells) = facts.cells.or(in_grid) else { return plan(Engine::BestFirst) };
    let at_least = bound.moves(ends[0][0]).cost;
    let may_be_a_star = !(question == Route && is_mixed || is_occupied && padded.is_some());
    let probe = probe(at_least, piece, (shape, cells), engine).filter(|_| may_be_a_star);
    let is_unit = facts.lengths == Lengths::Unit;
    // In a maze the empty board's route is hardly ever free.
    let is_far = at_least >= FAR && !is_maze;
    // The probe would give a wazir's route more turns. Across seams the empty board's route takes
    // longer to find than a search does.
    let pays = (is_far || question == Route && is_unit && probe.is_some()) && shape.wrap.is_none();
    // On bitboards a beam search does what the probe would, and what it finds also narrows the BFS.
    // It cannot bound a tile of axial hexagons.
    let has_beam = matches!(engine, Engine::Bitboards(..))
        && probe.is_some()
        && ends[0].len() <= MAX_GOALS
        && shape.hex != Some(HexLayout::Axial);
    let probe = probe.filter(|_| !has_beam);
    let direct = on_grid.filter(|_| is_listed && (pays || question == Route && is_mixed));
    let direct = direct.and_then(|(piece, grid)| Some((piece.whole_hull()?, grid)));
    Plan {
        direct,
        probe,
        relaxed,
        engine,
        has_beam,
        retries: may_be_a_star && limits.budget.is_some(),
        graph,
    }
}

/// Whether a field needs no parents, since routes that look straight can be traced without them.
pub(super) fn is_traceable(piece: &Profile) -> bool {
    let leaps = &piece.leaps;
    let is_plain =
        !leaps.is_lame && leaps.all.iter().all(|leap| leap.range().is_none_or(|it| it == 1));
    is_plain && (leaps.lengths != Lengths::Mixed || leaps.rides)
}

/// A* is far quicker than BFS where little is in the way, and several times slower where much is.
/// So it gets a share of the time that the engine would take on open ground.
fn probe(
    at_least: u64,
    piece: &Profile,
    (shape, cells): (Shape, usize),
    engine: Engine<'_>,
) -> Option<Probe> {
    let reach = piece.leaps.reach.reach();
    let across = at_least.saturating_mul(reach);
    let ball = across.saturating_pow(if shape.is_layered() { 3 } else { 2 }).min(cells as u64);
    let (patience, max_moves) = match engine {
        Engine::Bitboards(..) => (ball / 100, u64::MAX),
        // The longer the leaps, the weaker their bound. On a long detour A* covers as much as the two
        // frontiers would, and each node takes it longer.
        Engine::Bidirectional => (ball / reach, at_least + at_least / 2 + 4),
        // The cap bounds the memory, since A* takes more of that for each node than BFS.
        _ => ((8 * ball).min(1 << 24), u64::MAX),
    };
    (patience >= 2 * at_least).then_some(Probe { patience, max_moves })
}

/// Whether a sample of the grid is all corridors one cell wide, where a tile would hold only one
/// cell of a layer. Such corridors have no open square of 2 x 2.
fn is_a_maze(grid: &Grid) -> bool {
    const SAMPLES: usize = 8;
    let (down, across) = (grid.rows() / SIDE, grid.cols() / SIDE);
    // A graph takes several bytes a cell, which a huge board cannot spare.
    if down.min(across) < 2 || grid.rows() * grid.cols() > 1 << 27 {
        return false;
    }
    let has_room = |rows: &Tile| {
        let pairs = rows.iter().zip(&rows[1..]).map(|(above, below)| above & below);
        pairs.fold(0, |all, pair| all | pair & pair >> 1) != 0
    };
    let tile = |sample: usize| {
        let (row, col) = (down * sample / SAMPLES, across * (sample * 3 % SAMPLES) / SAMPLES);
        &grid.tiles()[(col + 1) * grid.tiling().stride + row + 1]
    };
    !(0..SAMPLES).map(tile).any(has_room)
}
