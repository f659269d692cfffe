//! The threads of the commands that use all cores.

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Starts rayon's threads. If the system refuses them, the work stays on this thread for as long
/// as the returned pool is kept.
#[must_use]
pub fn start() -> Option<ThreadPool> {
    ThreadPoolBuilder::new().build_global().err()?;
    ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok()
}
