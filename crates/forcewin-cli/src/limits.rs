//! The limits that every searching command takes. Each has its own default for `--time`.

use forcewin::Reason;

use crate::{options, threads};

#[derive(clap::Args)]
pub struct LimitArgs {
    /// The most nodes to search for each position
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub nodes: Option<u64>,

    /// The most memory for the search, such as 256M [default: 1G, or a quarter of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = options::memory, help_heading = "Limits")]
    memory: Option<usize>,

    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads, help_heading = "Limits")]
    threads: Option<usize>,
}

impl LimitArgs {
    pub fn threads(&self) -> usize {
        threads::count(self.threads)
    }

    pub fn memory(&self) -> usize {
        threads::memory(self.memory, self.threads())
    }
}

/// What stopped the work, and the way out.
pub fn advice(reason: Reason) -> &'static str {
    match reason {
        Reason::Time => "time ran out; raise --time",
        Reason::Nodes => "the node limit was reached; raise --nodes",
        Reason::Memory => "the system refused memory",
        _ => "the search was interrupted",
    }
}
