//! Judging on several threads, with the answers in the order of the input.
//!
//! The threads take turns at reading a batch. Whichever completes the batch that is due prints
//! it, along with any later ones that were waiting for it.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::{Condvar, Mutex, MutexGuard};

use forcewin::Solver;
use forcewin::internal::SolverPool;

use super::batch::{Boards, Halt, Pace, Printer, Replies};

/// How many batches may wait behind a slow one before the threads pause.
const LOOK_AHEAD: usize = 64;

const NO_PANIC: &str = "no other thread has panicked";

/// Answers the rest of `boards`.
pub fn answer<R: Read + Send>(
    boards: Boards<R>,
    printer: Printer<'_>,
    whole: &Solver,
    threads: usize,
) -> Result<(), Halt> {
    let team = Team {
        intake: Mutex::new(Intake { boards, batches: 0 }),
        outlet: Mutex::default(),
        printed: Condvar::new(),
        printer,
        threads,
    };
    SolverPool::new(whole, threads).run(&|solver| team.work(solver));
    team.outlet.into_inner().expect(NO_PANIC).halt.map_or(Ok(()), Err)
}

struct Team<'a, R> {
    intake: Mutex<Intake<R>>,
    outlet: Mutex<Outlet>,
    printed: Condvar,
    printer: Printer<'a>,
    threads: usize,
}

struct Intake<R> {
    boards: Boards<R>,
    /// How many batches have been handed out.
    batches: usize,
}

#[derive(Default)]
struct Outlet {
    /// The number of the batch to print next.
    due: usize,
    waiting: BTreeMap<usize, Replies>,
    halt: Option<Halt>,
}

impl<R: Read> Team<'_, R> {
    fn work(&self, solver: &mut Solver) {
        let mut pace = Pace::new(self.threads);
        let mut cases = Vec::new();
        loop {
            let mut intake = self.intake.lock().expect(NO_PANIC);
            if intake.boards.is_finished() {
                return;
            }
            cases.clear();
            let read = intake.boards.batch(pace.size(), |case| {
                cases.push(case.clone());
                Ok(())
            });
            let number = intake.batches;
            intake.batches += 1;
            drop(intake);

            let mut replies = Replies::default();
            let judge = |case| replies.judge(case, solver);
            replies.halt = pace.time(|_| cases.iter().try_for_each(judge)).and(read).err();
            if self.hand_in(number, replies).halt.is_some() {
                // Nothing more will be printed, so the other searches are in vain.
                solver.watched_by().interrupt();
                return;
            }
        }
    }

    /// Prints whatever is due, then waits until there is room for another batch.
    fn hand_in(&self, number: usize, replies: Replies) -> MutexGuard<'_, Outlet> {
        let mut guard = self.outlet.lock().expect(NO_PANIC);
        let outlet = &mut *guard;
        outlet.waiting.insert(number, replies);
        while outlet.halt.is_none()
            && let Some(mut replies) = outlet.waiting.remove(&outlet.due)
        {
            outlet.halt = self.printer.print(&mut replies).err();
            outlet.due += 1;
        }
        self.printed.notify_all();
        let is_full =
            |outlet: &mut Outlet| outlet.halt.is_none() && outlet.waiting.len() >= LOOK_AHEAD;
        self.printed.wait_while(guard, is_full).expect(NO_PANIC)
    }
}
