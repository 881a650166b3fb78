//! The limits that all threads of a run share.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use forcewin::Question;
use forcewin::internal::Deadline;

/// The time and the nodes until a run pauses.
pub struct Limits {
    deadline: Deadline,
    most_nodes: u64,
    nodes: AtomicU64,
}

impl Limits {
    /// Limits whose time counts from now.
    pub fn new(time: Option<Duration>, nodes: Option<u64>) -> Self {
        let most_nodes = nodes.unwrap_or(u64::MAX);
        Self { deadline: Deadline::after(time), most_nodes, nodes: AtomicU64::new(0) }
    }

    /// What is left of them, for one of so many `threads`.
    pub(crate) fn question(&self, threads: usize) -> Question {
        let nodes = self.most_nodes.saturating_sub(self.nodes.load(Relaxed));
        Question::new().time(self.deadline.left()).nodes(nodes / threads as u64)
    }

    pub(crate) fn is_time_up(&self) -> bool {
        self.deadline.has_passed()
    }

    pub(crate) fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }
}
