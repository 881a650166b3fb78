//! The outcome of every move, as a stream of lines.

use std::time::Duration;

use forcewin::{Position, Reason, Solver};
use forcewin_analysis::survey::{Finding, Survey};
use serde::Serialize;

use crate::json::{Move, to_line};

#[derive(Serialize)]
struct Line {
    outcome: String,
    plies: Option<usize>,
    best: Option<Move>,
    moves: Vec<MoveLine>,
    nodes: u64,
    done: bool,
    stopped: Option<String>,
}

#[derive(Serialize)]
struct MoveLine {
    #[serde(flatten)]
    place: Move,
    outcome: String,
    plies: Option<usize>,
    score: Option<i32>,
}

/// Each line that goes to `publish` holds all that is known by then.
pub fn survey(
    solver: &mut Solver,
    position: &Position,
    time: Option<Duration>,
    publish: &mut dyn FnMut(String),
) {
    let mut survey = Survey::new(position);
    let stopped = survey.fill(solver, time, &mut |survey| publish(line(survey, false, None))).err();
    publish(line(&survey, true, stopped));
}

fn line(survey: &Survey<'_>, done: bool, stopped: Option<Reason>) -> String {
    let game = survey.position.game();
    let word =
        |finding: Finding| finding.outcome.map_or("unknown".into(), |known| known.to_string());
    let moves = survey.moves.iter().map(|&(cell, finding)| MoveLine {
        place: Move::new(game, cell),
        outcome: word(finding),
        plies: finding.plies,
        score: finding.score,
    });
    to_line(&Line {
        outcome: word(survey.root),
        plies: survey.root.plies,
        best: survey.best.map(|cell| Move::new(game, cell)),
        moves: moves.collect(),
        nodes: survey.nodes,
        done,
        stopped: stopped.map(|reason| reason.to_string()),
    })
}
