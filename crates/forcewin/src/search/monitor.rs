//! Watching and stopping a search from another thread.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// A handle with which another thread can watch and stop solvers. Clones share one state.
///
/// ```
/// use forcewin::{Game, Monitor, Outcome, Position, Question, Reason, Solver};
///
/// let monitor = Monitor::new();
/// let mut solver = Solver::new().monitor(monitor.clone());
/// monitor.interrupt();
/// let answer = solver.solve(&Position::new(Game::GOMOKU), &Question::new());
/// assert_eq!(answer.outcome, Outcome::Unknown(Reason::Interrupted));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<State>);

#[derive(Debug, Default)]
struct State {
    interrupted: AtomicBool,
    nodes: AtomicU64,
}

impl Monitor {
    /// A monitor that has seen no nodes and no interrupt.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the running searches within moments, and all later ones too.
    pub fn interrupt(&self) {
        self.0.interrupted.store(true, Relaxed);
    }

    /// Whether [`interrupt`](Self::interrupt) has been called.
    #[inline]
    pub fn is_interrupted(&self) -> bool {
        self.0.interrupted.load(Relaxed)
    }

    /// Roughly how many nodes have been searched so far, for a display of progress.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    pub(super) fn add_nodes(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }
}
