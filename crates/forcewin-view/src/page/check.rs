//! Checks a proof that has been dropped on the page.

use std::io::{self, BufReader, Cursor, Read};
use std::time::Duration;

use forcewin::internal::Deadline;
use forcewin::{Monitor, Move, Outcome, Position, Reason, Solver};
use forcewin_check::{Claim, ErrorKind, Verdict};
use serde::Serialize;

use super::history::History;
use super::proof::PROOF_PATIENCE;
use super::refusal::Refusal;
use super::results::Results;
use super::view::View;
use crate::json::to_line;
use crate::{claim, gzip};

/// An outline has its `outline` line within this many bytes of its start.
const HEAD_BYTES: u64 = 4096;

const BY_COMMAND: &str = "forcewin verify checks it on your own machine";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Checked {
    verdict: String,
    /// The proof's position, unless only the checker's rules allow it.
    view: Option<View>,
    results: Results,
}

/// An input that fails after the deadline or an interrupt, which is how the checker is stopped.
struct Watched<'a, R> {
    input: R,
    deadline: Deadline,
    monitor: &'a Monitor,
}

/// What a proof's `file` proves. The check has the memory and the monitor of `like`.
pub fn check(like: &Solver, file: impl Read, time: Option<Duration>) -> Result<String, Refusal> {
    let time = time.map(|time| time.saturating_mul(PROOF_PATIENCE));
    let claim = judge(like, file, time)?.map_err(|error| {
        Refusal::bad_input(format!("the proof is invalid: {error}")).at(error.line())
    })?;
    let verdict = format!("{} It is for {}.", claim::verdict(&claim), claim::heading(&claim));
    let outcome = match claim.verdict() {
        Verdict::Win => Outcome::Win,
        Verdict::Loss => Outcome::Loss,
        Verdict::Draw => Outcome::Draw,
        Verdict::WinOrDraw | Verdict::DrawOrLoss => Outcome::Unknown(Reason::NoSuchWin),
    };
    let history = history(&claim);
    let results =
        history.iter().fold(Results::default(), |all, it| all.with(&it.position, outcome));
    Ok(to_line(&Checked { verdict, view: history.as_ref().map(View::new), results }))
}

/// The claim's position, with those last moves that its board does not show.
fn history(claim: &Claim) -> Option<History> {
    let board = claim::position(claim)?;
    let (game, mut turn) = (board.game(), board.turn());
    let moves = claim.after().iter().map(|name| game.move_at(name)).collect::<Option<Vec<_>>>()?;
    if moves == [Move::Pass] {
        turn = turn.opponent();
    }
    let stones = board.stones().filter(|&(cell, _)| !moves.contains(&cell.into()));
    let start = Position::from_stones(game, stones, Some(turn)).ok()?;
    start.replay(&moves).is_ok().then(|| History::new(start, moves))
}

/// The claim that a `file` proves, or its flaw. It is refused if it cannot be checked to the end.
pub fn judge(
    like: &Solver,
    mut file: impl Read,
    time: Option<Duration>,
) -> Result<Result<Claim, forcewin_check::Error>, Refusal> {
    let damaged = |cause: &dyn ToString| {
        Refusal::bad_input(format!("the gzip data is damaged or cut off: {}", cause.to_string()))
    };
    let (mut input, mut head) = (gzip::unpacked(&mut file).map_err(|it| damaged(&it))?, Vec::new());
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(|it| damaged(&it))?;
    if String::from_utf8_lossy(&head).lines().any(|line| line.starts_with("outline ")) {
        let cause = "this is an outline, whose gaps cannot be filled here";
        return Err(Refusal::too_hard(cause).help(BY_COMMAND));
    }
    let (deadline, monitor) = (Deadline::after(time), like.watched_by());
    let input = Watched { input: Cursor::new(head).chain(input), deadline, monitor };
    let checked =
        forcewin_check::check(BufReader::with_capacity(1 << 16, input), like.memory_limit());
    let stopped = |reason| Refusal::stopped(reason, "the proof was checked").help(BY_COMMAND);
    match checked.as_ref().map_err(|error| (error.kind(), error)) {
        Err((ErrorKind::Read, _)) if monitor.is_interrupted() => Err(Refusal::busy()),
        Err((ErrorKind::Read, _)) if deadline.has_passed() => Err(stopped(Reason::Time)),
        Err((ErrorKind::Read, error)) => Err(damaged(error)),
        Err((ErrorKind::Memory, _)) => Err(stopped(Reason::Memory)),
        _ => Ok(checked),
    }
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.deadline.has_passed() || self.monitor.is_interrupted() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.input.read(buffer)
    }
}
