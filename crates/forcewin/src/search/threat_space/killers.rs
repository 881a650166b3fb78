//! Killer moves: those that have won in like positions.

use crate::bits::BitSet;
use crate::board::{Board, Shape, Side};
use crate::search::table::Key;

const SLOTS: usize = 1 << 12;

/// The latest win for each set of the attacker's stones, whatever the defender's were.
///
/// Most defences change nothing, and the win against the last one works again. A killer only orders
/// moves, so a collision does no harm.
#[derive(Default)]
pub(super) struct Killers(Vec<Killer>);

#[derive(Clone, Copy, Default)]
struct Killer {
    tag: u32,
    cell: u16,
}

impl Killers {
    /// The move of a like position that was won with `side` to move.
    #[inline(always)]
    pub fn get<S: Shape>(&self, board: &Board<S>, side: Side) -> Option<usize> {
        let (slot, tag) = locate(board, side);
        self.0.get(slot).filter(|killer| killer.tag == tag).map(|killer| killer.cell.into())
    }

    #[inline(always)]
    pub fn put<S: Shape>(&mut self, board: &Board<S>, side: Side, cell: usize) {
        let (slot, tag) = locate(board, side);
        self.0.resize(SLOTS, Killer::default());
        self.0[slot] = Killer { tag, cell: cell as u16 };
    }
}

#[inline(always)]
fn locate<S: Shape>(board: &Board<S>, side: Side) -> (usize, u32) {
    let cells = [board.stones()[Side::Attacker as usize], S::Cells::EMPTY];
    let hash = Key { cells, kind: side as u8 }.hash();
    ((hash >> 48) as usize % SLOTS, (hash >> 16) as u32 | 1)
}
