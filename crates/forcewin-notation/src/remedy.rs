//! The way out of an error, as data that each front end puts into its own words.

use forcewin_solver::{Player, WinRule};

/// Something that a reader can be told, with the value that would help, if one is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The game, by a name or a pattern for one.
    Game(Option<String>),
    /// The rule, on whatever board.
    Rule(WinRule),
    /// The side to move.
    Turn(Option<Player>),
    /// The number of moves to play.
    Ply(Option<usize>),
    /// The line of a library.
    Leaf,
}

impl Setting {
    pub(super) const EITHER_TURN: [Self; 2] =
        [Self::Turn(Some(Player::X)), Self::Turn(Some(Player::O))];

    pub(super) fn game(name: impl ToString) -> Self {
        Self::Game(Some(name.to_string()))
    }

    /// What it is called, and its value.
    pub fn parts(&self) -> (&'static str, Option<String>) {
        match self {
            Self::Game(game) => ("game", game.clone()),
            Self::Rule(rule) => ("rule", Some(rule.to_string())),
            Self::Turn(turn) => ("turn", turn.map(|turn| turn.to_string())),
            Self::Leaf => ("leaf", None),
            Self::Ply(ply) => ("ply", ply.map(|ply| ply.to_string())),
        }
    }

    /// In the library's own words, such as `the rule renju`.
    pub(super) fn in_words(&self) -> String {
        match self.parts() {
            (name, Some(value)) => format!("the {name} {value}"),
            (name, None) => format!("the {name}"),
        }
    }
}

/// One piece of advice: a change to the text, or to some settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// With a `%` for each setting.
    words: String,
    settings: Vec<Setting>,
}

impl Remedy {
    pub(super) fn new(words: impl Into<String>, settings: impl Into<Vec<Setting>>) -> Self {
        Self { words: words.into(), settings: settings.into() }
    }

    /// The same advice, after these words.
    pub(super) fn after(self, words: &str) -> Self {
        Self { words: format!("{words}{}", self.words), ..self }
    }

    /// The same advice, and then more.
    pub(super) fn and(mut self, words: &str, setting: Setting) -> Self {
        self.words += words;
        self.settings.push(setting);
        self
    }

    /// The settings that it names.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// The advice, with each setting as `spell` writes it.
    pub fn worded(&self, spell: impl Fn(&Setting) -> String) -> String {
        let word = |text: String, setting| text.replacen('%', &spell(setting), 1);
        self.settings.iter().fold(self.words.clone(), word)
    }
}

impl<Words: Into<String>> From<Words> for Remedy {
    fn from(words: Words) -> Self {
        Self::new(words, [])
    }
}
