//! Solvers that work side by side, each on jobs of its own. Every feature that has many positions to
//! solve runs them through here.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use super::Solver;
use crate::knowledge::threats::Threats;
use crate::rules::Game;
use crate::search::{Monitor, Task};
use crate::system::{Stopwatch, side_by_side};

/// Solvers that divide the memory and the threads of one solver among them. They use its book, and
/// stop when its monitor is interrupted.
pub struct SolverPool {
    solvers: Vec<Solver>,
    monitor: Monitor,
}

impl SolverPool {
    /// Divides `whole` into `count` solvers, but at least one.
    pub fn new(whole: &Solver, count: usize) -> Self {
        let (count, monitor) = (count.max(1), whole.monitor.child());
        let solvers = (0..count).map(|_| whole.part(count).monitor(monitor.clone())).collect();
        Self { solvers, monitor }
    }

    /// How many solvers for `game` the threads and the memory of `whole` have room for.
    pub fn room(whole: &Solver, game: Game, threats: Option<Threats>) -> usize {
        whole.share().room_for_threads(Task::new(game, threats).thread_bytes()).min(whole.threads)
    }

    /// The solvers, which keep their tables from run to run.
    pub fn solvers(&mut self) -> &mut [Solver] {
        &mut self.solvers
    }

    /// A monitor that stops these solvers, but not the one that they were made from.
    pub fn watched_by(&self) -> &Monitor {
        &self.monitor
    }

    /// Runs each solver on a thread of its own. A solver calls `next` with its number to get a job,
    /// and does the `work` on that job, until `next` has none. The first error interrupts the other
    /// solvers.
    pub fn for_each<Job, E: Send>(
        &mut self,
        next: impl FnMut(usize) -> Option<Job> + Send,
        work: impl Fn(&mut Solver, Job) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        self.monitor.reset();
        let (next, error, monitor) = (Mutex::new(next), Mutex::new(None), &self.monitor);
        let run = &|number: usize, solver: &mut Solver| {
            let take = || Some(locked(&next)).filter(|_| locked(&error).is_none())?(number);
            if let Err(cause) = std::iter::from_fn(take).try_for_each(|job| work(solver, job)) {
                locked(&error).get_or_insert(cause);
                monitor.interrupt();
            }
        };
        let solvers = self.solvers.iter_mut().enumerate();
        side_by_side(
            0,
            solvers.map(|(number, it)| Box::new(move || run(number, it)) as _).collect(),
        );
        locked(&error).take().map_or(Ok(()), Err)
    }

    /// Like [`Self::for_each`], and hands the results to `deliver` in the order of their jobs. The
    /// solvers pause while `most_waiting` results wait behind a slow one.
    pub fn in_order<Job, T: Send, E: Send>(
        &mut self,
        most_waiting: usize,
        mut next: impl FnMut() -> Option<Job> + Send,
        work: impl Fn(&mut Solver, Job) -> T + Sync,
        deliver: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        // The outlet holds the number of the result that is due (none after an error), the results
        // that have come early, and `deliver`.
        let (outlet, has_room) = (Mutex::new((Some(0), BTreeMap::new(), deliver)), Condvar::new());
        let mut numbers = 0_u64..;
        self.for_each(
            |_| next().and_then(|job| Some((numbers.next()?, job))),
            |solver, (number, job)| {
                let (result, mut guard) = (work(solver, job), locked(&outlet));
                let (due, waiting, deliver) = &mut *guard;
                waiting.insert(number, result);
                if waiting.len() >= most_waiting {
                    has_room.notify_all();
                }
                while let Some((number, result)) = due.and_then(|due| waiting.remove_entry(&due)) {
                    deliver(result).inspect_err(|_| *due = None)?;
                    *due = Some(number + 1);
                }
                drop(has_room.wait_while(guard, |(due, waiting, _)| {
                    due.is_some() && waiting.len() >= most_waiting
                }));
                Ok(())
            },
        )
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no other solver has panicked")
}

/// How many positions make one job: many while they are easy, so that they share the cost of the
/// locks, and one when they are hard, so that they do not pile up behind one thread.
pub struct Pace {
    size: AtomicUsize,
    largest: usize,
}

impl Pace {
    const TARGET: Duration = Duration::from_millis(2);

    /// It starts with one position, and never has more than `largest`.
    pub fn new(largest: usize) -> Self {
        Self { size: AtomicUsize::new(1), largest: largest.max(1) }
    }

    /// The positions for the next job.
    pub fn size(&self) -> usize {
        self.size.load(Relaxed)
    }

    /// Runs a `job` of so many positions, and sets the next size by the time that it took.
    pub fn time<T>(&self, size: usize, job: impl FnOnce() -> T) -> T {
        let (start, result) = (Stopwatch::start(), job());
        let factor = Self::TARGET.div_duration_f64(start.elapsed()).min(8.0);
        self.size.store(((size as f64 * factor) as usize).clamp(1, self.largest), Relaxed);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pool() -> SolverPool {
        SolverPool::new(&Solver::new().memory(1 << 20), 4)
    }

    #[test]
    fn results_come_in_the_order_of_their_jobs_however_few_may_wait() {
        for most_waiting in [1, 3, usize::MAX] {
            let (mut jobs, mut results) = (0..300_u64, Vec::new());
            let work = |_: &mut Solver, job: u64| {
                std::thread::sleep(Duration::from_micros(job % 7 * 50));
                job
            };
            let deliver = |result| {
                results.push(result);
                Ok::<_, ()>(())
            };
            assert_eq!(pool().in_order(most_waiting, || jobs.next(), work, deliver), Ok(()));
            assert!(results.into_iter().eq(0..300));
        }
    }

    #[test]
    fn an_error_ends_endless_work_and_interrupts_only_the_pool() {
        let (whole, mut jobs, mut last) = (Solver::new().memory(1 << 20), 0.., 0);
        let mut pool = SolverPool::new(&whole, 4);
        let deliver = |job| {
            last = job;
            if job == 50 { Err(job) } else { Ok(()) }
        };
        assert_eq!(pool.in_order(2, || jobs.next(), |_, job| job, deliver), Err(50));
        assert_eq!(last, 50);
        assert!(pool.watched_by().is_interrupted() && !whole.watched_by().is_interrupted());
    }
}
