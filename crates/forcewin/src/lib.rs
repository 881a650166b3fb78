//! An exact solver for k-in-a-row games: tic-tac-toe, Connect Four, Gomoku and any other board.
//!
//! Make a [`Position`] of a [`Game`], by playing moves or through [`notation`], and put a
//! [`Question`] to a [`Solver`]. The [`Answer`] is exact, or says that it is unknown.
//!
//! ```
//! use forcewin::{Cell, Outcome, Question, Solver, notation};
//!
//! let position = notation::parse("o.../.ox./.xxx/xooo", None, None)?;
//! let answer = Solver::new().solve(&position, &Question::new().shortest(true));
//! assert_eq!(answer.outcome, Outcome::Win);
//! assert_eq!((answer.best_move, answer.plies), (Some(Cell::new(0, 3)), Some(1)));
//! # Ok::<(), notation::ReadError>(())
//! ```

mod bits;
mod board;
mod book;
mod knowledge;
pub mod notation;
mod proof;
mod rules;
mod search;
mod solver;
mod system;
#[cfg(test)]
mod testing;

pub use book::{Book, BookError, BookPlan};
pub use knowledge::threats::Threats;
pub use rules::{Cell, Game, GameError, MoveError, Player, Position, SetupError};
pub use search::Monitor;
pub use solver::{Answer, MoveAnswer, Outcome, ProofError, Question, Reason, Solver};
