//! Zones of a win: where the opponent may be given extra stones.

use crate::board::Board;
use crate::position::{Position, Side};
use crate::set::Set;

/// Z1 ⊆ Z2 ⊆ Z3 ⊆ Z4. The prover still wins if the opponent is given extra stones: none in Z1, and
/// on each line without a stone of the prover fewer than n in Zn, and fewer than five in all.
#[derive(Clone, Copy)]
pub struct Zone<const C: usize>([Set<C>; 4]);

impl<const C: usize> Zone<C> {
    pub const NONE: Self = Self([Set::NONE; 4]);

    /// The zone that allows no extra stone.
    pub fn without_extras(all_cells: Set<C>) -> Self {
        Self([all_cells; 4])
    }

    /// The zone of `over`: the gaps of each live line of the opponent that has n gaps are in Zn.
    pub fn at_end<const L: usize>(board: &Board<C, L>, position: &Position<C, L>) -> Self {
        let mut by_size = [Set::NONE; 6];
        for line in (position.live(Side::Opponent) & position.near).members() {
            let gaps = board.cells_of[line] & position.empty;
            by_size[gaps.len().min(5)] |= gaps;
        }
        let [_, one, two, three, four, _] = by_size;
        Self([one, one | two, one | two | three, one | two | three | four])
    }

    /// The zone that remains once the opponent has these `extra` stones, if this zone allows them.
    pub fn after<const L: usize>(
        &self,
        board: &Board<C, L>,
        prover: Set<C>,
        extra: Set<C>,
    ) -> Option<Self> {
        if !(extra & self.z1()).is_empty() {
            return None;
        }
        let mut zone = *self;
        let touched = board.lines_through(extra).members().map(|line| board.cells_of[line]);
        for line in touched.filter(|&line| (line & prover).is_empty()) {
            for (n, set) in [(2_usize, self.0[1]), (3, self.0[2]), (4, self.0[3]), (5, line)] {
                let cells = set & line;
                let allowed = (n - 1).checked_sub((cells & extra).len())?;
                zone.put(allowed + 1, cells);
            }
        }
        Some(zone)
    }

    #[cfg(test)]
    pub fn sets(&self) -> [Set<C>; 4] {
        self.0
    }

    pub fn z1(&self) -> Set<C> {
        self.0[0]
    }

    pub fn put_in_z1(&mut self, cell: usize) {
        self.0.iter_mut().for_each(|set| set.insert(cell));
    }

    /// Puts `cells` in Zn and the larger sets. Z5 is the whole board, so it is not stored.
    pub fn put(&mut self, n: usize, cells: Set<C>) {
        self.0[n - 1..].iter_mut().for_each(|set| *set |= cells);
    }

    pub fn unite(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(set, other)| *set |= other);
    }

    /// The zone that remains once the opponent has one extra stone anywhere outside Z1.
    pub fn tightened(&self, all_cells: Set<C>) -> Self {
        Self([self.0[1], self.0[2], self.0[3], all_cells])
    }
}
