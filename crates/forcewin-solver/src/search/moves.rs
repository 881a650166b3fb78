//! The moves of the nodes on the search's path, each node's best first.

use crate::bits::BitSet;

const CELL_BITS: u32 = 9;
const LAST_CELL: u64 = (1 << CELL_BITS) - 1;

/// One list for the whole path, so that a node allocates nothing and keeps its frame small.
#[derive(Default)]
pub(super) struct MoveStack {
    /// A move's priority, then its cell counted backwards, so that ties go by board order.
    ranked: Vec<u64>,
}

/// Where one node's moves start.
#[derive(Clone, Copy)]
pub(super) struct Frame(usize);

impl MoveStack {
    /// Where the next node's moves will start.
    #[inline(always)]
    pub fn frame(&self) -> Frame {
        Frame(self.ranked.len())
    }

    /// Adds a node's moves.
    #[inline(always)]
    pub fn push<P: Into<u64>>(
        &mut self,
        cells: impl BitSet,
        priority: impl Fn(usize) -> P,
    ) -> Frame {
        let frame = self.frame();
        for cell in cells.iter() {
            self.ranked.push(priority(cell).into() << CELL_BITS | (LAST_CELL - cell as u64));
        }
        frame
    }

    /// Takes the node's most promising move. Most nodes need only one, so nothing is sorted.
    #[inline(always)]
    pub fn take_best(&mut self, frame: Frame) -> Option<usize> {
        let (last, rest) = self.ranked[frame.0..].split_last_mut()?;
        let mut best = *last;
        for other in rest {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        self.ranked.pop();
        Some((LAST_CELL - (best & LAST_CELL)) as usize)
    }

    /// Drops the node's remaining moves.
    #[inline(always)]
    pub fn pop(&mut self, frame: Frame) {
        self.ranked.truncate(frame.0);
    }

    pub fn clear(&mut self) {
        self.ranked.clear();
    }
}
