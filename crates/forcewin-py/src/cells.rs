//! Positions as the cells of an array.

use forcewin::{Player, SetupError};
use pyo3::prelude::*;

use crate::game::Game;
use crate::words::parsed;

/// Each cell, in board order: 0 is empty, 1 is x and 2 is o.
pub fn of(position: &forcewin::Position) -> impl Iterator<Item = u8> {
    position.game().cells().map(|cell| match position.stone(cell) {
        None => 0,
        Some(Player::X) => 1,
        Some(Player::O) => 2,
    })
}

/// What the cells of an array mean: 0 is empty, 1 is x and anything else is o.
#[derive(Clone, Copy)]
pub struct Encoding {
    game: forcewin::Game,
    turn: Option<Player>,
    /// Whether 1 stands for an observer, who may be either side.
    is_relative: bool,
}

impl Encoding {
    pub fn new(game: &Game, turn: Option<&str>, is_relative: bool) -> PyResult<Self> {
        Ok(Self { game: game.0, turn: parsed(turn)?, is_relative })
    }

    pub fn read(self, cells: &[u8]) -> Result<forcewin::Position, SetupError> {
        let with_first = |first: Player| {
            let stones = self.game.cells().zip(cells).filter(|(_, code)| **code != 0);
            let owner = |code: u8| if code == 1 { first } else { first.opponent() };
            forcewin::Position::from_stones(
                self.game,
                stones.map(|(cell, &code)| (cell, owner(code))),
                self.turn,
            )
        };
        match (self.is_relative, self.turn) {
            (false, _) => with_first(Player::X),
            (true, Some(turn)) => with_first(turn),
            // The observer is to move, which the counts must allow, unless the game is over.
            (true, None) => {
                let seen_by = |observer| {
                    let position = with_first(observer)?;
                    if position.turn() == observer || position.is_over() {
                        return Ok(position);
                    }
                    let count = |side| {
                        self.game.cells().filter(|&at| position.stone(at) == Some(side)).count()
                    };
                    Err(SetupError::Counts(count(Player::X), count(Player::O)))
                };
                seen_by(Player::X).or_else(|error| seen_by(Player::O).or(Err(error)))
            }
        }
    }
}
