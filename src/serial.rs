//! Cells, pieces and routes for serde.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Piece, Point, Point3, Route, StateCell};

/// `[row, col]`. Needs the feature `serde`.
impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        <[i64; 2]>::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[i64; 2]>::deserialize(deserializer).map(Self::from)
    }
}

/// `[layer, row, col]`. Needs the feature `serde`.
impl Serialize for Point3 {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        <[i64; 3]>::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Point3 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[i64; 3]>::deserialize(deserializer).map(Self::from)
    }
}

/// `[cell, state]`. Needs the feature `serde`.
impl<C: Serialize, T: Serialize> Serialize for StateCell<C, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.cell, &self.state).serialize(serializer)
    }
}

impl<'de, C: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for StateCell<C, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(cell, state)| Self { cell, state })
    }
}

/// The piece's text as `{:#}` prints it, such as `"knight"`, which loses nothing. Needs the feature `serde`.
impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#}"))
    }
}

impl<'de> Deserialize<'de> for Piece {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}

/// The list of its cells. Needs the feature `serde`.
impl<C: Serialize> Serialize for Route<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

/// An empty list is an error. Nothing checks that the cells are a move apart.
impl<'de, C: Copy + Deserialize<'de>> Deserialize<'de> for Route<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let cells = Vec::deserialize(deserializer)?;
        if cells.is_empty() {
            return Err(Error::invalid_length(0, &"a route with at least its start"));
        }
        Ok(Self::new(cells))
    }
}
