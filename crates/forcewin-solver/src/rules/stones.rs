//! A position as no more than its stones, for searches that check the rules themselves.

use super::{CellSet, Player, Position};
use crate::bits::BitSet;

/// The stones of a game that nobody has won, and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stones {
    /// His stones, and the other side's.
    pub sets: [CellSet; 2],
    /// The side to move.
    pub mover: Player,
}

impl Stones {
    /// Those of a position.
    pub fn of(position: &Position) -> Self {
        let mover = position.turn();
        Self { sets: [mover, mover.opponent()].map(|side| *position.stones_of(side)), mover }
    }

    /// Those after a move to an empty cell.
    #[inline]
    pub fn after(self, cell: usize) -> Self {
        let [mut own, other] = self.sets;
        own.insert(cell);
        Self { sets: [other, own], mover: self.mover.opponent() }
    }
}
