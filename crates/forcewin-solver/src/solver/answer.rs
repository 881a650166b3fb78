//! What the solver has found out.

use std::time::Duration;

use crate::rules::{Move, Outcome, Reason};

/// The outcome of one legal move, for the side that makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveAnswer {
    /// The move: where the stone goes, or a pass.
    pub cell: Move,
    /// How the game ends after this move.
    pub outcome: Outcome,
    /// Both sides' moves to the winning stone, this one included, if that is known exactly.
    pub plies: Option<usize>,
    /// See [`Answer::score`].
    pub score: Option<i32>,
    /// See [`Answer::proved`].
    pub proved: Outcome,
}

/// What the solver has found out about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How the game ends, for the side to move. With [`shortest`](crate::Question::shortest) it is
    /// unknown until the distance and the first best move are settled too.
    pub outcome: Outcome,
    /// A move that achieves the outcome, unless that is unknown or the game is over.
    pub best_move: Option<Move>,
    /// Both sides' moves to the winning stone, if that is known exactly.
    pub plies: Option<usize>,
    /// With gravity and [`shortest`](crate::Question::shortest), the number that Connect Four
    /// solvers print: 0 for a draw, `(cells + 1 - stones before the winning one) / 2` for a win,
    /// and its negative for a loss.
    pub score: Option<i32>,
    /// With [`line`](crate::Question::line), a win or a loss played out from
    /// [`best_move`](Self::best_move) to the winning stone. Otherwise, or if a limit cut it short,
    /// empty.
    pub line: Vec<Move>,
    /// With [`all_moves`](crate::Question::all_moves), every legal move in board order.
    pub moves: Vec<MoveAnswer>,
    /// The limit that left some part of the question open, if one did.
    pub stopped: Option<Reason>,
    /// The outcome that had been proved when the search ended. It says more than
    /// [`outcome`](Self::outcome) only if a limit stopped the search for the shortest way, or for
    /// a move that achieves what the book knows.
    pub proved: Outcome,
    /// Whether an opening [`Book`](crate::Book) gave some of the answer.
    pub book: bool,
    /// The positions that the search looked at.
    pub nodes: u64,
    /// The time that it took.
    pub elapsed: Duration,
}

impl Answer {
    /// An answer with nothing but an outcome and its move.
    pub fn bare(outcome: Outcome, best_move: Option<Move>) -> Self {
        Self {
            outcome,
            best_move,
            plies: None,
            score: None,
            line: Vec::new(),
            moves: Vec::new(),
            stopped: outcome.reason(),
            proved: outcome,
            book: false,
            nodes: 0,
            elapsed: Duration::ZERO,
        }
    }
}

/// Why [`Solver::prove`](crate::Solver::prove) wrote no whole proof.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// A limit ended the proof, as [`Answer::stopped`] tells; or else the win that was asked for has
    /// been ruled out, which is not an outcome to prove. This is what was found.
    #[error("nothing was proved ({})", .0.stopped.unwrap_or(Reason::NoSuchWin))]
    Unproved(Box<Answer>),
    /// The proof could not be written.
    #[error("the proof could not be written: {0}")]
    Write(std::io::Error),
}
