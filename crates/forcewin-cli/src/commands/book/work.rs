//! Solving the positions of a plan on several threads.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use forcewin::{BookPlan, Monitor, Reason, Solver};
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::journal::Journal;
use crate::exit::Failure;
use crate::{report, threads};

/// How often the progress line is renewed, and how long work must last to get one.
const TICK: Duration = Duration::from_millis(500);

/// A position's place in the plan, and its score.
type Solved = (usize, Result<i32, Reason>);

pub struct Work<'a> {
    pub plan: &'a BookPlan,
    pub journal: &'a Journal,
    pub monitor: &'a Monitor,
    pub threads: usize,
    pub memory: usize,
}

impl Work<'_> {
    /// Finds the scores that are missing. Only Ctrl-C leaves some so.
    pub fn fill(&self, scores: &mut [Option<i32>]) -> Result<(), Failure> {
        let missing: Vec<usize> = (0..scores.len()).filter(|&at| scores[at].is_none()).collect();
        let workers = self.threads.min(missing.len());
        let queue = &Mutex::new(&missing[..]);
        let (sender, results) = mpsc::channel();
        thread::scope(|scope| {
            let started = vec![sender; workers].into_iter().try_for_each(|sender| {
                let work = move || self.solve(queue, workers, &sender);
                threads::worker().spawn_scoped(scope, work).map(drop).map_err(|error| {
                    Failure::Other(format!("cannot start a thread: {}", report::cause(&error)))
                })
            });
            let recorded = started.and_then(|()| self.record(&results, scores, missing.len()));
            recorded.inspect_err(|_| self.monitor.interrupt())
        })
    }

    /// Solves runs of neighbours, which share much of the table. The runs shrink towards the end,
    /// so that all threads finish together.
    fn solve(&self, queue: &Mutex<&[usize]>, workers: usize, results: &Sender<Solved>) {
        let mut solver = Solver::new().book(None).memory(self.memory / workers);
        solver = solver.threads(self.threads / workers).monitor(self.monitor.clone());
        let next_run = || {
            let mut queue = queue.lock().expect("no other worker has panicked");
            let length = queue.len().div_ceil(8 * workers);
            queue.split_off(..length).filter(|run| !run.is_empty())
        };
        for &index in std::iter::from_fn(next_run).flatten() {
            let score = solver.score(&self.plan.position(index));
            if results.send((index, score)).is_err() || self.monitor.is_interrupted() {
                return;
            }
        }
    }

    fn record(
        &self,
        results: &Receiver<Solved>,
        scores: &mut [Option<i32>],
        missing: usize,
    ) -> Result<(), Failure> {
        let (start, bar) = (Instant::now(), progress_bar(scores.len()));
        let (mut left, mut shown) = (missing, start);
        loop {
            match results.recv_timeout(TICK) {
                Ok((index, Ok(score))) => {
                    self.journal.append(self.plan, index, score)?;
                    scores[index] = Some(score);
                    left -= 1;
                }
                Ok((_, Err(Reason::Interrupted))) | Err(RecvTimeoutError::Timeout) => {}
                Ok((_, Err(_))) => return Err(Failure::Other("the system refused memory".into())),
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            if shown.elapsed() >= TICK {
                shown = Instant::now();
                bar.set_position((scores.len() - left) as u64);
                bar.set_message(time_left(start.elapsed(), missing - left, left));
            }
        }
    }
}

/// Goes by the whole of this run, since single positions differ a thousandfold.
fn time_left(elapsed: Duration, done: usize, left: usize) -> String {
    match done {
        0 => String::new(),
        _ => format!(", about {} left", HumanDuration(elapsed.mul_f64(left as f64 / done as f64))),
    }
}

/// A bar on standard error, which is drawn only on a terminal.
fn progress_bar(positions: usize) -> ProgressBar {
    let template = "{wide_bar} {human_pos} of {human_len} positions{msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(positions as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}
