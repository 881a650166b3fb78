//! Judging on several threads, with the answers in the order of the input.
//!
//! The threads take turns at reading a batch. Whichever completes the batch that is due prints
//! it, along with any later ones that were waiting for it.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;

use forcewin::{Monitor, Solver};

use super::batch::{Boards, Halt, Pace, Printer, Verdicts};
use crate::books::BookChoice;
use crate::threads;

/// How many batches may wait behind a slow one before the threads pause.
const LOOK_AHEAD: usize = 64;

const NO_PANIC: &str = "no other thread has panicked";

/// Answers the rest of `boards`.
pub fn answer<R: Read + Send>(
    boards: Boards<R>,
    printer: Printer<'_>,
    threads: usize,
    book: &BookChoice,
    monitor: &Monitor,
) -> Result<(), Halt> {
    let team = Team {
        intake: Mutex::new(Intake { boards, batches: 0 }),
        outlet: Mutex::default(),
        printed: Condvar::new(),
        printer,
        book,
        monitor,
        threads,
        memory_each: Solver::default_memory() / threads,
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, those that exist do all the work.
            let _ = threads::worker().spawn_scoped(scope, || team.work());
        }
        team.work();
    });
    team.outlet.into_inner().expect(NO_PANIC).halt.map_or(Ok(()), Err)
}

struct Team<'a, R> {
    intake: Mutex<Intake<R>>,
    outlet: Mutex<Outlet>,
    printed: Condvar,
    printer: Printer<'a>,
    book: &'a BookChoice,
    monitor: &'a Monitor,
    threads: usize,
    memory_each: usize,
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
    waiting: BTreeMap<usize, Verdicts>,
    halt: Option<Halt>,
}

impl<R: Read> Team<'_, R> {
    fn work(&self) {
        let mut solver = self.book.solver().memory(self.memory_each).monitor(self.monitor.clone());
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

            let mut verdicts = Verdicts::default();
            let judge = |case| verdicts.judge(case, &mut solver, self.monitor);
            verdicts.halt = pace.time(|_| cases.iter().try_for_each(judge)).and(read).err();
            if self.hand_in(number, verdicts).halt.is_some() {
                // Nothing more will be printed, so the other searches are in vain.
                self.monitor.interrupt();
                return;
            }
        }
    }

    /// Prints whatever is due, then waits until there is room for another batch.
    fn hand_in(&self, number: usize, verdicts: Verdicts) -> MutexGuard<'_, Outlet> {
        let mut guard = self.outlet.lock().expect(NO_PANIC);
        let outlet = &mut *guard;
        outlet.waiting.insert(number, verdicts);
        while outlet.halt.is_none()
            && let Some(mut verdicts) = outlet.waiting.remove(&outlet.due)
        {
            outlet.halt = self.printer.print(&mut verdicts).err();
            outlet.due += 1;
        }
        self.printed.notify_all();
        let is_full =
            |outlet: &mut Outlet| outlet.halt.is_none() && outlet.waiting.len() >= LOOK_AHEAD;
        self.printed.wait_while(guard, is_full).expect(NO_PANIC)
    }
}
