//! A sign of life during long work.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that is done sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_millis(100);

/// Does some work under a spinner, if standard error is a terminal. The work must print nothing.
pub fn spin<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    track(doing, None, |_| work())
}

/// As [`spin`], with a bar if the `total` is known. The work reports each part that it has done.
pub fn track<T>(
    doing: &'static str,
    total: Option<u64>,
    work: impl FnOnce(&dyn Fn(u64)) -> T,
) -> T {
    if !io::stderr().is_terminal() {
        return work(&|_| ());
    }
    let template = match total {
        Some(_) => "{spinner} {msg} [{bar:30}] {percent}% {elapsed}",
        None => "{spinner} {msg} {elapsed}",
    };
    let bar =
        &ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_message(doing);
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    thread::scope(|scope| {
        // Dropping the sender, as the work ends, wakes the painter.
        let (_working, ended) = mpsc::channel::<()>();
        let paint = move || {
            let lasts = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if lasts(PATIENCE) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while lasts(FRAME) {
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        };
        // With no thread to be had, the work is done unseen.
        let _ = thread::Builder::new().spawn_scoped(scope, paint);
        work(&|part| bar.inc(part))
    })
}
