//! A form's moves on a board.
//!
//! Leaps and straight rides are compiled together with their listener. The rarer lines, which hop, slide,
//! bend or run backwards, are walked by code that is compiled once for a board, with a `dyn` [`Listener`].

mod backwards;
mod forwards;
pub(super) mod ice;
#[cfg(test)]
mod tests;

use super::form::{Form, Order};
use super::line::{Line, UNLIMITED};
use super::watcher::OpenLandings;
use super::{MoveSet, Ray, Watcher};
use crate::board::{Geometry, Ground, Lattice, Layout};
use crate::point::Point3;

/// A [`Watcher`] that is told each move's whole offset.
trait Listener<C> {
    fn land(&mut self, cell: C, by: Point3) -> Ray;

    fn is_occupied(&mut self, _blocked: C) -> bool {
        false
    }

    fn takes_first(&mut self, _cell: C) -> bool {
        false
    }
}

impl<C, L: Listener<C> + ?Sized> Listener<C> for &mut L {
    #[inline(always)]
    fn land(&mut self, cell: C, by: Point3) -> Ray {
        (**self).land(cell, by)
    }

    #[inline(always)]
    fn is_occupied(&mut self, blocked: C) -> bool {
        (**self).is_occupied(blocked)
    }

    fn takes_first(&mut self, cell: C) -> bool {
        (**self).takes_first(cell)
    }
}

/// A list hears of every landing.
impl<C> Listener<C> for Vec<(Point3, C)> {
    fn land(&mut self, cell: C, by: Point3) -> Ray {
        self.push((by, cell));
        Ray::Continue
    }
}

/// Measures each move for a watcher. If that ignores lengths, they are never worked out.
struct Measured<'a, W>(&'a mut W, Geometry);

impl<C, W: Watcher<C>> Listener<C> for Measured<'_, W> {
    #[inline]
    fn land(&mut self, cell: C, by: Point3) -> Ray {
        self.0.land(cell, Some(self.1.square(by)))
    }

    fn is_occupied(&mut self, blocked: C) -> bool {
        self.0.is_occupied(blocked)
    }

    fn takes_first(&mut self, cell: C) -> bool {
        self.0.takes_first(cell)
    }
}

/// The most legs that a line takes after its head.
#[inline]
fn most_legs(line: &Line, board: &impl Lattice) -> u64 {
    if line.range != UNLIMITED {
        return line.range.into();
    }
    // The ends of whole cycles lie on a straight line, and a part of one more may fit.
    let legs = line.cycle.len() as u64;
    board.longest_line().map_or(0, |cycles| cycles.saturating_mul(legs).saturating_add(legs - 1))
}

/// A sum of offsets. No walk lasts long enough to overflow it, and `+` would check that at each step.
#[inline]
fn sum(a: Point3, b: Point3) -> Point3 {
    Point3::new(a.layer.wrapping_add(b.layer), a.row.wrapping_add(b.row), a.col.wrapping_add(b.col))
}

/// Where a plain leap lands, obstacles aside. On a small wrapped board it may lead nowhere new.
#[inline]
fn leap<B: Lattice>(board: &B, from: B::Cell, by: Point3) -> Option<B::Cell> {
    board.shift(from, B::offset(by)).filter(|&to| to != from)
}

/// A [`leap`] for a watcher. One that takes no lines keeps only open cells, so on a grid with no seam
/// it is left to find the edge too.
#[inline(always)]
fn landing<B: Lattice, W: Watcher<B::Cell>>(
    board: &B,
    from: B::Cell,
    by: Point3,
) -> Option<B::Cell> {
    match board.engine_layout() {
        Some(Layout { shape, ground: Ground::Grid(_), chart, offset, .. })
            if !W::TAKES_LINES && shape.hex.is_none() && shape.wrap.is_none() =>
        {
            Some((chart.cell)(sum((chart.point)(from), offset(B::offset(by)))))
        }
        _ => leap(board, from, by),
    }
}

/// The open landings from a cell, in order of preference.
#[inline]
pub(super) fn moves<B: Lattice>(
    form: Option<&Form>,
    board: &B,
    from: B::Cell,
) -> impl Iterator<Item = B::Cell> {
    // Plain leaps alone are in order already, and need no list.
    let (plain_leaps, listed) = match form {
        Some(form) if form.tracks.is_empty() => (&form.plain_leaps[..], Vec::new()),
        Some(form) => (&[][..], sorted_landings(form, board, from)),
        None => (&[][..], Vec::new()),
    };
    let leaps = plain_leaps.iter().filter_map(move |&by| leap(board, from, by));
    leaps.filter(|&to| board.is_open(to)).chain(listed.into_iter().map(|(_, to)| to))
}

#[inline(never)]
fn sorted_landings<B: Lattice>(form: &Form, board: &B, from: B::Cell) -> Vec<(Point3, B::Cell)> {
    let mut landings = Vec::with_capacity(form.lines.len());
    for line in &form.lines {
        forwards::whole_line(line, board, from, &mut landings);
    }
    if form.order == Order::Ascending {
        landings.sort_unstable_by_key(|&(by, _)| by);
        landings.dedup_by_key(|&mut (by, _)| by);
    }
    landings
}

/// Tells a watcher of the landings from a cell.
#[inline(always)]
pub(super) fn rays<B: Lattice, W: Watcher<B::Cell>>(
    form: &Form,
    board: &B,
    from: B::Cell,
    watcher: &mut W,
) {
    if const { !W::TAKES_LINES } && !form.tracks.is_empty() {
        return watcher.skip_lines();
    }
    leaps(&form.shortest_first, board, from, watcher);
    if const { W::TAKES_LINES } && !form.tracks.is_empty() {
        tracks(form, board, from, watcher);
    }
}

#[inline(always)]
fn leaps<B: Lattice, W: Watcher<B::Cell>>(
    offsets: &[Point3],
    board: &B,
    from: B::Cell,
    watcher: &mut W,
) {
    for &by in offsets {
        if let Some(to) = landing::<_, W>(board, from, by) {
            watcher.leap(to, Some(B::GEOMETRY.square(by)));
        }
    }
}

#[inline(never)]
fn tracks<B: Lattice>(form: &Form, board: &B, from: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
    let mut steps = ice::STEPS;
    let is_on_ice = form.is_on_ice && !watcher.may_occupy();
    match is_on_ice.then(|| ice::slides(board, from, &mut steps)).flatten() {
        Some(slides) => leaps(slides, board, from, watcher),
        _ => forwards::tracks(&form.tracks, board, from, &mut Measured(watcher, B::GEOMETRY)),
    }
}

/// A form's moves, backwards. From a blocked cell, they are the moves onto an occupied goal, and to
/// one they are the moves of a piece that stands there.
pub(super) struct Reversed<'a>(pub &'a Form);

impl<B: Lattice> MoveSet<B> for Reversed<'_> {
    fn moves(&self, board: &B, to: B::Cell) -> impl Iterator<Item = B::Cell> {
        let mut origins = Vec::new();
        for line in &self.0.lines {
            backwards::origins(line, board, to, &mut origins);
        }
        origins.into_iter().map(|(_, from)| from)
    }

    #[inline]
    fn rays(&self, board: &B, to: B::Cell, land: impl FnMut(B::Cell) -> Ray) {
        self.engine_rays(board, to, &mut OpenLandings { board, land });
    }

    #[inline(always)]
    fn engine_rays(&self, board: &B, to: B::Cell, watcher: &mut impl Watcher<B::Cell>) {
        origins(self.0, board, to, watcher);
    }
}

#[inline(always)]
fn origins<B: Lattice, W: Watcher<B::Cell>>(form: &Form, board: &B, to: B::Cell, watcher: &mut W) {
    // Across a mirrored seam even a plain leap has two ways back.
    let is_mirrored = board.has_mirrored_seam();
    if const { !W::TAKES_LINES } && (is_mirrored || !form.tracks.is_empty()) {
        return watcher.skip_lines();
    }
    let mut listener = Measured(watcher, B::GEOMETRY);
    if const { W::TAKES_LINES } && is_mirrored {
        return form
            .lines
            .iter()
            .for_each(|line| backwards::origins(line, board, to, &mut listener));
    }
    for &by in &form.shortest_first {
        if let Some(from) = landing::<_, W>(board, to, -by) {
            listener.0.leap(from, Some(B::GEOMETRY.square(by)));
        }
    }
    if const { W::TAKES_LINES } {
        for track in &form.tracks {
            backwards::origins(&track.line, board, to, &mut listener);
        }
    }
}
