//! An exact solver for k-in-a-row games.

mod bits;
mod rules;

pub use rules::{Cell, Game, GameError, MoveError, Player, Position, SetupError};
