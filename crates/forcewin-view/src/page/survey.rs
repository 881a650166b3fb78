//! The outcome of a position and of every move.

use forcewin::{Question, Reason};
use forcewin_analysis::survey::{Finding, Survey};
use serde::Serialize;

use super::history::Options;
use super::refusal::Refusal;
use super::work::Work;
use crate::answer;
use crate::json::{NamedMove, to_line};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Analysis {
    #[cfg_attr(test, ts(type = "Outcome"))]
    outcome: String,
    plies: Option<usize>,
    best: Option<NamedMove>,
    moves: Vec<Rating>,
    nodes: u64,
    done: bool,
    stopped: Option<String>,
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
}

pub fn survey(Work { solver, history, time, publish }: Work<'_>) -> Result<String, Refusal> {
    let mut survey = Survey::new(&history.position);
    let stopped = survey.fill(solver, time, &mut |survey| publish(line(survey, false, None))).err();
    Ok(line(&survey, true, stopped))
}

/// One answer, as `solve --json` gives it.
pub fn solve(Work { solver, history, time, .. }: Work<'_>) -> Result<String, Refusal> {
    let (position, Options { all, shortest, within, .. }) = (&history.position, &history.options);
    let question = Question::new().all_moves(*all).shortest(*shortest).within(*within).time(time);
    Ok(answer::json(position, &question, &solver.solve(position, &question)))
}

fn line(survey: &Survey<'_>, done: bool, stopped: Option<Reason>) -> String {
    let game = survey.position.game();
    let word =
        |finding: Finding| finding.outcome.map_or("unknown".into(), |known| known.to_string());
    let moves = survey.moves.iter().map(|&(cell, finding)| Rating {
        place: NamedMove::new(game, cell),
        outcome: word(finding),
        plies: finding.plies,
        score: finding.score,
    });
    to_line(&Analysis {
        outcome: word(survey.root),
        plies: survey.root.plies,
        best: survey.best.map(|cell| NamedMove::new(game, cell)),
        moves: moves.collect(),
        nodes: survey.nodes,
        done,
        stopped: stopped.map(|reason| reason.to_string()),
    })
}
