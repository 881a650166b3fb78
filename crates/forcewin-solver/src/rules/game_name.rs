//! The names of games, rules and players.

use std::fmt;
use std::str::FromStr;

use super::chars::{folded, quote};
use super::{Game, GameError, Player, WinRule};

/// The games that have a name.
pub const NAMED_GAMES: [(&str, Game); 6] = [
    ("tictactoe", Game::TICTACTOE),
    ("poj1568", Game::POJ1568),
    ("connect4", Game::CONNECT4),
    ("gomoku", Game::GOMOKU),
    ("gomoku-standard", Game::GOMOKU_STANDARD),
    ("renju", Game::RENJU),
];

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
        names = NAMED_GAMES.map(|(name, _)| name).join(", ")
    )]
    Unknown(String),
    #[error("{0} is not a rule; `gravity`, `exact` or `renju` may follow COLUMNS,ROWS,K")]
    Rule(String),
    #[error("{}, as in 15,15,5,renju", GameError::Renju)]
    Renju,
    #[error("{0} is too large; sides and winning runs are at most {max}", max = Game::MAX_SIDE)]
    Huge(String),
    #[error(transparent)]
    Limit(GameError),
}

impl Game {
    /// The name that stands for this game, if one does.
    pub fn name(self) -> Option<&'static str> {
        NAMED_GAMES.into_iter().find(|&(_, game)| game == self).map(|(name, _)| name)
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
    let folded = folded(text);
    if let Some(&(_, game)) = NAMED_GAMES.iter().find(|(name, _)| *name == folded.trim()) {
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
        "renju" if game.is_exact() => Err(Flaw::Renju),
        "renju" => game.with_rule(WinRule::Renju).map_err(|_| Flaw::Renju),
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
        match folded(text).trim() {
            "x" => Ok(Self::X),
            "o" => Ok(Self::O),
            _ => Err(ParsePlayerError(quote(text))),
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
