//! Solving the positions of a plan on several threads.

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use forcewin::internal::SolverPool;
use forcewin::{BookPlan, Reason, Solver};
use indicatif::HumanDuration;

use super::journal::Journal;
use crate::exit::Failure;
use crate::progress;

const NO_PANIC: &str = "no other worker has panicked";

/// Finds the scores that are missing, with the parts of `whole`. Only Ctrl-C leaves some so.
pub fn fill(
    scores: &mut [Option<i32>],
    plan: &BookPlan,
    journal: &Journal,
    whole: &Solver,
    threads: usize,
) -> Result<(), Failure> {
    let missing: Vec<usize> = (0..scores.len()).filter(|&at| scores[at].is_none()).collect();
    let (workers, queue) = (threads.min(missing.len()).max(1), Mutex::new(&missing[..]));
    // Neighbours share much of the table. The runs shrink, so that all threads finish together.
    let next_run = || {
        let mut queue = queue.lock().expect(NO_PANIC);
        let length = queue.len().div_ceil(8 * workers);
        queue.split_off(..length).filter(|run| !run.is_empty())
    };
    let bar = progress::line("{wide_bar} {human_pos} of {human_len} positions{msg}");
    let (start, found) = (Instant::now(), Mutex::new((scores, missing.len())));
    let record = |index, score| {
        let (scores, left) = &mut *found.lock().expect(NO_PANIC);
        journal.append(plan, index, score)?;
        (scores[index], *left) = (Some(score), *left - 1);
        if start.elapsed() >= progress::DELAY {
            bar.set_length(scores.len() as u64);
            bar.set_position((scores.len() - *left) as u64);
            bar.set_message(time_left(start.elapsed(), missing.len() - *left, *left));
        }
        Ok(())
    };
    let (monitor, failure) = (whole.watched_by(), OnceLock::new());
    SolverPool::new(whole, workers).run(&|solver| {
        for &index in
            std::iter::from_fn(next_run).flatten().take_while(|_| !monitor.is_interrupted())
        {
            let recorded = match solver.score(&plan.position(index)) {
                Ok(score) => record(index, score),
                Err(Reason::Interrupted) => Ok(()),
                Err(_) => Err(Failure::Other("the system refused memory".into())),
            };
            if let Err(cause) = recorded {
                failure.get_or_init(|| cause);
                monitor.interrupt();
            }
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}

/// Goes by the whole of this run, since single positions differ a thousandfold.
fn time_left(elapsed: Duration, done: usize, left: usize) -> String {
    format!(", about {} left", HumanDuration(elapsed.mul_f64(left as f64 / done as f64)))
}
