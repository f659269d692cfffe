//! Timing, and the table of targets.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::Instant;

/// Each job's best time in seconds, and its result. The jobs take turns for up to nine rounds, so
/// that a busy spell of the machine does not fall on one of them alone.
pub fn race<T, const N: usize>(mut jobs: [impl FnMut() -> T; N]) -> [(f64, T); N] {
    let mut results = race_all(&mut jobs).into_iter();
    [(); N].map(|()| results.next().unwrap())
}

fn race_all<T>(jobs: &mut [impl FnMut() -> T]) -> Vec<(f64, T)> {
    let (began, seconds) = (Instant::now(), 2 * jobs.len() as u64);
    let mut round = || {
        Vec::from_iter(jobs.iter_mut().map(|job| {
            let start = Instant::now();
            let result = black_box(job());
            (start.elapsed().as_secs_f64(), result)
        }))
    };
    let mut best = round();
    for _ in (1..9).take_while(|_| began.elapsed().as_secs() < seconds) {
        best.iter_mut().zip(round()).for_each(|(best, (seconds, _))| best.0 = best.0.min(seconds));
    }
    best
}

/// One of several different jobs in a race.
pub type Job<'a, T> = &'a dyn Fn() -> T;

pub fn time<T>(job: impl FnMut() -> T) -> (f64, T) {
    let [best] = race([job]);
    best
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
pub struct Report {
    rows: Vec<String>,
    /// In a run that measures memory and not time: the most bytes that a job holds.
    pub peak: Option<fn(Job<'_, ()>) -> u64>,
}

impl Report {
    /// Races a job against some rivals, checks the answers, and prints a row for each rival.
    pub fn duel<T: PartialEq + Debug>(
        &mut self,
        job: &str,
        target: f64,
        mine: Job<'_, T>,
        rivals: &[(&str, Job<'_, T>)],
    ) {
        if self.peak.is_some() {
            return;
        }
        let mut jobs = Vec::from_iter([mine].into_iter().chain(rivals.iter().map(|rival| rival.1)));
        let results = race_all(&mut jobs);
        let ((mine, answers), mut worst) = (&results[0], f64::MAX);
        for ((rival, _), (theirs, expected)) in rivals.iter().zip(&results[1..]) {
            assert_eq!(answers, expected, "{job}, against {rival}");
            println!(
                "| {job} | {} | {rival} | {} | {:.2} |",
                show(*mine),
                show(*theirs),
                theirs / mine
            );
            worst = worst.min(theirs / mine);
        }
        self.at_least(job, worst, target);
    }

    /// Compares the peak memory of a job with its rival's, if the allocator counts.
    pub fn weigh<T>(&mut self, job: &str, target: f64, jobs: [Job<'_, T>; 2]) {
        if let Some(peak) = self.peak {
            let [mine, theirs] = jobs.map(|job| peak(&|| drop(job())) as f64);
            self.at_most(&format!("{job}: peak memory over the rival's"), mine / theirs, target);
        }
    }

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
        self.rows.push(format!("| {job} | {target} | {measured:.2}{verdict} |"));
    }

    pub fn print(&self) {
        println!("\n## targets\n");
        header(&["Job", "Target", "Measured"]);
        self.rows.iter().for_each(|row| println!("{row}"));
    }
}
