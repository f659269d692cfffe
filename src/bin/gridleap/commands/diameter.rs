//! `diameter`: the hardest pair.

use std::io::Write;

use super::job::{Job, Playable};
use crate::failure::Result;
use crate::json;
use crate::notation::Cell;
use crate::output::{self, Output};
use crate::progress;

/// The parts of the bar, as the number of open cells comes only with the first report.
const PARTS: u64 = 1000;

impl<B: Playable> Job<'_, B> {
    pub fn diameter(&mut self, out: &mut Output) -> Result<()> {
        let hardest = progress::track("searching", Some(PARTS), |advance| {
            let mut shown = 0;
            self.search.par_diameter(|settled, open| {
                let done = (settled * PARTS / open.max(1)).max(shown);
                advance(done - std::mem::replace(&mut shown, done));
            })
        })?;
        let ends = hardest.map(|it| [it.from(), it.to()]);
        if self.wants_picture() {
            let found = ends.map(|[from, to]| self.route(&[from.point()], &[to.point()]));
            let route = found.transpose()?.flatten().map(|(route, _)| route);
            self.save_route(route.as_deref().unwrap_or_default())?;
        }
        let ends = ends.map(|ends| ends.map(|end| self.write(end)));
        let diameter = hardest.map(|it| it.distance());
        let connected = hardest.is_none_or(|it| it.is_connected());
        if self.json {
            let [from, to] = [0, 1].map(|side| ends.map(|ends| json::Cell(ends[side])));
            json::line(out, &json::Diameter { diameter, from, to, connected })?;
        } else {
            writeln!(out, "{}", diameter.map_or(-1, i128::from))?;
        }
        out.flush()?;
        match ends {
            None => output::note("no cell is open"),
            Some([from, to]) if !self.json => {
                output::note(format_args!("a hardest pair is from {from} to {to}"));
            }
            Some(_) => {}
        }
        if !connected {
            output::note("some pairs have no route, and do not count; `regions` shows the groups");
        }
        Ok(())
    }
}
