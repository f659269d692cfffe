//! Timing, and the table of targets.

use std::time::Instant;

/// The seconds that a job takes, at its best of a few runs, and its result.
pub fn time<T>(mut job: impl FnMut() -> T) -> (f64, T) {
    let (mut best, began) = (f64::MAX, Instant::now());
    for run in 1.. {
        let start = Instant::now();
        let result = std::hint::black_box(job());
        best = best.min(start.elapsed().as_secs_f64());
        if run == 9 || began.elapsed().as_secs_f64() > 0.5 {
            return (best, result);
        }
    }
    unreachable!()
}

pub fn show(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| seconds >= scale).unwrap_or((1e-9, "ns"));
    let value = seconds / scale;
    format!("{value:.*} {unit}", usize::from(value < 100.0))
}

pub fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

#[derive(Default)]
pub struct Report(Vec<String>);

impl Report {
    pub fn at_least(&mut self, job: &str, measured: f64, target: f64) {
        self.add(job, format!("at least {target}"), measured, measured >= target);
    }

    pub fn at_most(&mut self, job: &str, measured: f64, target: f64) {
        self.add(job, format!("at most {target}"), measured, measured <= target);
    }

    /// A target for the geometric mean of some ratios, and perhaps one for the worst of them.
    pub fn ratios(&mut self, job: &str, ratios: &[f64], mean: f64, worst: Option<f64>) {
        let logs: f64 = ratios.iter().map(|ratio| ratio.ln()).sum();
        self.at_least(&format!("{job}: mean"), (logs / ratios.len() as f64).exp(), mean);
        if let Some(worst) = worst {
            self.at_least(
                &format!("{job}: worst"),
                ratios.iter().copied().fold(f64::MAX, f64::min),
                worst,
            );
        }
    }

    fn add(&mut self, job: &str, target: String, measured: f64, holds: bool) {
        let verdict = if holds { "" } else { " (missed)" };
        self.0.push(format!("| {job} | {target} | {measured:.2}{verdict} |"));
    }

    pub fn print(&self) {
        println!("\n## targets\n");
        header(&["Job", "Target", "Measured"]);
        self.0.iter().for_each(|row| println!("{row}"));
    }
}
