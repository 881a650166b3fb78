//! Solvers that work side by side, each on positions of its own.

use super::Solver;
use crate::system::side_by_side;

/// Solvers that share out the memory and the threads of one, and have its book and its monitor.
pub struct SolverPool(Vec<Solver>);

impl SolverPool {
    /// So many parts of `whole`, but at least one. [`Solver::room_for_threads`] tells how many fit.
    pub fn new(whole: &Solver, count: usize) -> Self {
        let count = count.max(1);
        Self((0..count).map(|_| whole.part(count)).collect())
    }

    /// The solvers, which keep their tables from run to run.
    pub fn solvers(&mut self) -> &mut [Solver] {
        &mut self.0
    }

    /// Runs `work` with each solver on a thread of its own, the first on this one.
    ///
    /// The system may refuse threads. So `work` should take jobs from a queue until that is empty.
    pub fn run(&mut self, work: &(dyn Fn(&mut Solver) + Sync)) {
        let jobs = self.0.iter_mut().map(|solver| Box::new(move || work(solver)) as _);
        side_by_side(0, jobs.collect());
    }
}
