//! An exact solver for k-in-a-row games.

mod bits;
mod board;
mod knowledge;
pub mod notation;
mod rules;
mod search;
mod solver;
mod system;
#[cfg(test)]
mod testing;

pub use rules::{Cell, Game, GameError, MoveError, Player, Position, SetupError};
pub use search::Monitor;
pub use solver::{Answer, MoveAnswer, Outcome, Question, Reason, Solver};
