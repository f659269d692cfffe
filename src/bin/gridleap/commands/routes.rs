//! The commands with a start and a goal: `distance`, `path` and `count`.

use std::io::Write;

use gridleap::draw::Picture;
use gridleap::{NoRoute, Point3, Route};
use itertools::Itertools;
use num_bigint::BigUint;

use super::job::{Job, Playable};
use crate::failure::Result;
use crate::json::{self, Answer};
use crate::output::{self, Output, counted};
use crate::progress;

impl<'a, B: Playable> Job<'a, B> {
    pub fn distance(&mut self, out: &mut Output) -> Result<()> {
        match self.find_distance()? {
            Some(distance) if self.json => json::line(out, &Answer::of(distance))?,
            Some(distance) => writeln!(out, "{distance}")?,
            None => self.no_route("-1\n", Answer::default(), out)?,
        }
        Ok(())
    }

    pub fn count(&mut self, out: &mut Output) -> Result<()> {
        let (from, to) = (self.starts(), self.goals());
        let count: BigUint = progress::spin("counting", || self.search.count(from, to))?;
        match self.find_distance()? {
            Some(distance) if self.json => {
                json::line(out, &Answer::of(distance).count(&count))?;
            }
            Some(_) => writeln!(out, "{count}")?,
            None => self.no_route("0\n", Answer::default().count(&count), out)?,
        }
        Ok(())
    }

    pub fn path(&mut self, out: &mut Output) -> Result<()> {
        let Some(route) = self.find_route()? else {
            return self.no_route("-1\n", Answer::default().path(None), out);
        };
        self.write_route(&route, out)?;
        if self.json {
            return Ok(());
        }
        let (picture, moves) = (self.route_picture(&route), counted(route.len() - 1, "move"));
        let terminal = out.terminal();
        match picture.text(terminal).or_else(|_| picture.window(&route).text(terminal)) {
            Ok(text) => writeln!(out, "\n{text}{moves}")?,
            Err(_) => {
                out.flush()?;
                let hint = if self.wants_picture() { "" } else { "; --draw FILE.png shows it" };
                output::note(format_args!("the route of {moves} is too large to draw here{hint}"));
            }
        }
        Ok(())
    }

    pub fn all_paths(&mut self, limit: Option<usize>, out: &mut Output) -> Result<()> {
        let (from, to) = (self.starts(), self.goals());
        let mut routes = progress::spin("searching", || self.search.paths(from, to))?.peekable();
        if routes.peek().is_none() {
            return self.no_route("", Answer::default().path(None), out);
        }
        routes.take(limit.unwrap_or(usize::MAX)).try_for_each(|route| self.write_route(&route, out))
    }

    /// Why there is no route; `None` if that cannot be found out, which leaves the answer standing.
    pub fn why_no_route(&mut self, from: &[Point3], to: &[Point3]) -> Option<NoRoute> {
        self.search.why_no_route(Self::ends(from), Self::ends(to)).ok().flatten()
    }

    /// The distance, once any picture is saved.
    fn find_distance(&mut self) -> Result<Option<u64>> {
        if self.wants_picture() {
            return Ok(self.find_route()?.map(|route| route.distance()));
        }
        let (from, to) = (self.starts(), self.goals());
        Ok(progress::spin("searching", || self.search.distance(from, to))?)
    }

    /// A route, once any picture is saved.
    fn find_route(&mut self) -> Result<Option<Route<B::Cell>>> {
        let (from, to) = (self.starts(), self.goals());
        let route = progress::spin("searching", || self.search.path(from, to))?;
        if self.wants_picture() {
            self.save(&self.route_picture(route.as_deref().unwrap_or_default()))?;
        }
        Ok(route)
    }

    fn route_picture(&self, route: &[B::Cell]) -> Picture<'a, B> {
        self.picture().route(route)
    }

    fn write_route(&self, route: &Route<B::Cell>, out: &mut Output) -> Result<()> {
        let cells = route.iter().map(|&cell| self.write(cell));
        if self.json {
            let path = cells.map(json::Cell).collect();
            return json::line(out, &Answer::of(route.distance()).path(Some(path)));
        }
        Ok(writeln!(out, "{}", cells.format(" "))?)
    }

    /// Answers that there is no route, in text or in JSON, and says why.
    fn no_route(&mut self, text: &str, answer: Answer, out: &mut Output) -> Result<()> {
        let setting = self.setting;
        let find = || self.why_no_route(&setting.starts, &setting.goals);
        let why = progress::spin("no route; finding out why", find);
        match self.json {
            true => json::line(out, &answer.because(why))?,
            false => write!(out, "{text}")?,
        }
        out.flush()?;
        match why {
            Some(why @ NoRoute::TooFar) => output::note(format_args!("{why} (--max-moves)")),
            Some(why) => output::note(format_args!("no route: {why}")),
            None => output::note("there is no route"),
        }
        Ok(())
    }
}
