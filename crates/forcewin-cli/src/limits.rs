//! The limits that every searching command takes. Each has its own default for `--time`.

use forcewin::internal::{memory_that_fits, threads_that_fit};
use forcewin::{Reason, Solver};
use forcewin_view::words;

use crate::{options, report};

#[derive(clap::Args)]
pub struct LimitArgs {
    /// The most nodes to search for each position
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub nodes: Option<u64>,

    /// The most memory for the search, such as 256M [default: 1G, or a quarter of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = options::memory, help_heading = "Limits")]
    pub memory: Option<usize>,

    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads, help_heading = "Limits")]
    threads: Option<usize>,
}

impl LimitArgs {
    pub fn threads(&self) -> usize {
        threads_that_fit(self.threads)
    }

    /// The solver with these threads and this memory, as far as they fit the machine.
    pub fn apply(&self, solver: Solver) -> Solver {
        solver.threads(self.threads()).memory(memory_that_fits(self.memory, self.threads()))
    }
}

/// What stopped the work, and the way out.
pub fn advice(reason: Reason) -> String {
    words::advice(reason, report::option)
}
