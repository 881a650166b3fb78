//! Zones of a win: where the opponent may be given extra stones.

use crate::board::Board;
use crate::position::{Position, Side};
use crate::set::Set;

/// Z1 ⊆ Z2 ⊆ Z3. The prover still wins if the opponent is given up to three extra stones, with
/// none in Z1, at most one in Z2, and at most two in Z3.
#[derive(Clone, Copy)]
pub struct Zone<const C: usize>([Set<C>; 3]);

impl<const C: usize> Zone<C> {
    pub const NONE: Self = Self([Set::NONE; 3]);

    /// The zone of `over`: the gaps of each live line of the opponent that has n gaps are in Zn.
    pub fn at_end<const L: usize>(board: &Board<C, L>, position: &Position<C, L>) -> Self {
        let mut by_size = [Set::NONE; 5];
        for line in position.live(Side::Opponent).members() {
            let gaps = board.cells_of[line] & position.empty;
            by_size[gaps.members().take(4).count()] |= gaps;
        }
        let [_, one, two, three, _] = by_size;
        Self([one, one | two, one | two | three])
    }

    pub fn z1(&self) -> Set<C> {
        self.0[0]
    }

    pub fn put_in_z1(&mut self, cell: usize) {
        self.0.iter_mut().for_each(|set| set.insert(cell));
    }

    pub fn unite(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(set, other)| *set |= other);
    }

    /// What is left to give once one extra stone outside Z1 has been spent.
    pub fn tightened(&self, all_cells: Set<C>) -> Self {
        Self([self.0[1], self.0[2], all_cells])
    }
}
