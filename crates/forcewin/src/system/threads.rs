//! The threads that searches run on.

use std::num::NonZero;
use std::{panic, thread};

/// As much as a main thread has, which all but the largest boards make do with.
const STACK_BYTES: usize = 8 << 20;

/// How many threads can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// A builder for a thread that will search.
pub fn search_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Runs the jobs side by side, the first on this thread.
///
/// A job for which the system has no thread is left out, so the others must be able to do its work.
pub(crate) fn side_by_side(jobs: Vec<Box<dyn FnOnce() + Send + '_>>) {
    let mut jobs = jobs.into_iter();
    let own = jobs.next();
    thread::scope(|scope| {
        let spawn = |job| search_thread().spawn_scoped(scope, job).ok();
        let helpers: Vec<_> = jobs.filter_map(spawn).collect();
        own.into_iter().for_each(|job| job());
        for helper in helpers {
            helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
    });
}
