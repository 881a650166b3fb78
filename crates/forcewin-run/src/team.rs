//! The threads of one machine, at work on a run.

use std::sync::{Condvar, Mutex};

use forcewin::internal::SolverPool;
use forcewin::{Game, Monitor, Reason, Solver};

use crate::{Error, Limits, Progress, Run};

/// As many solvers as `whole` has threads and memory for, each with tables of its own, and a monitor
/// that stops them without stopping `whole`.
pub fn team(whole: &Solver, game: Game) -> (SolverPool, Monitor) {
    let count = whole.thread_limit().min(whole.room_for_threads(game, None));
    let monitor = whole.watched_by().deputy();
    (SolverPool::new(&whole.part(1).threads(count).monitor(monitor.clone()), count), monitor)
}

struct Shared<'a> {
    run: &'a mut Run,
    workers: usize,
    has_recorded: bool,
    error: Option<Error>,
}

impl Run {
    /// Works until the position is settled, with the threads and the memory of `solver`.
    pub fn search(
        &mut self,
        solver: &Solver,
        limits: &Limits,
        show: &(dyn Fn(Progress) + Sync),
    ) -> Result<(), Error> {
        let root = self.position().clone();
        let (mut pool, finished) = team(solver, root.game());
        let threads = pool.solvers().len();
        let shared = Mutex::new(Shared { run: self, workers: 0, has_recorded: false, error: None });
        let (lock, news) = (|| shared.lock().expect("no worker has panicked"), Condvar::new());
        pool.run(&|solver| {
            let mut state = lock();
            let worker = state.workers;
            state.workers += 1;
            while state.error.is_none() && state.run.outcome().is_none() {
                let Some(job) = state.run.next_job(worker) else {
                    // Looking for a job may have settled the position.
                    if state.run.outcome().is_none() {
                        state = news.wait(state).expect("no worker has panicked");
                    }
                    continue;
                };
                // However short its limits, a run gets somewhere.
                let is_first = !state.has_recorded;
                drop(state);
                let (report, stopped) =
                    job.work(&root, solver, &limits.question(threads), is_first);
                state = lock();
                let recorded = match report {
                    Some(report) => {
                        limits.spend(report.job.nodes);
                        state.has_recorded = true;
                        state.run.record(&report)
                    }
                    None => {
                        state.run.give_back(&job);
                        Ok(())
                    }
                };
                state.error = state.error.take().or(recorded.err()).or(stopped.map(Error::Stopped));
                state.run.progress().into_iter().for_each(show);
                news.notify_all();
            }
            if !matches!(state.error, Some(Error::Stopped(Reason::Nodes | Reason::Time))) {
                finished.interrupt();
            }
            news.notify_all();
        });
        let Shared { error, .. } = shared.into_inner().expect("no worker has panicked");
        match error {
            Some(Error::Stopped(_)) if self.outcome().is_some() => Ok(()),
            error => error.map_or(Ok(()), Err),
        }
    }
}
