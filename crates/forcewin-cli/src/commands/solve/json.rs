//! Answers for programs. The keys come out in the order of the fields.

use forcewin::{Answer, Cell, Game, MoveAnswer, Outcome, Position};
use serde::Serialize;

use super::Args;
use super::source::{BadInput, Problem};
use crate::report;

#[derive(Serialize)]
struct Solved {
    game: String,
    board: String,
    turn: String,
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(rename = "move")]
    best_move: Option<Move>,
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
struct Verdict {
    outcome: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct Distance {
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
}

#[derive(Serialize)]
struct Move {
    row: usize,
    column: usize,
    name: String,
}

#[derive(Serialize)]
struct RatedMove {
    #[serde(flatten)]
    place: Move,
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(flatten)]
    distance: Distance,
}

#[derive(Serialize)]
struct Refused<'a> {
    error: String,
    source: &'a str,
    /// Null for a file that could not be opened.
    line: Option<usize>,
}

/// The line for a position.
pub fn answer(position: &Position, answer: &Answer, args: &Args) -> String {
    let game = position.game();
    let rate = |rated: &MoveAnswer| RatedMove {
        place: Move::new(game, rated.cell),
        verdict: rated.outcome.into(),
        distance: Distance { plies: rated.plies, score: rated.score },
    };
    to_line(&Solved {
        game: game.to_string(),
        board: position.to_string(),
        turn: position.turn().to_string(),
        verdict: answer.outcome.into(),
        best_move: answer.best_move.map(|cell| Move::new(game, cell)),
        distance: Distance { plies: answer.plies, score: answer.score },
        line: args.line.then(|| answer.line.iter().map(|&cell| game.move_name(cell)).collect()),
        moves: args.all.then(|| answer.moves.iter().map(rate).collect()),
        book: answer.book,
        nodes: answer.nodes,
        seconds: answer.elapsed.as_nanos() as f64 / 1e9,
    })
}

/// The line that stands in for a bad position.
pub fn error(bad: &BadInput) -> String {
    let (cause, line) = match &bad.problem {
        Problem::Unopened(cause) => (cause.clone(), None),
        Problem::Unreadable(error) => match error.help() {
            Some(help) => (format!("{error}; {help}"), Some(error.line())),
            None => (error.to_string(), Some(error.line())),
        },
    };
    to_line(&Refused { error: report::plain(&cause), source: &bad.source, line })
}

fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string") + "\n"
}

impl Move {
    fn new(game: Game, cell: Cell) -> Self {
        Self { row: cell.row, column: cell.column, name: game.move_name(cell) }
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        let reason = match outcome {
            Outcome::Unknown(reason) => Some(reason.to_string()),
            _ => None,
        };
        Self { outcome: outcome.to_string(), reason }
    }
}
