//! How many threads and how much memory fit what the machine allows.

use std::hint;
use std::sync::OnceLock;

use super::limits::available_memory;
use super::threads::cores;

/// The default memory from which on the machine counts as roomy.
const ROOMY_BYTES: usize = 1 << 30;

/// On a cramped machine, each thread needs this much of the default memory. Its stack and its
/// allocator's arena reserve twice that, and under `ulimit -v` they would crowd out all else.
const SHARE_BYTES: usize = 40 << 20;

/// The threads that read, print and wait for Ctrl-C.
const OTHER_THREADS: usize = 3;

/// 1 GiB or a quarter of what the machine allows this process, whichever is less.
pub(crate) fn default_memory() -> usize {
    static BYTES: OnceLock<u64> = OnceLock::new();
    *BYTES.get_or_init(|| (available_memory() / 4).min(ROOMY_BYTES as u64)) as usize
}

/// The number of threads that the user asked for, or else one for each core, if they fit.
pub fn threads_that_fit(requested: Option<usize>) -> usize {
    let wanted = requested.unwrap_or_else(cores);
    match default_memory() {
        ROOMY_BYTES.. => wanted,
        bytes => wanted.min(bytes / SHARE_BYTES).max(1),
    }
}

/// The memory for tables: what the user asked for, as far as that leaves room for the threads.
///
/// Tables reserve all that they may, and would leave nothing for the next small allocation.
pub fn memory_that_fits(requested: Option<usize>, threads: usize) -> usize {
    let default = default_memory();
    let for_threads = (threads + OTHER_THREADS).saturating_mul(2 * SHARE_BYTES);
    let mut bytes = requested.unwrap_or(default);
    while bytes > default && !can_reserve(bytes.saturating_add(for_threads)) {
        bytes = default.max(bytes / 4 * 3);
    }
    bytes
}

fn can_reserve(bytes: usize) -> bool {
    hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}
