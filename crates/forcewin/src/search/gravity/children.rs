//! A first look at all of a node's moves at once.

use super::ordering::MoveOrder;
use crate::board::{Columns, Stacks, Word};
use crate::knowledge::follow_up::follow_up;

/// A score below any real one.
pub(super) const WORST: i32 = -64;

/// What each column's move leads to. It is laid out for vector registers, a lane to a column.
pub(super) struct Children<W, const LANES: usize> {
    /// The move's cell, or none if the column has no safe move.
    pub cell: [W; LANES],
    /// The mover's threats after it.
    pub threats: [W; LANES],
    /// What it scores at least.
    pub floor: [i32; LANES],
    /// How promising it is.
    pub priority: [i32; LANES],
}

impl<W: Word, const LANES: usize> Children<W, LANES> {
    /// Looks at the safe `moves` of a position with at least three `empty` cells.
    #[inline(always)]
    pub fn new<const K: usize>(
        columns: &Columns<W, K>,
        stacks: &Stacks<W>,
        moves: W,
        empty: i32,
    ) -> Self {
        let none = [W::NONE; LANES];
        let mut children =
            Self { cell: none, threats: none, floor: [WORST; LANES], priority: [0; LANES] };
        let order = MoveOrder::new(columns, stacks, empty);
        for lane in 0..LANES {
            let cell = moves & columns.column[lane];
            // Without vectors, an idle lane would cost as much as a busy one.
            if (W::BITS > 64 || LANES > 16 || cfg!(target_family = "wasm")) && cell == W::NONE {
                continue;
            }
            let threats =
                columns.completions(stacks.own | cell) & columns.cells & !(stacks.all | cell);
            let child = after(stacks, cell, threats);
            let replies = columns.safe_moves(child.all, threats);
            let following = follow_up(columns, &child, empty % 2 == 0);
            let floor = if following.holds { following.score } else { WORST };
            let floor = if replies == W::NONE { (empty - 1) / 2 } else { floor };
            children.cell[lane] = cell;
            children.threats[lane] = threats;
            children.floor[lane] = if cell == W::NONE { WORST } else { floor };
            children.priority[lane] = order.priority(columns, stacks, cell, threats, replies);
        }
        children
    }
}

/// The position after a move on `cell`, which leaves its player these `threats`.
#[inline(always)]
pub(super) fn after<W: Word>(stacks: &Stacks<W>, cell: W, threats: W) -> Stacks<W> {
    Stacks {
        own: stacks.all ^ stacks.own,
        all: stacks.all | cell,
        own_threats: stacks.their_threats & !cell,
        their_threats: threats,
    }
}
