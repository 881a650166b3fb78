//! Errors, in words for someone at the page.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use forcewin::Reason;
use forcewin::notation::ReadError;
use serde::Serialize;

use super::routes::Json;
use crate::report;

/// What to do at the page where the command would take an option.
const INSTEAD_OF_OPTIONS: [(&str, &str); 4] = [
    ("another rule", "give the record a rule that forcewin plays: freestyle or standard"),
    ("--ply", "take that move, and those after it, out of the record"),
    ("--turn", "check the stones, or set them up on the board and choose the side to move"),
    ("--game", "choose its game in the list, or its size and rule, and try again"),
];

#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    help: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    excerpt: Option<String>,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl AsRef<str>) -> Self {
        let error = report::plain(cause.as_ref());
        Self { status, error, help: None, line: None, column: None, excerpt: None }
    }

    pub fn bad_input(cause: impl AsRef<str>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    /// The request is sound, but its answer is beyond the limits.
    pub fn too_hard(cause: impl AsRef<str>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the solver is busy with other requests")
            .help("try again, or close other tabs of this page")
    }

    /// For work that a limit has stopped before it was `done`.
    pub fn stopped(reason: Reason, done: &str) -> Self {
        match reason {
            Reason::Interrupted => Self::busy(),
            Reason::Memory => Self::too_hard(format!("the system refused memory before {done}")),
            _ => Self::too_hard(format!("time ran out before {done}")),
        }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        Self {
            help: error.help().map(without_options),
            line: Some(error.line()),
            column: error.column(),
            excerpt: error.excerpt().map(|(text, _)| text.to_owned()),
            ..Self::bad_input(error.to_string())
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

/// Rewords each clause of some help that names an option of the command.
fn without_options(help: &str) -> String {
    let reworded = help.split("; ").map(|clause| {
        let advice = INSTEAD_OF_OPTIONS.iter().find(|(option, _)| clause.contains(option));
        advice.map_or(clause, |(_, advice)| advice)
    });
    reworded.collect::<Vec<_>>().join("; ")
}
