//! The best few moves of a position: with their outcomes where those are proved, and otherwise with
//! an estimate.
//!
//! An `outcome` is a fact. A `chance` is a guess of the model, unless the outcome beside it is known.
//!
//! ```
//! use forcewin::{Game, Outcome, Solver, notation};
//! use forcewin_analysis::advice::{Request, advise};
//!
//! let position = notation::parse("c3d4e3c5", Some(Game::RENJU), None)?;
//! let advice = advise(&mut Solver::new(), &position, &Request::new().top(3).nodes(2000));
//! assert!(matches!(advice.outcome, Outcome::Unknown(_)));
//! assert_eq!((advice.moves.len(), advice.chance), (3, advice.moves[0].chance));
//! # Ok::<(), notation::ReadError>(())
//! ```

pub(crate) mod chance;
pub(crate) mod deliberation;
mod ranking;
mod survey;

use std::time::Duration;

use forcewin::{Move, Outcome, Position, Reason, Solver};

use crate::metered::Metered;
use crate::tree::KeptTree;
use deliberation::{Deliberation, Purpose};

/// How many moves to advise, and the limits. The default is five moves in two seconds.
#[derive(Clone, Debug)]
#[must_use]
pub struct Request {
    top: usize,
    time: Option<Duration>,
    nodes: Option<u64>,
    surveys: bool,
    barred: Vec<Move>,
}

/// What there is to say about a position, for the side to move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The position.
    pub position: Position,
    /// How the game ends with best play, if that is proved.
    pub outcome: Outcome,
    /// Both sides' moves to the winning stone, if that is known exactly.
    pub plies: Option<usize>,
    /// The expected score from 0 to 1, with a draw as a half. It is 0 or 1 only if that is proved.
    /// There is none where nothing is proved and the game has no model.
    pub chance: Option<f64>,
    /// The best moves: proved wins, then by their chance, and proved losses last.
    pub moves: Vec<AdvisedMove>,
    /// The other legal moves, with only what is proved about them.
    pub others: Vec<AdvisedMove>,
    /// The limit that ended the work, unless there was nothing more to find out.
    pub stopped: Option<Reason>,
    /// The solver's nodes and the playouts of the tree search.
    pub nodes: u64,
    /// The time that it took.
    pub elapsed: Duration,
}

/// A move and its prospects, for the side that makes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AdvisedMove {
    /// The move.
    pub mv: Move,
    /// How the game ends after it, if that is proved.
    pub outcome: Outcome,
    /// Both sides' moves to the winning stone, this one included, if that is known exactly.
    pub plies: Option<usize>,
    /// See [`Answer::score`](forcewin::Answer::score).
    pub score: Option<i32>,
    /// See [`Advice::chance`].
    pub chance: Option<f64>,
    /// The moves that are expected, starting with this one.
    pub line: Vec<Move>,
    /// How likely it is to be the move to play, as a target for training. Those of all legal moves add
    /// up to 1. Where the outcome is proved, the moves that are known to keep it share it evenly.
    pub policy: f64,
}

impl Request {
    /// The default.
    pub fn new() -> Self {
        let time = Some(Duration::from_secs(2));
        Self { top: 5, time, nodes: None, surveys: false, barred: Vec::new() }
    }

    /// Asks for so many moves, but at least one.
    pub fn top(self, top: usize) -> Self {
        Self { top: top.max(1), ..self }
    }

    /// Ends after this much time.
    pub fn time(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time: limit.into(), ..self }
    }

    /// Ends after about this many nodes. With no limit on the time, one thread then repeats itself.
    pub fn nodes(self, limit: impl Into<Option<u64>>) -> Self {
        Self { nodes: limit.into(), ..self }
    }

    /// Gives most of the work to proving the outcome and the distance of every legal move.
    pub fn all_moves(self, all_moves: bool) -> Self {
        Self { surveys: all_moves, ..self }
    }

    /// Leaves these moves out of the advice.
    pub fn without(self, moves: &[Move]) -> Self {
        Self { barred: moves.into(), ..self }
    }
}

impl Default for Request {
    fn default() -> Self {
        Self::new()
    }
}

impl AdvisedMove {
    /// A move with no more than its outcome.
    pub(crate) fn bare(mv: Move, outcome: Outcome, plies: Option<usize>) -> Self {
        let chance = chance::proved(outcome);
        Self { mv, outcome, plies, score: None, chance, line: vec![mv], policy: 0.0 }
    }

    /// Whether its chance is a guess.
    pub fn is_estimate(&self) -> bool {
        self.outcome.reason().is_some() && self.chance.is_some()
    }
}

/// Works until a limit is reached, or the position and its best moves are all proved.
///
/// For five in a row, a quarter of the solver's memory goes to the tree search from now on.
pub fn advise(solver: &mut Solver, position: &Position, request: &Request) -> Advice {
    advise_in_steps(solver, position, request, &mut |_| ())
}

/// Like [`advise`], and shows `publish` each stage on the way. The first comes within milliseconds.
pub fn advise_in_steps(
    solver: &mut Solver,
    position: &Position,
    request: &Request,
    publish: &mut dyn FnMut(&Advice),
) -> Advice {
    KeptTree::default().advise(solver, (position, None), request, publish)
}

impl KeptTree {
    /// Like [`advise_in_steps`] with this tree, and with what an earlier answer has proved.
    pub fn advise(
        &mut self,
        solver: &mut Solver,
        (position, known): (&Position, Option<&forcewin::Answer>),
        Request { top, time, nodes, surveys, barred }: &Request,
        publish: &mut dyn FnMut(&Advice),
    ) -> Advice {
        let tree = self.get(solver, position.game());
        // Without estimates, only the outcomes and distances of all moves can rank several.
        let surveys = *surveys || (tree.is_none() && *top > 1);
        let purpose = if surveys { Purpose::Survey } else { Purpose::Advise };
        let solver = &mut Metered::new(solver, *time, *nodes);
        let mut work = Deliberation::new(solver, tree, position, (purpose, *top), barred);
        known.into_iter().for_each(|answer| work.learn(answer));
        work.run(publish, |_| true);
        let advice = work.advice();
        if !barred.is_empty() {
            // The tree has been told that those moves lose.
            self.forget();
        }
        advice
    }
}

#[cfg(test)]
mod tests;
