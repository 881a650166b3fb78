//! Answers for programs.

use forcewin::{Answer, MoveAnswer, Outcome, Position, Question};
use serde::Serialize;

use crate::json::{Board, Ending, NamedMove, names, to_line};

#[derive(Serialize)]
pub(crate) struct Solved {
    #[serde(flatten)]
    position: Board,
    #[serde(flatten)]
    ending: Ending,
    #[serde(skip_serializing_if = "Option::is_none")]
    proved: Option<String>,
    #[serde(rename = "move")]
    best_move: Option<NamedMove>,
    #[serde(flatten)]
    distance: Distance,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<RatedMove>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    book: bool,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Distance {
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
}

#[derive(Serialize)]
struct RatedMove {
    #[serde(flatten)]
    place: NamedMove,
    #[serde(flatten)]
    ending: Ending,
    #[serde(skip_serializing_if = "Option::is_none")]
    proved: Option<String>,
    #[serde(flatten)]
    distance: Distance,
}

/// The line for a position.
pub fn json(position: &Position, question: &Question, answer: &Answer) -> String {
    to_line(&Solved::new(position, question, answer))
}

impl Solved {
    pub fn new(position: &Position, question: &Question, answer: &Answer) -> Self {
        let game = position.game();
        let rate = |rated: &MoveAnswer| RatedMove {
            place: NamedMove::new(game, rated.cell),
            ending: rated.outcome.into(),
            proved: beyond(rated.outcome, rated.proved),
            distance: Distance { plies: rated.plies, score: rated.score },
        };
        Self {
            position: position.into(),
            ending: answer.outcome.into(),
            proved: beyond(answer.outcome, answer.proved),
            best_move: answer.best_move.map(|cell| NamedMove::new(game, cell)),
            distance: Distance { plies: answer.plies, score: answer.score },
            line: question.line.then(|| names(game, &answer.line)),
            moves: question.all_moves.then(|| answer.moves.iter().map(rate).collect()),
            book: answer.book,
            nodes: answer.nodes,
            seconds: answer.elapsed.as_nanos() as f64 / 1e9,
        }
    }
}

/// What has been `proved`, if that says more than the `outcome`.
fn beyond(outcome: Outcome, proved: Outcome) -> Option<String> {
    (outcome.reason().is_some() && proved.reason().is_none()).then(|| proved.to_string())
}
