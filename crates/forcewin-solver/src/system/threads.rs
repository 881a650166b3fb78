//! The threads that searches run on.

use std::num::NonZero;
use std::{panic, thread};

use super::host::{Room, with_stack};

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

/// Runs the jobs side by side, the first on this thread. Each gets at least so much `stack`.
///
/// A job for which the system has no thread is left out, so the others must be able to do its work.
pub fn side_by_side(stack: usize, jobs: Vec<Box<dyn FnOnce() + Send + '_>>) {
    let mut jobs = jobs.into_iter();
    let (mut own, own_stack, stack) = (jobs.next(), stack, stack.max(STACK_BYTES));
    thread::scope(|scope| {
        let spawn = |job| {
            let _room = Room::find(stack)?;
            thread::Builder::new().stack_size(stack).spawn_scoped(scope, job).ok()
        };
        let helpers: Vec<_> = jobs.map_while(spawn).collect();
        let mut run_own = || own.take().map(|job| job());
        // A search that needs the stack finds out by itself if there is none.
        with_stack(own_stack, &mut run_own).unwrap_or_else(run_own);
        for helper in helpers {
            helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
    });
}
