//! What one kind of search keeps between tests.

use super::abdada::{BusyTable, race};
use super::buckets::faded;
use super::table::Table;
use super::{Budget, Halt};
use crate::board::{Board, Shape};
use crate::rules::Reason;
use crate::system::with_stack;

/// With each so many nodes, a table gets one more entry for each. A small search is faster in a tight one.
const NODES_PER_STEP: u64 = 1 << 14;

/// A search's table and working memory.
pub(super) struct Workspace<S: Shape, Scratch, const SETS: usize> {
    pub table: Table<S::Cells, SETS>,
    pub scratch: Scratch,
    /// The nodes that have been searched lately, which set the table's size.
    nodes: u64,
    /// The most entries that it gets for each of them.
    spread: u64,
    threads: usize,
    /// The least allowance for which it pays to start more threads.
    share_from: u64,
}

impl<S: Shape, Scratch: Default, const SETS: usize> Workspace<S, Scratch, SETS> {
    pub fn new(bytes: usize, threads: usize, share_from: u64) -> Option<Self> {
        Some(Self {
            table: Table::new(bytes)?,
            scratch: Scratch::default(),
            nodes: 0,
            spread: 1,
            threads,
            share_from,
        })
    }

    /// The same, with up to so many entries for each node in its next runs.
    pub fn with_spread(&mut self, spread: u64) -> &mut Self {
        self.spread = spread;
        self
    }

    /// Runs `search` with as much table and as many threads as the allowance calls for.
    pub fn run<T: Send>(
        &mut self,
        budget: &mut Budget<'_>,
        search: impl Fn(
            &Table<S::Cells, SETS>,
            Option<&BusyTable>,
            &mut Scratch,
            &mut Budget<'_>,
        ) -> Result<T, Halt>
        + Sync,
    ) -> Result<T, Halt> {
        let nodes_before = budget.nodes();
        let nodes = self.nodes.saturating_add(budget.allowance());
        let spread = (nodes / NODES_PER_STEP).clamp(1, self.spread);
        self.table.reserve_with(self.threads, nodes.saturating_mul(spread));
        let (table, stack) = (&self.table, Board::<S>::STACK_BYTES);
        let result = with_stack(stack, || {
            if self.threads == 1 || budget.allowance() < self.share_from {
                return search(table, None, &mut self.scratch, budget);
            }
            race(self.threads, stack, budget, &|budget, busy| {
                search(table, Some(busy), &mut Scratch::default(), budget)
            })
        });
        self.nodes += budget.nodes() - nodes_before;
        result.unwrap_or(Err(Halt::Stopped(Reason::Memory)))
    }

    /// Grows the table for `nodes` more nodes, before a search that does not go through [`Self::run`].
    pub fn expect(&mut self, nodes: u64) {
        self.nodes = self.nodes.saturating_add(nodes);
        self.table.reserve(self.nodes);
    }

    pub fn age(&mut self) {
        self.table.age();
        self.nodes = faded(self.nodes);
    }

    pub fn forget(&mut self) {
        self.table.clear();
        (self.scratch, self.nodes) = (Scratch::default(), 0);
    }
}
