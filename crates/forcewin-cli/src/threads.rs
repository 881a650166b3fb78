//! The threads that searches run on.

use std::num::NonZero;
use std::thread;

/// As much as a main thread has: a search recurses once for each cell of the board.
const STACK_BYTES: usize = 8 << 20;

/// The number of threads that the user asked for, or else one for each core.
pub fn count(requested: Option<usize>) -> usize {
    requested.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get))
}

/// A builder for a thread that will search.
pub fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}
