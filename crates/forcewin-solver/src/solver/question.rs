//! What to find out about a position, and at what cost.

use std::time::Duration;

use crate::knowledge::threats::Threats;

/// What [`Solver::solve`](crate::Solver::solve) is to find out, and its limits.
///
/// The default asks for the outcome and a move that achieves it, without a limit.
///
/// ```
/// use std::time::Duration;
///
/// let question = forcewin::Question::new().shortest(true).time(Duration::from_secs(10));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct Question {
    /// See [`Self::all_moves()`].
    pub all_moves: bool,
    /// See [`Self::shortest()`].
    pub shortest: bool,
    /// See [`Self::line()`].
    pub line: bool,
    /// See [`Self::within()`].
    pub within: Option<usize>,
    /// See [`Self::threats()`].
    pub threats: Option<Threats>,
    /// See [`Self::time()`].
    pub time: Option<Duration>,
    /// See [`Self::nodes()`].
    pub nodes: Option<u64>,
}

impl Question {
    /// Asks for the outcome and a move that achieves it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for the outcome of every legal move too.
    pub fn all_moves(self, all_moves: bool) -> Self {
        Self { all_moves, ..self }
    }

    /// Asks for exact distances: the winner hurries, the loser delays, and ties go to the first
    /// cell in board order. Further down a [line](Self::line), the loser prefers a block.
    pub fn shortest(self, shortest: bool) -> Self {
        Self { shortest, ..self }
    }

    /// Asks for a win or a loss to be played out to the winning stone.
    pub fn line(self, line: bool) -> Self {
        Self { line, ..self }
    }

    /// Only looks for a win within this many plies. The outcome is then never a draw or a loss.
    pub fn within(self, plies: impl Into<Option<usize>>) -> Self {
        Self { within: plies.into(), ..self }
    }

    /// Only looks for a win by continuous threats. The outcome is then never a draw or a loss, and
    /// [`shortest`](Self::shortest) finds the shortest such win.
    pub fn threats(self, threats: impl Into<Option<Threats>>) -> Self {
        Self { threats: threats.into(), ..self }
    }

    /// The plies within which a win has to come, if only a win is looked for.
    pub(super) fn horizon(&self) -> Option<usize> {
        self.within.or(self.threats.map(|_| usize::MAX))
    }

    /// Gives up after this much time.
    pub fn time(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time: limit.into(), ..self }
    }

    /// Gives up after this many nodes.
    pub fn nodes(self, limit: impl Into<Option<u64>>) -> Self {
        Self { nodes: limit.into(), ..self }
    }
}
