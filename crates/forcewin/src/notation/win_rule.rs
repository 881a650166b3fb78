//! The rule of a game, apart from its board.

use std::fmt;
use std::str::FromStr;

use super::text::{folded, quote};
use crate::Game;
use crate::rules::Rule;

/// Which runs win, on whatever board. It prints and parses as `freestyle`, `exact` or `renju`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WinRule {
    /// K or more in a row.
    Freestyle,
    /// Exactly K.
    Exact,
    /// Renju, which is only for five in a row without gravity.
    Renju,
}

impl WinRule {
    pub(super) fn of(game: Game) -> Self {
        match game.rule() {
            Rule::Freestyle | Rule::Gravity => Self::Freestyle,
            Rule::Exact | Rule::GravityExact => Self::Exact,
            Rule::Renju => Self::Renju,
        }
    }

    /// The game under this rule. One that cannot be Renju stays as it is.
    pub(super) fn apply(self, game: Game) -> Game {
        let plain = game.with_rule(Rule::Freestyle);
        let plain = if game.has_gravity() { plain.with_gravity() } else { plain };
        match self {
            Self::Freestyle => plain,
            Self::Exact => plain.with_exact(),
            Self::Renju if game.k() != 5 || game.has_gravity() => game,
            Self::Renju => game.with_rule(Rule::Renju),
        }
    }
}

impl fmt::Display for WinRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Freestyle => "freestyle",
            Self::Exact => "exact",
            Self::Renju => "renju",
        })
    }
}

impl FromStr for WinRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match folded(text).trim() {
            "freestyle" => Ok(Self::Freestyle),
            "exact" | "standard" => Ok(Self::Exact),
            "renju" => Ok(Self::Renju),
            _ => Err(format!(
                "{} is not a rule that forcewin plays; give freestyle, exact or renju",
                quote(text)
            )),
        }
    }
}
