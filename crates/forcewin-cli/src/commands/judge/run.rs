//! One pass over the input, from the first board to the exit code.

use std::io;
use std::io::Read;
use std::time::{Duration, Instant};

use forcewin::internal::{Pace, SolverPool, threads_that_fit};
use forcewin::notation::{Case, JudgeReader};
use forcewin::{Game, Monitor, Reason, Solver};

use super::batch::{Boards, Halt, Replies};
use crate::exit::Status;
use crate::{interrupt, report};

/// Work that takes less than this is done before other threads would be of any use.
const SMALL_JOB: Duration = Duration::from_millis(5);

/// Plenty for a small job on boards no larger than the contest's, and little for any machine.
const SMALL_BOARD_BYTES: usize = 16 << 20;

/// Every answer is printed as its search stops, so Ctrl-C need not wait long.
const GRACE: Duration = Duration::from_millis(250);

/// The most boards that all threads together hold, which bounds the memory for them.
const BOARDS_IN_HAND: usize = 8192;

/// How many batches may wait behind a slow one before the threads pause.
const LOOK_AHEAD: usize = 64;

pub struct Judge {
    pub game: Game,
    pub solver: Solver,
    /// The most threads, if the user has said.
    pub threads: Option<usize>,
}

impl Judge {
    /// Answers every board: on this thread at first, and on all once the job has proved large.
    /// Warnings name `source`; without one, none are given.
    pub fn answer(self, bytes: impl Read + Send, source: Option<&str>) -> Result<(), Halt> {
        let Self { game, solver, threads } = self;
        let mut solver = solver.monitor(interrupt::on_ctrl_c(Monitor::new(), GRACE));
        // Asking the machine for its limits would take much of a small job's time.
        if game.area() <= Game::POJ1568.area() {
            solver = solver.memory(SMALL_BOARD_BYTES);
        }
        let mut boards = Boards::new(JudgeReader::new(bytes, game));
        let (pace, mut replies, started) =
            (Pace::new(BOARDS_IN_HAND), Replies::default(), Instant::now());
        let mut is_small = true;
        while !boards.is_finished() {
            if is_small && started.elapsed() > SMALL_JOB {
                // This also frees its tables, which must not take memory beside those of the pool.
                (solver, is_small) = (solver.memory(Solver::default_memory()), false);
                let whole = solver.part(1).threads(threads_that_fit(threads));
                let count = SolverPool::room(&whole, game, None);
                if count > 1 {
                    return side_by_side(boards, source, SolverPool::new(&solver, count));
                }
            }
            let judge = |case: &_| replies.judge(case, &mut solver);
            replies.halt = pace.time(pace.size(), || boards.batch(pace.size(), judge)).err();
            replies.print(source)?;
        }
        Ok(())
    }
}

/// Answers the rest of `boards`. The threads take turns at reading a batch.
fn side_by_side<R: Read + Send>(
    mut boards: Boards<R>,
    source: Option<&str>,
    mut pool: SolverPool,
) -> Result<(), Halt> {
    let pace = &Pace::new(BOARDS_IN_HAND / pool.solvers().len());
    let next = || {
        let mut cases = (!boards.is_finished()).then(|| Vec::with_capacity(pace.size()))?;
        let read = boards.batch(pace.size(), |case| {
            cases.push(case.clone());
            Ok(())
        });
        Some((cases, read))
    };
    let judge = |solver: &mut Solver, (cases, read): (Vec<Case>, _)| {
        let mut replies = Replies::default();
        let judge_all = || cases.iter().try_for_each(|case| replies.judge(case, solver));
        replies.halt = pace.time(cases.len(), judge_all).and(read).err();
        replies
    };
    pool.in_order(LOOK_AHEAD, next, judge, |mut replies| replies.print(source))
}

/// Tells the user why the answers ended early, if they did.
pub fn conclude(ending: Result<(), Halt>, source: &str) -> io::Result<Status> {
    match ending {
        Ok(()) => Ok(Status::Answered),
        Err(Halt::Output(error)) => Err(report::unwritten(error)),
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
