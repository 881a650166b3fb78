//! All that the library asks of the machine: its instructions, memory and clock.

mod cpu;
mod limits;
mod memory;

pub(crate) use cpu::{Cpu, Modern, Portable, Widest, prefetch};
pub(crate) use limits::available_memory;
pub(crate) use memory::Words;
pub(crate) use std::time::Instant;
