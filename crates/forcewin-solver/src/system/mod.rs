//! All that the library asks of the machine: instructions, memory, threads, stacks, the clock and
//! its own files.

mod allowance;
mod built_in;
#[cfg(target_os = "linux")]
mod cgroups;
mod clock;
mod cpu;
#[cfg_attr(target_os = "unknown", path = "browser.rs")]
#[cfg_attr(not(target_os = "unknown"), path = "native/mod.rs")]
mod host;
mod limits;
mod products;
mod threads;

pub(crate) use allowance::default_memory;
pub use allowance::{memory_that_fits, threads_that_fit};
pub(crate) use built_in::BuiltIn;
pub use clock::{Deadline, Stopwatch};
pub(crate) use cpu::{Cpu, Modern, Portable, Widest, prefetch};
pub use host::spare_address_space;
pub(crate) use host::{File, Words, own_file, with_stack};
pub(crate) use products::PairProducts;
pub use threads::{cores, search_thread, side_by_side};

/// A browser has no long runs, so its download leaves out what the searches do for them.
pub(crate) const HAS_LONG_RUNS: bool = cfg!(not(target_os = "unknown"));
