//! Errors, in words for someone at the page.

use forcewin::notation::{ReadError, Remedy, Setting, WinRule};
use forcewin::{Game, Player, Reason};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::words;

/// The kind of a refusal.
#[derive(Clone, Copy, Debug, Default)]
pub enum Cause {
    #[default]
    BadInput,
    /// The request is sound, but its answer is beyond the limits.
    TooHard,
    TooLarge,
    Busy,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Problem", optional_fields = nullable))]
pub struct Refusal {
    #[serde(skip)]
    pub cause: Cause,
    error: String,
    help: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    excerpt: Option<Box<str>>,
    /// The possible answers, if the refusal is a question.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Choice>>", optional))]
    choices: Box<[Choice]>,
}

impl Refusal {
    fn new(cause: Cause, error: &str) -> Self {
        Self { cause, error: words::plain(error), ..Self::default() }
    }

    pub fn bad_input(error: impl AsRef<str>) -> Self {
        Self::new(Cause::BadInput, error.as_ref())
    }

    pub fn too_hard(error: impl AsRef<str>) -> Self {
        Self::new(Cause::TooHard, error.as_ref())
    }

    /// For a body of more than the `most` bytes that its route takes.
    pub fn too_large(most: usize) -> Self {
        let cause = format!("this is too large: it may have at most {}", words::size(most));
        Self::new(Cause::TooLarge, &cause).help("give a smaller file, or use the command forcewin")
    }

    pub fn busy() -> Self {
        Self::new(Cause::Busy, "the solver is busy with other requests")
            .help("try again, or close other tabs of this page")
    }

    /// For work that a limit has stopped before it was `done`.
    pub fn stopped(reason: Reason, done: &str) -> Self {
        match reason {
            Reason::Interrupted => Self::busy(),
            Reason::Memory => Self::too_hard(format!("the system refused memory before {done}")),
            Reason::Nodes => Self::too_hard(format!("the nodes ran out before {done}")),
            _ => Self::too_hard(format!("time ran out before {done}")),
        }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(super) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn is_question(&self) -> bool {
        !self.choices.is_empty()
    }

    /// Turns it into a question, if there are answers to choose from.
    pub(super) fn with_choices(self, choices: Vec<Choice>) -> Self {
        let help =
            if choices.is_empty() { self.help } else { Some("how should it be read?".into()) };
        Self { help, choices: choices.into(), ..self }
    }
}

/// One way to read something, as a button, with the field and the value that ask for it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Choice {
    pub label: String,
    pub field: &'static str,
    pub value: String,
}

impl Choice {
    pub fn game(game: Game) -> Self {
        let label = match game {
            Game::TICTACTOE => "Tic-tac-toe".into(),
            Game::POJ1568 => "4×4 tic-tac-toe".into(),
            Game::CONNECT4 => "Connect Four".into(),
            Game::GOMOKU => Self::rule(WinRule::Freestyle).label,
            Game::GOMOKU_STANDARD => Self::rule(WinRule::Exact).label,
            Game::RENJU => Self::rule(WinRule::Renju).label,
            _ => game.to_string(),
        };
        Self { label, field: "as", value: game.to_string() }
    }

    pub fn rule(rule: WinRule) -> Self {
        let label = match rule {
            WinRule::Freestyle => "Gomoku, five or more".into(),
            WinRule::Exact => "Gomoku, exactly five".into(),
            WinRule::Renju => "Renju".into(),
            _ => rule.to_string(),
        };
        Self { label, field: "rule", value: rule.to_string() }
    }

    pub fn turn(turn: Player) -> Self {
        Self { label: format!("{turn} to move"), field: "turn", value: turn.to_string() }
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        Self {
            help: error.remedies().iter().map(at_the_page).reduce(|a, b| format!("{a}; {b}")),
            line: Some(error.line()),
            column: error.column(),
            excerpt: error.excerpt().map(|(text, _)| text.into()),
            ..Self::bad_input(error.to_string())
        }
    }
}

/// The settings that might mend an error.
pub(super) fn settings(error: &ReadError) -> impl Iterator<Item = &Setting> {
    error.remedies().iter().flat_map(|remedy| remedy.settings())
}

/// A remedy in the page's words. The page has no flags to name, so it says what to click or change.
fn at_the_page(remedy: &Remedy) -> String {
    let advice = match remedy.settings().first() {
        None => return remedy.worded(|_| String::new()),
        Some(Setting::Game(_)) => {
            "choose its game in the list, or its size and rule, and try again"
        }
        Some(Setting::Rule(_)) => {
            "give the record a rule that forcewin plays: freestyle, standard or Renju"
        }
        Some(Setting::Turn(_)) => {
            "check the stones, or set them up on the board and choose the side to move"
        }
        Some(Setting::Leaf) => "take the line that you want out of the library",
        Some(Setting::Ply(_)) => "take that move, and those after it, out of the record",
    };
    advice.into()
}

/// Parses a request's JSON. `name` says what it should have been, for the error.
pub(super) fn from_json<T: DeserializeOwned>(body: &[u8], name: &str) -> Result<T, Refusal> {
    serde_json::from_slice(body)
        .map_err(|error| Refusal::bad_input(format!("this is no {name}: {error}")))
}

pub(super) fn parse<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<T, Refusal> {
    text.parse().map_err(|error: T::Err| Refusal::bad_input(error.to_string()))
}
