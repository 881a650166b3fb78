//! Watching a textbook search: counting its nodes, stopping it, and recording its calls.

use std::time::Duration;

use forcewin::internal::Deadline;
use forcewin::{Monitor, Move, Reason};

use super::window::{DRAW, Value, Window};

/// The nodes between two looks at the clock.
const CHECK_EVERY: u64 = 1024;

/// One call of alpha-beta.
pub struct Call {
    /// The move that led here, except at the root.
    pub mv: Option<Move>,
    pub window: Window,
    pub value: Value,
    /// The nodes that it took, itself included.
    pub nodes: u64,
    /// The calls that it made, unless it lies at the depth where the record ends.
    pub calls: Vec<Call>,
}

pub struct Meter {
    most_nodes: u64,
    deadline: Deadline,
    monitor: Monitor,
    pub nodes: u64,
    /// The calls of alpha-beta at each ply.
    pub widths: Vec<u64>,
    /// The plies down to which calls are recorded.
    depth: usize,
    /// The calls that are under way, each with the node count at its start.
    open: Vec<Call>,
    pub root: Option<Call>,
}

impl Meter {
    pub fn new(most_nodes: u64, time: Option<Duration>, monitor: Monitor, depth: usize) -> Self {
        let (deadline, widths, open) = (Deadline::after(time), Vec::new(), Vec::new());
        Self { most_nodes, deadline, monitor, nodes: 0, widths, depth, open, root: None }
    }

    pub fn count(&mut self) -> Result<(), Reason> {
        if self.nodes >= self.most_nodes {
            return Err(Reason::Nodes);
        } else if self.monitor.is_interrupted() {
            return Err(Reason::Interrupted);
        } else if self.nodes.is_multiple_of(CHECK_EVERY) && self.deadline.has_passed() {
            return Err(Reason::Time);
        }
        self.nodes += 1;
        Ok(())
    }

    pub fn enter(&mut self, mv: Option<Move>, window: Window) -> Result<(), Reason> {
        let ply = self.open.len();
        self.widths.resize(self.widths.len().max(ply + 1), 0);
        self.widths[ply] += 1;
        self.open.push(Call { mv, window, value: DRAW, nodes: self.nodes, calls: Vec::new() });
        self.count()
    }

    pub fn leave(&mut self, value: Value) {
        let call = self.open.pop().expect("each call was entered");
        let call = Call { value, nodes: self.nodes - call.nodes, ..call };
        let is_recorded = self.open.len() <= self.depth;
        match self.open.last_mut() {
            Some(caller) if is_recorded => caller.calls.push(call),
            Some(_) => {}
            None => self.root = Some(call),
        }
    }
}
