//! One pass over the input, from the first board to the exit code.

use std::io::Read;
use std::time::{Duration, Instant};

use forcewin::internal::threads_that_fit;
use forcewin::notation::JudgeReader;
use forcewin::{Game, Monitor, Reason, Solver};

use super::batch::{Boards, Halt, Pace, Printer, Replies};
use super::parallel;
use crate::exit::{Failure, Status};
use crate::{interrupt, report};

/// Work that takes less than this is done before other threads would be of any use.
const SMALL_JOB: Duration = Duration::from_millis(5);

/// Plenty for a small job on boards no larger than the contest's, and little for any machine.
const SMALL_BOARD_BYTES: usize = 16 << 20;

/// Every answer is printed as its search stops, so Ctrl-C need not wait long.
const GRACE: Duration = Duration::from_millis(250);

pub struct Judge {
    pub game: Game,
    pub solver: Solver,
    /// The most threads, if the user has said.
    pub threads: Option<usize>,
}

impl Judge {
    /// Answers every board: on this thread at first, and on all once the job has proved large.
    pub fn answer(self, bytes: impl Read + Send, printer: Printer<'_>) -> Result<(), Halt> {
        let Self { game, solver, threads } = self;
        let mut solver = solver.monitor(interrupt::on_ctrl_c(Monitor::new(), GRACE));
        // Asking the machine for its limits would take much of a small job's time.
        if game.area() <= Game::POJ1568.area() {
            solver = solver.memory(SMALL_BOARD_BYTES);
        }
        let mut boards = Boards::new(JudgeReader::new(bytes, game));
        let (mut pace, mut replies, started) = (Pace::new(1), Replies::default(), Instant::now());
        let mut is_small = true;
        while !boards.is_finished() {
            if is_small && started.elapsed() > SMALL_JOB {
                // This also frees its tables, which must not take memory beside those of the pool.
                (solver, is_small) = (solver.memory(Solver::default_memory()), false);
                let count = threads_that_fit(threads).min(solver.room_for_threads(game, None));
                if count > 1 {
                    return parallel::answer(boards, printer, &solver, count);
                }
            }
            let judge = |case: &_| replies.judge(case, &mut solver);
            replies.halt = pace.time(|size| boards.batch(size, judge)).err();
            printer.print(&mut replies)?;
        }
        Ok(())
    }
}

/// Tells the user why the answers ended early, if they did.
pub fn conclude(ending: Result<(), Halt>, source: &str) -> Result<Status, Failure> {
    match ending {
        Ok(()) => Ok(Status::Answered),
        Err(Halt::Output(error)) => Err(Failure::Output(error)),
        Err(Halt::Malformed(error)) => {
            report::print(&report::read_error(source, &error));
            Ok(Status::BadInput)
        }
        Err(Halt::Unsolved { reason: Reason::Interrupted, .. }) => Ok(Status::Interrupted),
        Err(Halt::Unsolved { reason, line }) => {
            let cause = format!("{source}:{line}: the search of this board ran out of {reason}");
            report::print(&report::error(&cause, None));
            Ok(Status::LimitReached)
        }
    }
}
