//! The threads that searches run on.

use std::num::NonZero;
use std::thread;

use forcewin::Solver;

/// As much as a main thread has: a search recurses once for each cell of the board.
const STACK_BYTES: usize = 8 << 20;

/// The default memory from which on the machine counts as roomy.
const ROOMY_BYTES: usize = 1 << 30;

/// On a cramped machine, each thread needs this much of the default memory. Its stack and its
/// allocator's arena reserve twice that, and under `ulimit -v` they would crowd out all else.
const SHARE_BYTES: usize = 40 << 20;

/// The number of threads that the user asked for, or else one for each core, if they fit.
pub fn count(requested: Option<usize>) -> usize {
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let wanted = requested.unwrap_or_else(cores);
    match Solver::default_memory() {
        ROOMY_BYTES.. => wanted,
        bytes => wanted.min(bytes / SHARE_BYTES).max(1),
    }
}

/// A builder for a thread that will search.
pub fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}
