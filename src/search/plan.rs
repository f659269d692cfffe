//! What is worked out once about a piece on a flat board.

use crate::board::{Board, Layout};
use crate::engine::plane::Hull;
use crate::engine::tiles::{Kernel, MAX_REACH, Tiny};
use crate::piece::{Leap, MoveSet, Piece, UNLIMITED};
use crate::point::Point;

/// A rider with more landings than this is bounded no better than one of unlimited range.
const MAX_LANDINGS: u64 = 4096;

#[derive(Debug)]
pub(super) struct Plan {
    pub hull: Hull,
    /// Whether the hull holds every landing. If not, it tells only which cells are out of reach.
    pub bounds_moves: bool,
    /// Forwards and backwards, if every leap fits the tiles.
    pub kernels: Option<[Kernel; 2]>,
    pub tiny: Option<Tiny>,
}

impl Plan {
    /// `None` if the piece does not give its moves as data, or they are absurdly long.
    pub fn new<B: Board>(flat: &Layout<'_, B>, piece: &impl MoveSet<B>) -> Option<Self> {
        let on_plane = |Leap { offset, via, range }: Leap<B::Offset>| Leap {
            range,
            ..Leap::lame(
                (flat.offset)(offset).flat(),
                via.into_iter().map(|by| (flat.offset)(by).flat()),
            )
        };
        let mut leaps: Vec<_> = piece.leaps()?.into_iter().map(on_plane).collect();
        leaps.retain(|leap| leap.offset.reach() > 0);
        let reach = |leap: &Leap<Point>| leap.offset.reach().saturating_mul(leap.range.into());
        // A hex leap may double in length when it is turned.
        let is_short = |length| length <= 2 * u64::from(Piece::MAX_LEAP);
        if !leaps.iter().all(|leap| is_short(leap.offset.reach())) {
            return None;
        }
        let landings: u64 = leaps.iter().map(|leap| u64::from(leap.range)).sum();
        let bounds_moves = landings <= MAX_LANDINGS.max(leaps.len() as u64)
            && leaps.iter().map(reach).all(is_short);
        let steps = |leap: &Leap<Point>| 1..=if bounds_moves { i64::from(leap.range) } else { 1 };
        let offsets = leaps.iter().flat_map(|leap| steps(leap).map(|steps| leap.offset * steps));
        let hull = Hull::new(&offsets.collect::<Vec<_>>())?;
        let fits = leaps.iter().all(|leap| leap.range == UNLIMITED || reach(leap) <= MAX_REACH);
        let forwards =
            fits.then(|| Kernel::new(leaps.iter().flat_map(unrolled).collect())).flatten();
        let kernels = forwards.and_then(|forwards| Some([forwards.clone(), forwards.reversed()?]));
        let tiny = kernels.as_ref().and_then(|[forwards, _]| Tiny::new(forwards));
        Some(Self { hull, bounds_moves, kernels, tiny })
    }
}

/// A short ride as one lame leap for each of its landings. An unlimited one stays as it is.
fn unrolled(leap @ Leap { offset, via, range }: &Leap<Point>) -> Vec<Leap<Point>> {
    let landing = |steps| {
        let passed = (1..steps).map(|passed| *offset * passed);
        Leap::lame(*offset * steps, via.iter().copied().chain(passed))
    };
    if *range == UNLIMITED {
        vec![leap.clone()]
    } else {
        (1..=i64::from(*range)).map(landing).collect()
    }
}
