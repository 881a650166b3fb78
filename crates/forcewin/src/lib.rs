//! An exact solver for k-in-a-row games: tic-tac-toe, Connect Four, Gomoku, Renju and any other board.
//!
//! Make a [`Position`] of a [`Game`], by playing moves or through [`notation`], and put a
//! [`Question`] to a [`Solver`]. The [`Answer`] is exact, or says that it is unknown.
//!
//! ```
//! use forcewin::{Cell, Move, Outcome, Question, Solver, notation};
//!
//! let position = notation::parse("o.../.ox./.xxx/xooo", None, None)?;
//! let answer = Solver::new().solve(&position, &Question::new().shortest(true));
//! assert_eq!(answer.outcome, Outcome::Win);
//! assert_eq!(answer.best_move, Some(Move::Stone(Cell::new(0, 3))));
//! assert_eq!(answer.plies, Some(1));
//! # Ok::<(), notation::ReadError>(())
//! ```

pub mod notation;

pub use forcewin_solver::*;
