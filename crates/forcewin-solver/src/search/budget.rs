//! Counting nodes, and stopping in time.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::Monitor;
use crate::rules::Reason;
use crate::system::Deadline;

/// The nodes between two looks at the clock and the monitor.
const CHECK_EVERY: u64 = 128;

/// The effort of each round of some work that is tried again until it ends. Each round has twice that
/// of the last, so all those that fall short cost less than the one that suffices.
pub fn doubling(first: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(first), |last| Some(last.saturating_mul(2)))
}

/// Why a search gave up. All that it had settled is in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// It used up its allowance, and may be tried again with a larger one.
    Paused,
    /// It reached one of the user's limits.
    Stopped(Reason),
}

/// The result of a search, or `None` if the search has used up its allowance.
pub(crate) fn unless_paused<T>(result: Result<T, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(Halt::Paused) => Ok(None),
        result => result.map(Some),
    }
}

/// The limits of a whole question.
pub(crate) struct Limits {
    nodes: u64,
    deadline: Deadline,
}

/// The nodes that one question has cost, and what it may still spend.
pub(crate) struct Budget<'a> {
    nodes: u64,
    next_check: u64,
    pause_at: u64,
    reported: u64,
    node_limit: u64,
    deadline: Deadline,
    monitor: &'a Monitor,
    /// When several threads share a test, whether another thread has finished it.
    race_is_over: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    #[inline]
    pub fn new(monitor: &'a Monitor, nodes: Option<u64>, deadline: Deadline) -> Self {
        Self {
            nodes: 0,
            next_check: 0,
            pause_at: 0,
            reported: 0,
            node_limit: nodes.unwrap_or(u64::MAX),
            deadline,
            monitor,
            race_is_over: None,
        }
    }

    /// Holds back half of the nodes and the time that are left, until they are [restored](Self::restore).
    pub fn halve(&mut self) -> Limits {
        let whole = Limits { nodes: self.node_limit, deadline: self.deadline };
        self.node_limit = self.nodes.midpoint(self.node_limit);
        self.deadline = Deadline::after(self.deadline.left().map(|left| left / 2));
        whole
    }

    pub fn restore(&mut self, Limits { nodes, deadline }: Limits) {
        (self.node_limit, self.deadline) = (nodes, deadline);
    }

    /// One thread's part of what is left of the allowance.
    pub(super) fn share<'b>(&'b self, threads: usize, race_is_over: &'b AtomicBool) -> Budget<'b> {
        let mut share = Budget::new(self.monitor, None, self.deadline);
        share.race_is_over = Some(race_is_over);
        share.allow(self.allowance() / threads as u64);
        share
    }

    /// Adds the nodes that the threads' [shares](Self::share) have spent.
    pub(super) fn charge(&mut self, nodes: u64) {
        self.nodes += nodes;
        self.reported += nodes;
    }

    /// The nodes that are left before the search pauses.
    pub fn allowance(&self) -> u64 {
        self.allowance_end().saturating_sub(self.nodes)
    }

    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The node count at which the present allowance ends.
    #[inline]
    fn allowance_end(&self) -> u64 {
        self.pause_at.min(self.node_limit)
    }

    /// Lets the search go on for this many nodes before it pauses.
    #[inline]
    pub fn allow(&mut self, nodes: u64) {
        self.pause_at = self.nodes.saturating_add(nodes);
        self.schedule_check();
    }

    /// Divides the allowance by `parts`, and gives the node count at which the whole would have ended.
    pub fn narrow(&mut self, parts: u64) -> u64 {
        let whole = self.pause_at;
        self.allow(self.allowance() / parts);
        whole
    }

    /// Undoes [`Self::narrow`]. Gives the `result` of the search in between, unless that search paused.
    pub fn widen<T>(&mut self, whole: u64, result: Result<T, Halt>) -> Result<Option<T>, Halt> {
        self.allow(whole.saturating_sub(self.nodes));
        unless_paused(result)
    }

    /// Runs `search` with a larger and larger allowance until it no longer pauses, so that its table
    /// and its threads can grow with it.
    pub fn in_rounds<T>(
        &mut self,
        search: impl FnMut(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.in_these_rounds(doubling(512), search)
    }

    /// Like [`Self::in_rounds`], with the given `allowances`. It pauses if the last one is not enough.
    pub fn in_these_rounds<T>(
        &mut self,
        allowances: impl Iterator<Item = u64>,
        mut search: impl FnMut(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let mut results = allowances.map(|nodes| {
            self.allow(nodes);
            search(self)
        });
        results.find(|result| !matches!(result, Err(Halt::Paused))).unwrap_or(Err(Halt::Paused))
    }

    /// Counts a node, if there is room for one.
    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        self.monitor.add_nodes(self.nodes - self.reported);
        self.reported = self.nodes;
        if self.monitor.is_interrupted() {
            Err(Halt::Stopped(Reason::Interrupted))
        } else if self.nodes >= self.node_limit {
            Err(Halt::Stopped(Reason::Nodes))
        } else if self.deadline.has_passed() {
            Err(Halt::Stopped(Reason::Time))
        } else if self.nodes >= self.pause_at
            || self.race_is_over.is_some_and(|over| over.load(Relaxed))
        {
            Err(Halt::Paused)
        } else {
            self.schedule_check();
            Ok(())
        }
    }

    #[inline(always)]
    fn schedule_check(&mut self) {
        let regular = if self.monitor.is_interrupted() { 0 } else { self.reported + CHECK_EVERY };
        self.next_check = self.allowance_end().min(regular);
    }
}
