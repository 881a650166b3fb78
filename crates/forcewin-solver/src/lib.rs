//! The rules, the searches and the proofs. Programs use them through the crate `forcewin`.

mod bits;
mod board;
mod book;
mod knowledge;
mod model;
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
    Cell, FindMoveError, Foul, Game, GameError, Move, MoveError, Outcome, ParseGameError,
    ParsePlayerError, Player, Position, Reason, SetupError, WinRule,
};
pub use search::Monitor;
pub use solver::{Answer, MoveAnswer, ProofError, Question, Solver};

/// What forcewin's other crates need. These items are no public interface, and may change in any
/// release.
#[doc(hidden)]
pub mod internal {
    pub use crate::bits::{BitSet, Bits};
    pub use crate::book::Harvest;
    pub use crate::knowledge::follow_up::claim_even;
    pub use crate::model::{Aim, Graph, Model, layout};
    pub use crate::proof::{Guide, leads};
    pub use crate::rules::{
        CellSet, Direction, Facts, Line, NAMED_GAMES, RunFinder, Stones, Symmetry, by_promise,
        chars, live_lines, position_of,
    };
    pub use crate::search::evaluation::{Evaluation, Evaluator, evaluator};
    pub use crate::search::gravity::collector as gravity;
    pub use crate::search::notes::Note;
    pub use crate::search::strategy::{Claim, Covers, Sink, Token};
    pub use crate::search::{Prospect, Survey, doubling};
    pub use crate::solver::{Finding, Pace, PartError, SolverPool, job, most_beside};
    pub use crate::system::{
        Deadline, Stopwatch, cores, memory_that_fits, search_thread, side_by_side,
        spare_address_space, threads_that_fit,
    };
}
