//! The names of games and players.

use std::str::FromStr;

use super::remedy::{Remedy, Setting};
use super::text::{fold, quote};
use super::win_rule::WinRule;
use crate::{Game, GameError, Player};

const NAMED: [(&str, Game); 6] = [
    ("tictactoe", Game::TICTACTOE),
    ("poj1568", Game::POJ1568),
    ("connect4", Game::CONNECT4),
    ("gomoku", Game::GOMOKU),
    ("gomoku-standard", Game::GOMOKU_STANDARD),
    ("renju", Game::RENJU),
];

pub(super) const RENJU_NEEDS: &str = "Renju has a K of 5, and neither `gravity` nor `exact`";

/// Why a text names no game.
///
/// ```
/// use forcewin::Game;
///
/// assert_eq!("connect4".parse(), Ok(Game::CONNECT4));
/// assert_eq!("15,15,5,exact".parse(), Ok(Game::GOMOKU_STANDARD));
///
/// let error = "30,4,4".parse::<Game>().unwrap_err();
/// assert_eq!(error.to_string(), "a board has 1 to 26 columns, not 30");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseGameError(Flaw);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Flaw {
    #[error(
        "{0} is not a game; give COLUMNS,ROWS,K[,gravity][,exact], such as 5,5,4, or one of {names}",
        names = NAMED.map(|(name, _)| name).join(", ")
    )]
    Unknown(String),
    #[error("{0} is not a rule; `gravity`, `exact` or `renju` may follow COLUMNS,ROWS,K")]
    Rule(String),
    #[error("{RENJU_NEEDS}, as in 15,15,5,renju")]
    Renju,
    #[error("{0} is too large; sides and winning runs are at most {max}", max = Game::MAX_SIDE)]
    Huge(String),
    #[error(transparent)]
    Limit(GameError),
}

impl Game {
    /// The name that stands for this game, if one does.
    #[doc(hidden)]
    pub fn name(self) -> Option<&'static str> {
        named(|game| game == self).next().map(|(name, _)| name)
    }
}

impl FromStr for Game {
    type Err = ParseGameError;

    /// Reads `COLUMNS,ROWS,K[,gravity][,exact]`, `COLUMNS,ROWS,5,renju`, or one of the names
    /// `tictactoe`, `poj1568`, `connect4`, `gomoku`, `gomoku-standard` and `renju`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        read_game(text).map_err(ParseGameError)
    }
}

fn read_game(text: &str) -> Result<Game, Flaw> {
    let folded: String = text.chars().map(fold).collect();
    if let Some(&(_, game)) = NAMED.iter().find(|(name, _)| *name == folded.trim()) {
        return Ok(game);
    }
    let mut fields = folded.split(',').map(str::trim);
    let mut number = || {
        let is_number =
            |field: &&str| !field.is_empty() && field.bytes().all(|b| b.is_ascii_digit());
        let field = fields.next().filter(is_number).ok_or_else(|| Flaw::Unknown(quote(text)))?;
        field.parse().map_err(|_| Flaw::Huge(quote(field)))
    };
    let game = Game::new(number()?, number()?, number()?).map_err(Flaw::Limit)?;
    fields.try_fold(game, |game, rule| match rule {
        "gravity" | "exact" if game.is_renju() => Err(Flaw::Renju),
        "renju" if game.k() != 5 || game.has_gravity() || game.is_exact() => Err(Flaw::Renju),
        "renju" => Ok(WinRule::Renju.apply(game)),
        "gravity" => Ok(game.with_gravity()),
        "exact" => Ok(game.with_exact()),
        _ => Err(Flaw::Rule(quote(rule))),
    })
}

/// Why a text names no player.
///
/// ```
/// use forcewin::Player;
///
/// assert_eq!("O".parse(), Ok(Player::O));
/// assert_eq!("z".parse::<Player>().unwrap_err().to_string(), "`z` is not a side; give x or o");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a side; give x or o")]
pub struct ParsePlayerError(String);

impl FromStr for Player {
    type Err = ParsePlayerError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.chars().map(fold).collect::<String>().trim() {
            "x" => Ok(Self::X),
            "o" => Ok(Self::O),
            _ => Err(ParsePlayerError(quote(text))),
        }
    }
}

/// The named games that pass a test.
pub(super) fn named(fits: impl Fn(Game) -> bool) -> impl Iterator<Item = (&'static str, Game)> {
    NAMED.into_iter().filter(move |&(_, game)| fits(game))
}

/// `pass A, B or C` for the named games that pass a test, if any does.
pub(super) fn choices(fits: impl Fn(Game) -> bool) -> Option<Remedy> {
    let games: Vec<_> = named(fits).map(|(name, _)| Setting::game(name)).collect();
    let words = match games.len().checked_sub(1)? {
        0 => "pass %".into(),
        others => format!("pass {} or %", vec!["%"; others].join(", ")),
    };
    Some(Remedy::new(words, games))
}

/// The setting that stands for any game.
pub(super) fn any_game() -> Setting {
    Setting::game("COLUMNS,ROWS,K")
}

/// The game's rules on another board, with a run that fits on it.
pub(super) fn resized(game: Game, columns: usize, rows: usize) -> Result<Game, GameError> {
    let mut other = Game::new(columns, rows, game.k().min(columns.max(rows)).max(2))?;
    if game.has_gravity() {
        other = other.with_gravity();
    }
    Ok(WinRule::of(game).apply(other))
}

/// The help for a board that has another size than the game's.
pub(super) fn size_help(game: Game, columns: usize, rows: usize) -> Remedy {
    let adjective = match (columns.cmp(&game.columns()), rows > game.rows()) {
        (std::cmp::Ordering::Greater, _) => "wider",
        (std::cmp::Ordering::Less, _) => "narrower",
        (std::cmp::Ordering::Equal, true) => "taller",
        (std::cmp::Ordering::Equal, false) => "shorter",
    };
    match resized(game, columns, rows) {
        Ok(other) => {
            Remedy::new(format!("for a {adjective} board, pass %"), [Setting::game(other)])
        }
        Err(limit) => limit.to_string().into(),
    }
}
