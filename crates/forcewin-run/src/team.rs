//! The threads of one machine, at work on a run.

use std::sync::{Condvar, Mutex};

use forcewin::internal::SolverPool;
use forcewin::{Reason, Solver};
use forcewin_analysis::tree::KeptTree;

use crate::progress::Show;
use crate::{Error, Job, Limits, Result, Run};

struct Shared<'a> {
    run: &'a mut Run,
    has_recorded: bool,
    /// Whether no further job is to be started.
    is_ending: bool,
    /// The limit that has been reached. The jobs under way still get to their own share of it.
    limit: Option<Reason>,
}

impl Run {
    /// Works until the position is settled, with the threads and the memory of `solver`.
    pub fn search(&mut self, solver: &Solver, limits: &Limits, show: Show) -> Result<()> {
        let root = self.position().clone();
        let threads = SolverPool::room(solver, root.game(), None);
        let mut pool = SolverPool::new(solver, threads);
        let shared =
            Mutex::new(Shared { run: self, has_recorded: false, is_ending: false, limit: None });
        let (lock, news) = (|| shared.lock().expect("no worker has panicked"), Condvar::new());
        let trees = Vec::from_iter((0..threads).map(|_| Mutex::new(KeptTree::default())));
        let workers = pool.watched_by().clone();
        let next = |worker| {
            let mut state = lock();
            while !state.is_ending {
                if let Some(job) = state.run.next_job(worker) {
                    return Some((job, &trees[worker], !state.has_recorded));
                } else if state.run.outcome().is_some() {
                    workers.interrupt();
                    break;
                }
                state = news.wait(state).expect("no worker has panicked");
            }
            None
        };
        // However short its limits, a run gets somewhere: its first job is kept even if it is cut short.
        let worked =
            pool.for_each(next, |solver, (job, tree, is_first): (Job, &Mutex<_>, bool)| {
                let tree = &mut *tree.lock().expect("each worker has its own");
                let (report, stopped) =
                    job.work(&root, (solver, tree), &limits.question(threads), is_first);
                let mut state = lock();
                state.run.give_back(&job);
                let recorded = report.map_or(Ok(()), |report| {
                    limits.spend(report.job.nodes);
                    state.has_recorded = true;
                    state.run.record(report)
                });
                state.is_ending |= recorded.is_err() || stopped.is_some();
                state.limit = state.limit.or(stopped);
                state.run.progress().into_iter().for_each(show);
                news.notify_all();
                let failure =
                    stopped.filter(|reason| !matches!(reason, Reason::Nodes | Reason::Time));
                recorded.and(failure.map(Error::Stopped).map_or(Ok(()), Err))
            });
        let limit = lock().limit;
        match worked.and(limit.map(Error::Stopped).map_or(Ok(()), Err)) {
            Err(Error::Stopped(_)) if self.outcome().is_some() => Ok(()),
            result => result,
        }
    }
}
