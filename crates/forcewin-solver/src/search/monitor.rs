//! Watching and stopping a search.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// The nodes between two calls of a monitor's callback.
const REPORT_EVERY: u64 = 4096;

/// A handle with which to watch and stop solvers. Clones share one state.
///
/// ```
/// use forcewin::{Game, Monitor, Outcome, Position, Question, Reason, Solver};
///
/// let monitor = Monitor::new();
/// let mut solver = Solver::new().book(None).monitor(monitor.clone());
/// monitor.interrupt();
/// let answer = solver.solve(&Position::new(Game::RENJU), &Question::new());
/// assert_eq!(answer.outcome, Outcome::Unknown(Reason::Interrupted));
/// ```
#[derive(Clone, Default)]
pub struct Monitor(Arc<Shared>);

#[derive(Default)]
struct Shared {
    interrupted: AtomicBool,
    nodes: AtomicU64,
    /// A panic in the callback leaves no state of the monitor half changed.
    callback: Option<AssertUnwindSafe<Box<Callback>>>,
    /// The monitor that this one is a [child](Monitor::child) of.
    parent: Option<Monitor>,
}

type Callback = dyn Fn(&Monitor) + Send + Sync;

impl Monitor {
    /// A monitor that has seen no nodes and no interrupt.
    pub fn new() -> Self {
        Self::default()
    }

    /// A monitor that hands itself to `callback` every few thousand nodes, on whichever thread is
    /// searching. So progress can be shown, and a search stopped, without a second thread.
    ///
    /// ```
    /// use forcewin::{Game, Monitor, Position, Question, Reason, Solver};
    ///
    /// let monitor = Monitor::with_callback(|monitor| {
    ///     if monitor.nodes() > 10_000 {
    ///         monitor.interrupt();
    ///     }
    /// });
    /// let mut solver = Solver::new().book(None).monitor(monitor.clone());
    /// let answer = solver.solve(&Position::new(Game::RENJU), &Question::new());
    /// assert_eq!(answer.stopped, Some(Reason::Interrupted));
    ///
    /// monitor.reset();
    /// let answer = solver.solve(&Position::new(Game::TICTACTOE), &Question::new());
    /// assert_eq!(answer.stopped, None);
    /// ```
    pub fn with_callback(callback: impl Fn(&Self) + Send + Sync + 'static) -> Self {
        let callback = Some(AssertUnwindSafe(Box::new(callback) as _));
        Self(Arc::new(Shared { callback, ..Shared::default() }))
    }

    /// A monitor that passes its nodes on to this one, and is interrupted whenever this one is.
    /// Interrupting the child leaves this one alone.
    pub(crate) fn child(&self) -> Self {
        Self(Arc::new(Shared { parent: Some(self.clone()), ..Shared::default() }))
    }

    /// Forgets the nodes and any interrupt, so that the same solvers can search again.
    pub fn reset(&self) {
        self.0.nodes.store(0, Relaxed);
        self.0.interrupted.store(false, Relaxed);
    }

    /// Stops the running searches within moments, and all later ones until a [`reset`](Self::reset).
    pub fn interrupt(&self) {
        self.0.interrupted.store(true, Relaxed);
    }

    /// Whether [`interrupt`](Self::interrupt) has been called.
    #[inline]
    pub fn is_interrupted(&self) -> bool {
        self.0.interrupted.load(Relaxed) || self.0.parent.as_ref().is_some_and(Self::is_interrupted)
    }

    /// Roughly how many nodes have been searched so far, for a display of progress.
    pub fn nodes(&self) -> u64 {
        self.0.parent.as_ref().map_or_else(|| self.0.nodes.load(Relaxed), Self::nodes)
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        if let Some(parent) = &self.0.parent {
            return parent.add_nodes(nodes);
        }
        let before = self.0.nodes.fetch_add(nodes, Relaxed);
        if let Some(callback) = &self.0.callback
            && before % REPORT_EVERY + nodes >= REPORT_EVERY
        {
            (callback.0)(self);
        }
    }
}

impl fmt::Debug for Monitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor")
            .field("nodes", &self.nodes())
            .field("interrupted", &self.is_interrupted())
            .finish_non_exhaustive()
    }
}
