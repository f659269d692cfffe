//! The objects of the JSON output. Programs match on their keys and words, so those never change.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};

use gridleap::NoRoute;
use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use crate::cell::Written;
use crate::failure::Result;
use crate::matrix::Matrix;
use crate::output::Output;
use crate::total::Total;

/// Writes an object on a line of its own.
pub fn line(out: &mut Output, object: &impl Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, object).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// The answer about one pair. By default there is no route.
#[derive(Default, Serialize)]
pub struct Answer<P = ()> {
    distance: Option<u64>,
    /// Absent unless moves have costs, and `null` if there is no route.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Option<Total>>,
    /// A string, as it may pass what other programs can hold in a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<String>,
    /// Absent unless a route was asked for, and `null` if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Option<P>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<u64>,
}

impl Answer {
    pub fn of(distance: u64) -> Self {
        Self { distance: Some(distance), ..Self::default() }
    }

    pub fn cost(self, cost: Option<Total>) -> Self {
        Self { cost: cost.map(Some), ..self }
    }

    /// With no route, `cost` is there only if moves have costs.
    pub fn none(has_costs: bool) -> Self {
        Self { cost: has_costs.then_some(None), ..Self::default() }
    }

    pub fn count(self, count: &impl Display) -> Self {
        Self { count: Some(count.to_string()), ..self }
    }

    pub fn path<P>(self, path: Option<P>) -> Answer<P> {
        let Self { distance, cost, count, reason, region, path: _ } = self;
        Answer { distance, cost, count, path: Some(path), reason, region }
    }
}

impl<P> Answer<P> {
    pub fn because(self, why: Option<NoRoute>) -> Self {
        let (reason, region) = match why {
            Some(NoRoute::GoalBlocked) => ("goal-blocked", None),
            Some(NoRoute::NeverReached) => ("never-reached", None),
            Some(NoRoute::StartShutIn { cells, .. }) => ("start-shut-in", Some(cells)),
            Some(NoRoute::GoalShutIn { cells, .. }) => ("goal-shut-in", Some(cells)),
            Some(NoRoute::TooFar) => ("too-far", None),
            _ => ("unknown", None),
        };
        Self { reason: Some(reason), region, ..self }
    }
}

#[derive(Serialize)]
pub struct Field<'a> {
    pub field: Matrix<'a>,
}

#[derive(Serialize)]
pub struct Layers<'a, C> {
    pub layers: &'a [u64],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<C>,
}

#[derive(Serialize)]
pub struct Regions<'a> {
    pub regions: &'a [u64],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labels: Option<Matrix<'a>>,
}

#[derive(Serialize)]
pub struct Diameter {
    pub diameter: Option<u64>,
    pub from: Option<Cell>,
    pub to: Option<Cell>,
    pub connected: bool,
}

#[derive(Serialize)]
pub struct Walks {
    pub length: u64,
    /// A string, as the count of an [`Answer`] is.
    pub walks: String,
}

/// A list of numbers, or a square as a string.
pub struct Cell(pub Written);

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Written::Pair(numbers) => numbers.serialize(serializer),
            Written::Triple(numbers) => numbers.serialize(serializer),
            name => serializer.collect_str(name),
        }
    }
}

/// A list whose items are made as they are written.
pub struct Each<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// As [`Each`], for items that a search makes once, and may fail to.
pub struct Stream<I>(pub RefCell<I>);

impl<T: Serialize, I: Iterator<Item = gridleap::Result<T>>> Serialize for Stream<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for item in &mut *self.0.borrow_mut() {
            list.serialize_element(&item.map_err(S::Error::custom)?)?;
        }
        list.end()
    }
}
