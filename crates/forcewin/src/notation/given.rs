//! What is known of a position before it is read.

use std::fmt;
use std::str::FromStr;

use super::game::{RENJU_NEEDS, named};
use super::moves::Played;
use super::text::{folded, quote};
use super::{ReadError, Remedy, Setting};
use crate::bits::BitSet;
use crate::rules::{CellSet, Rule};
use crate::{Cell, Game, Player, Position};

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

/// A game and a side to move, as options, a heading or a field give them.
#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    pub game: Option<Game>,
    pub turn: Option<Player>,
    /// Renju's last moves, where the board does not show them: one pass, two, or a foul.
    pub after: [Option<Cell>; 2],
}

impl Stated {
    /// Adds the last moves by their names, unless they cannot be such.
    pub fn after(self, names: &[&str]) -> Option<Self> {
        let game = self.game.filter(|game| game.is_renju() && names.len() <= 2)?;
        let mut after = [None; 2];
        for (place, name) in after.iter_mut().zip(names) {
            *place = Some(game.cell_or_pass_named(name)?);
        }
        Some(Self { after, ..self })
    }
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
        Self { stated: Stated { game: Some(game), ..Stated::default() }, ..Self::default() }
    }

    /// Adds what the text states, where nothing else has been asked for.
    pub fn or(self, Stated { game, turn, after }: Stated) -> Self {
        let (asked, none) = (self.stated, [None; 2]);
        let is_own_turn = asked.turn.is_none() || asked.turn == turn;
        let after = if is_own_turn && after != none { after } else { asked.after };
        Self {
            stated: Stated { game: asked.game.or(game), turn: asked.turn.or(turn), after },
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

    /// Refuses the position on `line` if it was to be Renju and cannot be, or if it is a bare board
    /// whose last move may have been an overline.
    pub fn check_renju(self, played: &Played, line: usize) -> Result<(), ReadError> {
        let (position, game) = (&played.position, played.position.game());
        if self.rule == Some(WinRule::Renju) && !game.is_renju() {
            return Err(ReadError::new(line, format!("{game} cannot be played as Renju"))
                .with_help(RENJU_NEEDS));
        }
        let is_bare = played.moves.is_empty() && self.stated.turn.is_none();
        if !game.is_renju() || !is_bare || position.turn() == Player::X || position.is_over() {
            return Ok(());
        }
        let black = [*position.stones_of(Player::X), CellSet::EMPTY];
        let alone = Position::from_sets(WinRule::Freestyle.apply(game), black, Some(Player::O));
        if alone.is_ok_and(|alone| alone.winner().is_some()) {
            let cause = "x has an overline, so the game might have ended with that foul";
            return Err(ReadError::new(line, cause).with_help(Remedy::new(
                "give the moves of the game or, to play on, pass %",
                [Setting::Turn(Some(Player::O))],
            )));
        }
        Ok(())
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
