//! The commands with a start and a goal: `distance`, `path` and `count`.

use std::io::Write;

use gridleap::{ErrorKind, NoRoute, Paths, Point3, Route};
use itertools::Itertools;
use num_bigint::BigUint;

use super::job::{Job, Playable};
use crate::failure::{Failure, Result};
use crate::json::{self, Answer};
use crate::output::{self, Output, counted};
use crate::total::Total;
use crate::{memory, progress};

/// A route, with its cost if moves have costs.
pub type Found<C> = (Route<C>, Option<Total>);

impl<B: Playable> Job<'_, B> {
    pub fn distance(&mut self, out: &mut Output) -> Result<()> {
        let setting = self.setting;
        // Only a route tells both its cost and its moves.
        if self.wants_picture() || self.json && self.priced.is_some() {
            return match self.find_route()? {
                Some((route, cost)) if self.json => {
                    json::line(out, &Answer::of(route.distance()).cost(cost))
                }
                Some((route, cost)) => {
                    Ok(writeln!(out, "{}", cost.unwrap_or(route.distance().into()))?)
                }
                None => self.no_route("-1\n", self.no_answer(), out),
            };
        }
        match progress::spin("searching", || self.total(&setting.starts, &setting.goals))? {
            Some(Total::Whole(moves)) if self.json => json::line(out, &Answer::of(moves)),
            Some(total) => Ok(writeln!(out, "{total}")?),
            None => self.no_route("-1\n", self.no_answer(), out),
        }
    }

    pub fn count(&mut self, out: &mut Output) -> Result<()> {
        let mut routes = self.find_routes()?;
        let count: BigUint = progress::spin("counting", || routes.count_as())?;
        let Some(first) = routes.next() else {
            self.save_route(&[])?;
            return self.no_route("0\n", self.no_answer().count(&count), out);
        };
        if self.wants_picture() {
            let name =
                if self.priced.is_some() { "on cheapest routes" } else { "on shortest routes" };
            self.save(&self.picture().highlight(name, routes.cells()))?;
        }
        if !self.json {
            return Ok(writeln!(out, "{count}")?);
        }
        let (route, cost) = self.priced_route()?.unwrap_or((first, None));
        json::line(out, &Answer::of(route.distance()).cost(cost).count(&count))
    }

    pub fn path(&mut self, out: &mut Output) -> Result<()> {
        let Some((route, cost)) = self.find_route()? else {
            return self.no_route("-1\n", self.no_answer().path(None::<()>), out);
        };
        self.write_route(&route, cost, out)?;
        if self.json {
            return Ok(());
        }
        let cost = cost.map(|cost| format!(" at a cost of {cost}")).unwrap_or_default();
        let moves = counted(route.len() - 1, "move") + &cost;
        let terminal = out.terminal();
        let draw = || {
            let picture = self.picture().route(&route);
            picture.text(terminal).or_else(|_| picture.window(&route).text(terminal)).ok()
        };
        // A picture copies the route, so none is made of one that cannot fit.
        match (route.len() <= out.room()).then(draw).flatten() {
            Some(text) => writeln!(out, "\n{text}{moves}")?,
            None => {
                out.flush()?;
                let hint = if self.wants_picture() { "" } else { "; --draw FILE.png shows it" };
                output::note(format_args!("the route of {moves} is too large to draw here{hint}"));
            }
        }
        Ok(())
    }

    pub fn all_paths(&mut self, limit: Option<usize>, out: &mut Output) -> Result<()> {
        let mut routes = self.find_routes()?.peekable();
        if routes.peek().is_none() {
            return self.no_route("", self.no_answer().path(None::<()>), out);
        }
        let cost = if self.json { self.priced_route()?.and_then(|(_, cost)| cost) } else { None };
        let mut routes = routes.take(limit.unwrap_or(usize::MAX));
        routes.try_for_each(|route| self.write_route(&route, cost, out))
    }

    /// The least cost if moves have costs, else the fewest moves.
    pub fn total(&mut self, from: &[Point3], to: &[Point3]) -> gridleap::Result<Option<Total>> {
        let (from, to) = (Self::ends(from), Self::ends(to));
        match &mut self.priced {
            Some(priced) => priced.total(from, to),
            None => Ok(self.search.distance(from, to)?.map(Total::Whole)),
        }
    }

    pub fn route(
        &mut self,
        from: &[Point3],
        to: &[Point3],
    ) -> gridleap::Result<Option<Found<B::Cell>>> {
        let (from, to) = (Self::ends(from), Self::ends(to));
        Ok(match &mut self.priced {
            Some(priced) => priced.route(from, to)?.map(|(route, cost)| (route, Some(cost))),
            None => self.search.path(from, to)?.map(|route| (route, None)),
        })
    }

    /// Why there is no route; `None` if that cannot be found out, which leaves the answer standing.
    pub fn why_no_route(&mut self, from: &[Point3], to: &[Point3]) -> Result<Option<NoRoute>> {
        match self.search.why_no_route(Self::ends(from), Self::ends(to)) {
            // Where costs aside there is a route, their limit has ruled it out.
            Ok(why) => Ok(why.or(self.priced.is_some().then_some(NoRoute::TooFar))),
            Err(error) if self.is_trial => Err(error.into()),
            Err(_) => Ok(None),
        }
    }

    pub fn no_answer(&self) -> Answer {
        Answer::none(self.priced.is_some())
    }

    /// A route, once any picture is saved.
    fn find_route(&mut self) -> Result<Option<Found<B::Cell>>> {
        let setting = self.setting;
        let found = progress::spin("searching", || self.route(&setting.starts, &setting.goals))?;
        self.save_route(found.as_ref().map_or(&[], |(route, _)| route))?;
        Ok(found)
    }

    fn find_routes(&mut self) -> Result<Paths<B::Cell>> {
        let (from, to) = (self.starts(), self.goals());
        let routes = progress::spin("searching", || match &mut self.priced {
            Some(priced) => priced.routes(from, to),
            None => self.search.paths(from, to),
        });
        // The reader lets no cost through that another question would refuse.
        routes.map_err(|error| match error.kind() {
            ErrorKind::InvalidCost => {
                Failure::Refused(self.setting.notation.reword(&error.to_string()))
            }
            _ => error.into(),
        })
    }

    /// If moves have costs, the cheapest route of fewest moves. `Paths` tells neither it nor its cost.
    fn priced_route(&mut self) -> Result<Option<Found<B::Cell>>> {
        let setting = self.setting;
        let find = || self.priced.is_some().then(|| self.route(&setting.starts, &setting.goals));
        Ok(progress::spin("searching", find).transpose()?.flatten())
    }

    /// Saves a picture of a route, if one was asked for.
    pub fn save_route(&self, route: &[B::Cell]) -> Result<()> {
        if !self.wants_picture() {
            return Ok(());
        }
        // The picture's copy of the route grows by doubling.
        memory::check_room(1, route.len().next_power_of_two() * size_of::<Point3>())?;
        self.save(&self.picture().route(route))
    }

    fn write_route(
        &self,
        route: &Route<B::Cell>,
        cost: Option<Total>,
        out: &mut Output,
    ) -> Result<()> {
        let cells = route.iter().map(|&cell| self.write(cell));
        if self.json {
            let path = json::Each(cells.map(json::Cell));
            return json::line(out, &Answer::of(route.distance()).cost(cost).path(Some(path)));
        }
        Ok(writeln!(out, "{}", cells.format(" "))?)
    }

    /// Answers that there is no route, in text or in JSON, and says why.
    fn no_route(&mut self, text: &str, answer: Answer, out: &mut Output) -> Result<()> {
        let setting = self.setting;
        let find = || self.why_no_route(&setting.starts, &setting.goals);
        let why = progress::spin("no route; finding out why", find)?;
        match self.json {
            true => json::line(out, &answer.because(why))?,
            false => write!(out, "{text}")?,
        }
        out.flush()?;
        let limits = self.pair.map(|it| (it.flood.max_moves, it.max_cost)).unwrap_or_default();
        match why {
            Some(NoRoute::TooFar) if limits.1.is_some() => {
                let moves = if limits.0.is_some() { " and --max-moves" } else { "" };
                output::note(format_args!("no route is within --max-cost{moves}"));
            }
            Some(why @ NoRoute::GoalBlocked) => {
                output::note(format_args!("no route: {why}; {}", self.blocked_goal_hint()));
            }
            Some(why @ NoRoute::TooFar) => output::note(format_args!("{why} (--max-moves)")),
            Some(why) => output::note(format_args!("no route: {why}")),
            None => output::note("there is no route"),
        }
        Ok(())
    }
}
