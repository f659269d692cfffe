//! What the caller said about a file.

use super::Format;
use crate::point::Point;

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub format: Option<Format>,
    pub skipped_lines: Option<usize>,
    pub layered: bool,
    pub open: Option<String>,
    pub blocked: Option<String>,
    /// The marks that were asked for, and those of `S` and `E` that are still in use.
    pub marks: Vec<char>,
    pub end_marks: Vec<char>,
    pub numbers_are_costs: bool,
    pub costs: Vec<(String, f64)>,
    pub marked_pixels: Vec<Point>,
    pub threshold: Option<u8>,
}

impl Options {
    pub fn has_costs(&self) -> bool {
        self.numbers_are_costs || !self.costs.is_empty()
    }

    pub fn has_list(&self) -> bool {
        self.open.is_some() || self.blocked.is_some()
    }
}

/// The items of a list of symbols or colours.
pub(super) fn items(list: &str) -> impl Iterator<Item = &str> + Clone {
    list.split([',', ' ']).filter(|item| !item.is_empty())
}
