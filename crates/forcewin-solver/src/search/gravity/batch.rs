//! A first look at four moves at once.
//!
//! Each loop over the lanes has no branch on the stones, so the compiler makes vector code of it.

use super::node::{Node, Test};
use crate::board::{Columns, Stacks, Word};
use crate::knowledge::follow_up::follow_up;
use crate::knowledge::shadow::shadow;

/// The words in a vector register of AVX2. WebAssembly gains nothing from its two.
pub(super) const LANES: usize = if cfg!(target_family = "wasm") { 1 } else { 4 };

/// A score below any real one.
pub(super) const WORST: i32 = -64;

/// Takes as many of these `moves` as there are lanes. A lane that is left over has no cell.
#[inline(always)]
pub(super) fn take<W: Word>(moves: &mut W) -> [W; LANES] {
    let mut cells = [W::NONE; LANES];
    for cell in &mut cells {
        (*cell, *moves) = (moves.lowest(), moves.rest());
    }
    cells
}

/// What some moves lead to.
pub(super) struct Batch<W> {
    pub cell: [W; LANES],
    /// The mover's threats after the move.
    pub threats: [W; LANES],
    /// The other side's safe moves.
    pub replies: [W; LANES],
    /// The first cells of the other side's lines that the mover would not stop by following.
    pub open: [W; LANES],
    /// What the move scores at least.
    pub floor: [i32; LANES],
}

impl<W: Word> Batch<W> {
    /// Looks at safe moves in a position with at least three empty cells.
    #[inline(always)]
    pub fn new<const K: usize>(
        columns: &Columns<W, K>,
        stacks: &Stacks<W>,
        cell: [W; LANES],
        test: Test,
    ) -> Self {
        // The shadow strategy proves no more than a draw, so it is left out where the mover has to win.
        match test.is_attack() {
            true => Self::with::<false, K>(columns, stacks, cell, test.empty),
            false => Self::with::<true, K>(columns, stacks, cell, test.empty),
        }
    }

    #[inline(always)]
    fn with<const SHADOW: bool, const K: usize>(
        columns: &Columns<W, K>,
        stacks: &Stacks<W>,
        cell: [W; LANES],
        empty: i32,
    ) -> Self {
        let none = [W::NONE; LANES];
        let mut batch =
            Self { cell, threats: none, replies: none, open: none, floor: [WORST; LANES] };
        for lane in 0..LANES {
            let (after, replies) = columns.play(stacks, batch.cell[lane]);
            let following = follow_up(columns, &after, empty % 2 == 0);
            let (mut open, mut floor) = (following.open, WORST);
            if SHADOW {
                let unshadowed = shadow(columns, &after, empty % 2 == 0);
                open = open & unshadowed;
                floor = if unshadowed == W::NONE { 0 } else { floor };
            }
            floor = if following.open == W::NONE { following.score } else { floor };
            floor = if replies == W::NONE { (empty - 1) / 2 } else { floor };
            batch.threats[lane] = after.their_threats;
            batch.replies[lane] = replies;
            batch.open[lane] = open;
            batch.floor[lane] = if batch.cell[lane] == W::NONE { WORST } else { floor };
        }
        batch
    }

    /// The position after one of the moves from `stacks`.
    #[inline(always)]
    pub fn node(&self, stacks: &Stacks<W>, lane: usize) -> Node<W> {
        let last = self.cell[lane];
        Node { stacks: stacks.after(last, self.threats[lane]), moves: self.replies[lane], last }
    }
}
