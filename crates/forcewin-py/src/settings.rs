//! The memory and the threads of a solver.

use forcewin::Solver;
use forcewin::internal::cores;

/// A solver with these settings, or with the package's defaults.
pub fn solver(memory: Option<usize>, threads: Option<usize>) -> Solver {
    let memory = memory.unwrap_or_else(Solver::default_memory);
    Solver::new().memory(memory).threads(threads.unwrap_or_else(cores))
}
