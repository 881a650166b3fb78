//! An exact solver for k-in-a-row games: tic-tac-toe, Connect Four, Gomoku, Renju and any other board.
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
mod model;
pub mod notation;
mod proof;
mod rules;
mod search;
mod solver;
mod system;
#[cfg(test)]
mod testing;

pub use book::{Book, BookError, BookPlan};
pub use knowledge::threats::{ParseThreatsError, Threats};
pub use rules::{
    Cell, FindMoveError, Foul, Game, GameError, MoveError, Outcome, Player, Position, Reason,
    SetupError,
};
pub use search::Monitor;
pub use solver::{Answer, MoveAnswer, ProofError, Question, Solver};

/// What forcewin's other crates need. Like all that is hidden from the manual, it is no public
/// interface, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::book::Harvest;
    pub use crate::knowledge::follow_up::claim_even;
    pub use crate::model::{Field, Model, WIDTH, layout, outlook};
    pub use crate::proof::{Guide, leads};
    pub use crate::rules::{Direction, Facts, Line, Rule, Symmetry, by_promise, live_lines};
    pub use crate::search::collector::{Collector, SearchSample};
    pub use crate::search::evaluation::{Evaluation, Evaluator};
    pub use crate::search::gravity::collector as gravity;
    pub use crate::search::strategy::{Claim, Covers, Sink, Token};
    pub use crate::search::{Prospect, Survey};
    pub use crate::solver::{Finding, PartError, SolverPool};
    pub use crate::system::{
        Deadline, Stopwatch, cores, memory_that_fits, search_thread, spare_address_space,
        threads_that_fit,
    };
}
