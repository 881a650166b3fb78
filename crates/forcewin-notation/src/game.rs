//! The games that some input may be of, and advice on choosing one.

use std::cmp::Ordering;

use forcewin_solver::internal::NAMED_GAMES;
use forcewin_solver::{Game, GameError};

use crate::{Remedy, Result, Setting};

/// The named games that pass a test.
pub(super) fn named(fits: impl Fn(Game) -> bool) -> impl Iterator<Item = (&'static str, Game)> {
    NAMED_GAMES.into_iter().filter(move |&(_, game)| fits(game))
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
    Ok(other.with_rule(game.rule()).unwrap_or(other))
}

/// The help for a board that has another size than the game's.
pub fn size_help(game: Game, columns: usize, rows: usize) -> Remedy {
    let adjective = match columns.cmp(&game.columns()) {
        Ordering::Greater => "wider",
        Ordering::Less => "narrower",
        Ordering::Equal if rows > game.rows() => "taller",
        Ordering::Equal => "shorter",
    };
    let words = format!("for a {adjective} board, pass %");
    match resized(game, columns, rows) {
        Ok(other) => Remedy::new(words, [Setting::game(other)]),
        Err(limit) => limit.to_string().into(),
    }
}
