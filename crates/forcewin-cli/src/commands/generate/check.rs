//! `forcewin generate --check`: whether a setter's puzzles and answers are right.

use std::io::{self, Cursor, Read};
use std::path::Path;

use forcewin::Solver;
use forcewin_analysis::puzzles::{Claim, Task, check};
use forcewin_view::puzzle::claims::Claims;
use forcewin_view::puzzle::judgement::Report;

use super::Args;
use crate::exit::{Status, fail};
use crate::input::Input;
use crate::source::{BadInput, Problem, Reading};
use crate::{interrupt, limits, progress, report};

/// Many thousands of puzzles on the largest board.
const MOST_BYTES: u64 = 16 << 20;

pub fn run(args: &Args, file: &Path, solver: &mut Solver) -> io::Result<Status> {
    let (Input { name, bytes: input, .. }, mut bytes) = (Input::open(file)?, Vec::new());
    let read = interrupt::without_grace(|| input.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| report::cannot(&format!("read {name}"), &error))? as u64 > MOST_BYTES {
        return fail(format!("{name} has more than the 16 MB that --check takes"));
    }
    let mut claims = Claims::new(&encoding_rs::UTF_8.decode(&bytes).0);
    let mut usual = Claim::new(if args.defend { Task::Defend } else { Task::Win });
    (usual.moves, usual.is_unique) = (args.win_in.map(usize::from), args.unique);

    let jobs = Reading::of(args.game).jobs(Box::new(Cursor::new(bytes)), name);
    let (mut jobs, mut status) = (jobs.peekable(), None);
    while let Some((source, job)) = jobs.next().filter(|_| !solver.watched_by().is_interrupted()) {
        let next = jobs
            .peek()
            .and_then(|(_, job)| job.as_ref().map_or_else(|bad| bad.line(), |it| Some(it.line)));
        let claimed =
            job.and_then(|entry| match claims.of(&entry, next.unwrap_or(usize::MAX), &usual) {
                Ok(claim) => Ok((entry, claim)),
                Err((line, cause)) => {
                    let help = "list the moves that solve the puzzle, as in `# Solution: b3`";
                    Err(BadInput { source, problem: Problem::Unfit(line, cause, help) }.into())
                }
            });
        let outcome = match claimed {
            Ok((entry, ref claim)) => {
                let (line, position) = (entry.line, &entry.position);
                let found = check(solver, position, claim, args.time.0);
                let judgement = found.as_ref().map_err(|&reason| limits::way_out(reason));
                let said = Report { line, position, claim, judgement };
                progress::rest();
                report::result(&if args.json { said.json() } else { said.text() })?;
                match found.ok().and_then(|found| found.is_sound()) {
                    Some(true) => Status::Answered,
                    Some(false) => Status::CheckFailed,
                    None => Status::LimitReached,
                }
            }
            Err(bad) => {
                claims.skip_to(bad.line().unwrap_or(0));
                bad.report(args.json)?
            }
        };
        status = status.max(Some(outcome));
    }
    let interrupted = solver.watched_by().is_interrupted().then_some(Status::Interrupted);
    interrupted.or(status).ok_or_else(|| io::Error::other("the input holds no position"))
}
