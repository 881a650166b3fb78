//! All that the library asks of the machine: instructions, memory, threads, stacks and the clock.

mod address_space;
mod allowance;
#[cfg(target_os = "linux")]
mod cgroups;
mod clock;
mod cpu;
mod limits;
mod memory;
mod stack;
mod threads;

pub use address_space::spare_address_space;
pub(crate) use allowance::default_memory;
pub use allowance::{memory_that_fits, threads_that_fit};
pub use clock::{Deadline, Stopwatch};
pub(crate) use cpu::{Cpu, Modern, Portable, Widest, prefetch};
pub(crate) use memory::Words;
pub(crate) use stack::with_stack;
pub(crate) use threads::side_by_side;
pub use threads::{cores, search_thread};
