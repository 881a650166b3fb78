//! The outcome of a position and of every move, and advice where those are not proved.

use forcewin::Question;
use forcewin_analysis::advice::{Advice, AdvisedMove, Request, advise_in_steps};
use itertools::Itertools;
use serde::Serialize;

use super::history::Options;
use super::refusal::Refusal;
use super::results::Results;
use super::work::Work;
use crate::answer;
use crate::json::{NamedMove, names, to_line};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Analysis {
    #[cfg_attr(test, ts(type = "Outcome"))]
    outcome: String,
    plies: Option<usize>,
    /// The estimate for the side to move, where nothing is proved.
    estimate: Option<f64>,
    /// A move that is proved to be best.
    best: Option<NamedMove>,
    /// Every legal move, in board order.
    moves: Vec<Rating>,
    /// The moves that look best, in that order, where the outcome is an estimate.
    advised: Vec<Rating>,
    nodes: u64,
    done: bool,
    stopped: Option<String>,
    results: Results,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Rating {
    #[serde(flatten)]
    place: NamedMove,
    #[cfg_attr(test, ts(type = "Outcome"))]
    outcome: String,
    plies: Option<usize>,
    score: Option<i32>,
    estimate: Option<f64>,
    line: Vec<String>,
}

pub fn survey(Work { solver, history, time, publish }: Work<'_>) -> Result<String, Refusal> {
    let request = Request::new().all_moves(true).time(time);
    let step = &mut |advice: &Advice| publish(line(advice, false));
    Ok(line(&advise_in_steps(solver, &history.position, &request, step), true))
}

/// One answer, as `solve --json` gives it.
pub fn solve(Work { solver, history, time, .. }: Work<'_>) -> Result<String, Refusal> {
    let (position, Options { all, shortest, within, .. }) = (&history.position, &history.options);
    let question = Question::new().all_moves(*all).shortest(*shortest).within(*within).time(time);
    Ok(answer::json(position, &question, &solver.solve(position, &question)))
}

fn line(advice: &Advice, done: bool) -> String {
    let (game, is_proved) = (advice.position.game(), advice.outcome.reason().is_none());
    let rate = |it: &AdvisedMove| Rating {
        place: NamedMove::new(game, it.mv),
        outcome: it.outcome.to_string(),
        plies: it.plies,
        score: it.score,
        estimate: it.chance.filter(|_| it.is_estimate()),
        line: names(game, &it.line[1..]),
    };
    let all = advice.moves.iter().chain(&advice.others).sorted_by_key(|it| game.index(it.mv));
    let best = advice.moves.first().filter(|best| is_proved && best.outcome == advice.outcome);
    let estimate = advice.chance.filter(|_| !is_proved);
    to_line(&Analysis {
        outcome: advice.outcome.to_string(),
        plies: advice.plies,
        estimate,
        best: best.map(|best| NamedMove::new(game, best.mv)),
        moves: all.map(rate).collect(),
        advised: advice.moves.iter().filter(|_| estimate.is_some()).map(rate).collect(),
        nodes: advice.nodes,
        done,
        stopped: advice.stopped.filter(|_| done).map(|reason| reason.to_string()),
        results: Results::of(advice),
    })
}
