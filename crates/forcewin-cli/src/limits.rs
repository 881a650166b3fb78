//! The limits that searching commands share, and the solver that keeps to them.

use std::time::Duration;

use forcewin::internal::{memory_that_fits, threads_that_fit};
use forcewin::{Question, Reason, Solver};
use forcewin_view::words;

use crate::options::{self, TimeLimit};
use crate::{interrupt, progress, report};

/// How long after Ctrl-C a stalled output may hold up the exit.
const GRACE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct LimitArgs {
    /// The time for each position: 500ms, 10s, 2m, 1h, or none
    #[arg(long, default_value = "60s", value_parser = options::time, help_heading = "Limits")]
    pub time: TimeLimit,

    /// The most nodes to search for each position
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub nodes: Option<u64>,

    #[command(flatten)]
    pub machine: MachineArgs,
}

#[derive(clap::Args)]
pub struct MachineArgs {
    /// The most memory to use, such as 256M [default: 1G, or a quarter of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = options::memory, help_heading = "Limits")]
    pub memory: Option<usize>,

    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads, help_heading = "Limits")]
    pub threads: Option<usize>,
}

impl LimitArgs {
    /// A question with these limits.
    pub fn question(&self) -> Question {
        Question::new().time(self.time.0).nodes(self.nodes)
    }
}

impl MachineArgs {
    /// A solver with these threads and this memory, as far as they fit the machine. It shows its
    /// progress, and Ctrl-C interrupts it.
    pub fn solver(&self) -> Solver {
        let threads = threads_that_fit(self.threads);
        let solver = Solver::new().threads(threads).memory(memory_that_fits(self.memory, threads));
        solver.monitor(interrupt::on_ctrl_c(progress::monitor(), GRACE))
    }
}

/// What stopped the work, and the way out.
pub fn way_out(reason: Reason) -> String {
    words::way_out(reason, report::option)
}
