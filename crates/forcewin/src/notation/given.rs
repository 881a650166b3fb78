//! What is known of a position before it is read.

use std::fmt;
use std::str::FromStr;

use super::game::named;
use super::text::{folded, quote};
use crate::rules::Rule;
use crate::{Game, Player};

/// Which runs win, on whatever board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WinRule {
    /// K or more in a row.
    Freestyle,
    /// Exactly K.
    Exact,
}

impl WinRule {
    pub(super) fn of(game: Game) -> Self {
        match game.rule() {
            Rule::Freestyle | Rule::Gravity => Self::Freestyle,
            Rule::Exact | Rule::GravityExact => Self::Exact,
        }
    }

    pub(super) fn apply(self, game: Game) -> Game {
        let plain = game.with_rule(Rule::Freestyle);
        let plain = if game.has_gravity() { plain.with_gravity() } else { plain };
        match self {
            Self::Freestyle => plain,
            Self::Exact => plain.with_exact(),
        }
    }
}

impl fmt::Display for WinRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Freestyle => "freestyle",
            Self::Exact => "exact",
        })
    }
}

impl FromStr for WinRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match folded(text).trim() {
            "freestyle" => Ok(Self::Freestyle),
            "exact" | "standard" => Ok(Self::Exact),
            _ => Err(format!(
                "{} is not a rule that forcewin plays; give freestyle or exact",
                quote(text)
            )),
        }
    }
}

/// A game and a side to move, as options, a heading or a field give them.
#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    pub game: Option<Game>,
    pub turn: Option<Player>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Given {
    pub stated: Stated,
    /// The rule of whatever game the position turns out to be of.
    pub rule: Option<WinRule>,
    /// The game of a position that states none. A record states its own.
    pub likely: Option<Game>,
}

impl Given {
    pub fn of(game: Game) -> Self {
        Self { stated: Stated { game: Some(game), turn: None }, ..Self::default() }
    }

    /// Adds what the text states, where nothing else has been asked for.
    pub fn or(self, Stated { game, turn }: Stated) -> Self {
        Self {
            stated: Stated { game: self.stated.game.or(game), turn: self.stated.turn.or(turn) },
            ..self
        }
    }

    pub fn game(self) -> Option<Game> {
        self.stated.game.or(self.likely).map(|game| self.ruled(game))
    }

    /// The game under the rule that was asked for.
    pub fn ruled(self, game: Game) -> Game {
        self.rule.map_or(game, |rule| rule.apply(game))
    }

    /// The game in which columns are played. Only one named game has gravity.
    pub fn game_of_columns(self) -> Game {
        self.game().unwrap_or(self.ruled(Game::CONNECT4))
    }

    /// The game, or else the only named one that passes a test.
    pub fn game_or_only(self, fits: impl Fn(Game) -> bool) -> Option<Game> {
        self.game().or_else(|| {
            let mut games = named(fits).map(|(_, game)| self.ruled(game));
            games.next().filter(|&first| games.all(|game| game == first))
        })
    }

    /// Whether the game, or without one any named game, passes a test.
    pub fn allows(self, fits: impl Fn(Game) -> bool) -> bool {
        self.game().map_or_else(|| named(&fits).next().is_some(), &fits)
    }
}
