//! The pieces of JSON output that commands share.

use forcewin::{Cell, Game, Outcome};
use serde::Serialize;

use crate::report;
use crate::source::{BadInput, NO_MOVES, Problem};

#[derive(Serialize)]
pub struct Verdict {
    outcome: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
pub struct Move {
    row: usize,
    column: usize,
    name: String,
}

#[derive(Serialize)]
struct Refused<'a> {
    error: String,
    source: &'a str,
    /// Null for a file that could not be opened.
    line: Option<usize>,
}

/// The line that stands in for a bad position.
pub fn error(bad: &BadInput) -> String {
    let (cause, line) = match &bad.problem {
        Problem::Unopened(cause) => (cause.clone(), None),
        Problem::NoMoves { line } => (NO_MOVES.into(), Some(*line)),
        Problem::Unreadable(error) => match error.help() {
            Some(help) => (format!("{error}; {help}"), Some(error.line())),
            None => (error.to_string(), Some(error.line())),
        },
    };
    to_line(&Refused { error: report::plain(&cause), source: &bad.source, line })
}

pub fn to_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string") + "\n"
}

impl Move {
    pub fn new(game: Game, cell: Cell) -> Self {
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
