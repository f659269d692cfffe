//! The one place that chooses an engine. No choice depends on the processor or on earlier queries.

use super::graph::Frame;
use super::jumps::Corners;
use super::plane::Crossing;
use super::steps::{Ruler, Steps};
use super::tiles::Tiny;
use super::{Goal, Query, Terrain};
use crate::board::bitmap::{SIDE, Tile};
use crate::board::{Board, Grid, Ground, Shape};
use crate::point::Point3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    /// A layer is one `u64`.
    Tiny,
    /// A layer is a list of tiles of 16 x 16 bits.
    Tiles,
    /// A layer is a list of nodes in a padded array, where a move is an addition.
    Mesh(Frame),
    /// A padded array holds each cell's cost, and then its total.
    Tolls(Frame),
    /// A king's search leaps along straight lines, from the end of one wall to the next.
    Jumps(Corners),
    /// The empty plane's route is computed, and mended where obstacles are in its way.
    Far,
    /// A rider's few moves on a sparse board are computed, and more are left to `Nodes`.
    Rides,
    /// A layer is a list of nodes, and the piece is asked for the moves from each. It takes any job.
    Nodes,
}

/// What a job needs of its engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Distance,
    Route,
    /// Whole layers.
    Flood,
    /// Each move on its own, for costs and counts.
    Moves,
    /// The cheapest routes, where a move costs what its landing does.
    Tolls,
    /// The cheapest route, where a move costs its length and there is no limit.
    Length,
}

/// On a board up to this size, a piece with moves of many lengths has all its routes compared.
const SMALL: usize = 64 * 64;

#[inline]
pub(super) fn choose(query: &Query<'_>, steps: Option<&Steps>, need: Need) -> Engine {
    let (Some(terrain), Some(steps)) = (&query.terrain, steps) else { return Engine::Nodes };
    let is_listed = query.goal == Goal::Listed;
    match terrain.ground {
        _ if need == Need::Tolls => match choose(query, Some(steps), Need::Moves) {
            Engine::Mesh(frame) if takes_tolls(query, terrain.shape, steps) => Engine::Tolls(frame),
            other => other,
        },
        _ if need == Need::Length => match Corners::of(steps) {
            Some(corners) if is_listed && takes_jumps(terrain) => Engine::Jumps(corners),
            _ => choose(query, Some(steps), Need::Moves),
        },
        // Only the piece can say which blocked cells pass a test.
        _ if query.occupies && !is_listed => Engine::Nodes,
        Ground::Grid(grid) => {
            let need = if is_listed || need == Need::Moves { need } else { Need::Flood };
            on_grid(terrain.shape, grid, steps, need, query.limits.visits())
        }
        _ if query.is_dense || !is_listed || matches!(need, Need::Flood | Need::Moves) => {
            Engine::Nodes
        }
        _ if steps.bounds().is_some() && !steps.is_filtered => Engine::Far,
        Ground::Sparse(_) if takes_rides(terrain.shape, steps) => Engine::Rides,
        _ => Engine::Nodes,
    }
}

/// Shorter lines are better walked, which also finds the straightest of all routes.
fn takes_rides(shape: Shape, steps: &Steps) -> bool {
    const LONG: u32 = 2048;
    shape.wrap.is_none()
        && !steps.is_filtered
        && shape.size.is_some_and(|size| size.reach() > LONG.into())
        && steps.leaps.iter().any(|leap| leap.range > LONG)
}

/// A word for each cell has no room for a seam, a count of moves, or an obstacle that is a goal.
fn takes_tolls(query: &Query<'_>, shape: Shape, steps: &Steps) -> bool {
    const MAX_LEAPS: usize = 64;
    shape.wrap.is_none()
        && query.limits.max_moves == u64::MAX
        && !query.occupies
        && !steps.is_filtered
        && steps.unrolled.as_ref().is_some_and(|leaps| leaps.len() <= MAX_LEAPS)
}

/// Jumps lead from one cell of a grid to one that is open.
fn takes_jumps(&Terrain { shape, ground, ends }: &Terrain<'_>) -> bool {
    let (Ground::Grid(grid), [[start], [goal]]) = (ground, ends) else { return false };
    !shape.is_mirrored()
        && !shape.is_layered()
        && shape.contains(*start)
        && grid.is_open(goal.flat())
}

#[inline]
fn on_grid(shape: Shape, grid: &Grid, steps: &Steps, need: Need, budget: u64) -> Engine {
    let mesh = || {
        let frame = steps.unrolled.as_ref().and_then(|_| Frame::new(shape, steps.reach));
        frame.map_or(Engine::Nodes, Engine::Mesh)
    };
    let is_flat =
        shape.wrap.is_none() && !shape.is_layered() && need != Need::Moves && !steps.is_filtered;
    let Some((_, tiny)) = is_flat.then(|| steps.kernels()).flatten() else { return mesh() };
    match need {
        Need::Distance if tiny.is_some() && Tiny::fits(grid) && budget >= 64 => Engine::Tiny,
        Need::Route if steps.ruler == Ruler::Uneven && grid.rows() * grid.cols() <= SMALL => mesh(),
        _ if steps.reach.reach() == 1 && steps.unrolled.is_some() && is_a_maze(grid) => mesh(),
        _ => Engine::Tiles,
    }
}

/// Whether a far pair should first be sought in levels of slack. That takes plain, short leaps, and
/// few obstacles all along the way, or the levels would be many. A nearer pair does not repay the
/// set-up, and a farther one has too large a band.
pub(super) fn is_worth_levelling(
    (shape, grid): (Shape, &Grid),
    steps: &Steps,
    Crossing { moves, ends: [from, to] }: Crossing,
    need: Need,
) -> bool {
    const SAMPLES: u32 = 8;
    // Of a tile's 256 cells, on average. A cube has more ways round an obstacle.
    let most = if shape.is_layered() { 120 } else { 71 };
    let add = |sum: u32, sample: u32| {
        let by = (to - from) * i64::from(2 * sample + 1);
        let [layer, row, col] = [by.layer, by.row, by.col].map(|it| it / i64::from(2 * SAMPLES));
        let at = shape.fold(shape.unrolled(from + Point3::new(layer, row, col)));
        let obstacles = at.map_or(0, |at| grid.obstacles_around(shape.on_sheet(at)));
        // A crowded tile is likely to be part of a wall.
        (obstacles < most + 32).then_some(sum + obstacles)
    };
    (24..=1024).contains(&moves)
        && takes_any_route(steps, need)
        && steps.reach.reach() <= 2
        && steps.leaps.iter().all(|leap| leap.range == 1 && leap.via.is_empty())
        && (0..SAMPLES).try_fold(0, add).is_some_and(|sum| sum <= most * SAMPLES)
}

/// Whether a far pair on a board with glued edges should first be tried on a flat copy.
pub(super) fn is_worth_unrolling(shape: Shape, grid: &Grid, steps: &Steps, need: Need) -> bool {
    shape.wrap.is_some()
        && on_grid(Shape { wrap: None, ..shape }, grid, steps, need, 0) == Engine::Tiles
}

/// Whether a search on a mesh should first try to head straight for a far goal. Without a filter, a
/// flat board is on a mesh only for a maze or for long leaps, and there a bound is no guide.
pub(super) fn is_worth_aiming(shape: Shape, steps: &Steps, need: Need) -> bool {
    (shape.wrap.is_some() || shape.is_layered() || steps.is_filtered)
        && takes_any_route(steps, need)
}

/// Whether any shortest route will do: none is wanted, or all are equally long by the ruler.
fn takes_any_route(steps: &Steps, need: Need) -> bool {
    need == Need::Distance || matches!(steps.ruler, Ruler::Unit | Ruler::Even)
}

/// Whether a sample of the grid is all corridors one cell wide, where a tile would hold only one
/// cell of a layer. Such corridors have no open square of 2 x 2.
fn is_a_maze(grid: &Grid) -> bool {
    const SAMPLES: usize = 8;
    let (down, across) = (grid.rows() / SIDE, grid.cols() / SIDE);
    // A mesh takes a byte a cell, which a huge board cannot spare.
    if down.min(across) < 2 || grid.rows() * grid.cols() > 1 << 26 {
        return false;
    }
    let has_room =
        |rows: &Tile| rows.windows(2).any(|pair| pair[0] & pair[1] & (pair[0] & pair[1]) >> 1 != 0);
    let tile = |sample: usize| {
        let (row, col) = (down * sample / SAMPLES, across * (sample * 3 % SAMPLES) / SAMPLES);
        &grid.tiles()[(col + 1) * grid.tiling().stride + row + 1]
    };
    !(0..SAMPLES).map(tile).any(has_room)
}
