//! The threat in a position and the moves that stop it, filled in as they are found.

use std::time::Duration;

use forcewin::internal::{Deadline, doubling};
use forcewin::{Outcome, Question, Reason, Threats};
use forcewin_analysis::defend::{self as analysis, Defence, Defences};
use serde::Serialize;

use super::history::History;
use super::refusal::{Refusal, parse};
use super::results::Results;
use super::work::Work;
use crate::defences::{Tried, conclusion, tried, verdict};
use crate::json::{NamedMove, moves, to_line};

/// The milliseconds for the first try.
const FIRST_SLICE: u64 = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Defences"))]
pub(super) struct Line {
    verdict: String,
    conclusion: Option<String>,
    /// The opponent's win, played out. It is empty if he has none.
    threat: Vec<NamedMove>,
    counter: Option<NamedMove>,
    #[cfg_attr(test, ts(type = "(Move & { defence: string })[]"))]
    moves: Vec<Tried>,
    done: bool,
    stopped: Option<String>,
    results: Results,
}

/// Publishes a line after each try. A try has twice the time of the last, and finds the earlier
/// results in the solver's table.
pub fn defend(Work { solver, history, time, publish }: Work<'_>) -> Result<String, Refusal> {
    let (threats, deadline) = (threats(history)?, Deadline::after(time));
    for slice in doubling(FIRST_SLICE).map(Duration::from_millis) {
        // A last try that is shorter than the one before would know less.
        let time = deadline.left().filter(|&left| left < 3 * slice).unwrap_or(slice);
        let found = analysis::defend(
            solver,
            &history.position,
            &Question::new().threats(threats).time(time),
        )
        .map_err(|_| Refusal::bad_input("the game is over, so nothing is threatened"))?;
        if found.stopped != Some(Reason::Time) || deadline.has_passed() {
            return Ok(line(&found, true));
        }
        publish(line(&found, false));
    }
    unreachable!("the rounds have no end")
}

/// The win by threats of the side to move, played out, if he has one. It shows why the last move fails.
pub fn refute(Work { solver, history, time, .. }: Work<'_>) -> Result<String, Refusal> {
    let question = Question::new().threats(threats(history)?).line(true).time(time);
    let answer = solver.solve(&history.position, &question);
    let line = if answer.outcome == Outcome::Win { &answer.line[..] } else { &[] };
    Ok(to_line(&moves(history.position.game(), line)))
}

fn threats(history: &History) -> Result<Threats, Refusal> {
    history.options.threats.as_deref().map_or(Ok(Threats::Threes), parse)
}

fn line(found: &Defences, done: bool) -> String {
    let (game, has_threat) = (found.position.game(), found.threat.outcome == Outcome::Win);
    let first = Vec::from_iter(found.threat.best_move.filter(|_| has_threat));
    let (position, losses) =
        (&found.position, found.moves.iter().filter(|it| it.1 == Defence::Fails));
    let results = Results::default().after(position, found.counter, Outcome::Win);
    to_line(&Line {
        results: losses.fold(results, |all, &(mv, _)| all.after(position, Some(mv), Outcome::Loss)),
        verdict: verdict(found),
        conclusion: conclusion(found).filter(|_| has_threat),
        threat: moves(game, if found.threat.line.is_empty() { &first } else { &found.threat.line }),
        counter: found.counter.map(|cell| NamedMove::new(game, cell)),
        moves: tried(found),
        done,
        stopped: found.stopped.map(|reason| reason.to_string()),
    })
}
