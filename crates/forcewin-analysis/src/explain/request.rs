//! What to explain, and at what cost.

use std::time::Duration;

use forcewin::Move;

/// What [`explain`](super::explain) is to show, and its limits.
///
/// The default explains the position as deeply as stays short, without a limit.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Request {
    pub(super) tried: Option<Move>,
    pub(super) depth: Option<usize>,
    pub(super) omits_lines: bool,
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
}

impl Request {
    /// Asks about the position.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks about this move. One that is worse than the best gets its refutation and a better move.
    pub fn tried(self, mv: impl Into<Option<Move>>) -> Self {
        Self { tried: mv.into(), ..self }
    }

    /// Asks for so many levels, each a move and its answer. A level that would take the tree beyond
    /// about 2,000 boards of Connect Four, or 700 of Gomoku, is left out.
    pub fn depth(self, levels: impl Into<Option<usize>>) -> Self {
        Self { depth: levels.into(), ..self }
    }

    /// Plays no line out where the tree is cut.
    pub fn without_lines(self) -> Self {
        Self { omits_lines: true, ..self }
    }

    /// Stops after this much time in all.
    pub fn time(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time: limit.into(), ..self }
    }

    /// Stops after this many nodes in all.
    pub fn nodes(self, limit: impl Into<Option<u64>>) -> Self {
        Self { nodes: limit.into(), ..self }
    }
}
