//! `show`: the board as it was read.

use std::io::Write;

use clap::ValueEnum;
use gridleap::{Indexer, Point3};
use itertools::Itertools;

use super::job::{Job, Playable, cells};
use crate::failure::Result;
use crate::output::{Output, counted, harmless};
use crate::progress;
use crate::setting::Setting;

/// More cells than this are counted, not listed.
const LISTED: usize = 8;

impl<B: Playable> Job<'_, B> {
    pub fn show(&self, out: &mut Output) -> Result<()> {
        let Setting { args, notation, origin, starts, goals, blocks, .. } = self.setting;
        let marks = origin.iter().flat_map(|origin| &origin.marks);
        let mut picture = self.picture();
        for (mark, points) in marks.clone().filter(|(mark, _)| !"SE".contains(*mark)) {
            picture = picture.marks(*mark, cells::<B::Cell>(points));
        }
        if self.board.dense().is_none() {
            picture = picture.window(cells::<B::Cell>(blocks));
        }
        self.save(&picture)?;

        let mut facts = vec![("size".into(), notation.size.to_string())];
        facts.extend(origin.iter().map(|origin| ("format".into(), origin.format.to_string())));
        facts.extend(args.wrap.map(|wrap| ("wrap".into(), name(&wrap))));
        facts.extend(args.cells.hex.map(|layout| ("hex".into(), name(&layout))));
        facts.push(("blocked".into(), self.blocked()));
        let marks =
            marks.map(|(mark, points)| (format!("mark {}", harmless(&mark.to_string())), points));
        let lists = marks.chain([("start".into(), starts), ("goal".into(), goals)]);
        facts.extend(
            lists
                .filter(|(_, points)| !points.is_empty())
                .map(|(key, points)| (key, self.listed(points))),
        );
        for (key, value) in facts {
            writeln!(out, "{key:8} {value}")?;
        }
        match picture.text(out.terminal()) {
            Ok(text) => write!(out, "\n{text}")?,
            Err(_) if self.wants_picture() => {}
            Err(_) => writeln!(out, "\nIt is too large to draw here; --draw FILE.png shows it.")?,
        }
        Ok(())
    }

    fn blocked(&self) -> String {
        let Some(dense) = self.board.dense() else {
            return counted(self.setting.blocks.len(), "cell");
        };
        let count = || {
            let all = (0..dense.count()).filter_map(|index| dense.cell(index));
            all.filter(|&cell| !self.board.is_open(cell)).count()
        };
        let blocked = match self.setting.origin {
            Some(_) => progress::spin("counting", count),
            None => self.setting.blocks.len(),
        };
        let percent = 100.0 * blocked as f64 / dense.count() as f64;
        format!("{blocked} of {} ({percent:.1}%)", counted(dense.count(), "cell"))
    }

    fn listed(&self, points: &[Point3]) -> String {
        let first = cells(points).take(LISTED).map(|cell| self.write(cell)).join(" ");
        match points.len().saturating_sub(LISTED) {
            0 => first,
            more => format!("{first} and {more} more"),
        }
    }
}

fn name(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}
