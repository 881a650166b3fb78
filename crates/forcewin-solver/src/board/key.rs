//! The keys under which tables store boards.

use super::{Board, Geometry, Shape, Side};
use crate::bits::BitSet;

/// With more stones than this, a search seldom meets a position's mirror image.
const FOLD_SYMMETRY_UP_TO: u32 = 6;

/// While the attacker has more live lines than this, finding the stones that no longer matter does not pay.
const TRIM_UP_TO: u32 = 128;

impl<S: Shape> Board<S> {
    /// [`Self::canonical_key`], with mirror images folded together early in a game.
    #[inline(always)]
    pub fn key(&self, geometry: &Geometry<S>) -> [S::Cells; 2] {
        let [attacker, defender] = self.stones;
        if (attacker | defender).len() > FOLD_SYMMETRY_UP_TO {
            let is_open = self.live(Side::Attacker).len() > TRIM_UP_TO;
            return if is_open { self.whole_key() } else { self.canonical_key(geometry) };
        }
        let mut least = self.stones;
        for symmetry in &geometry.symmetries {
            least = least.min([symmetry.apply(attacker), symmetry.apply(defender)]);
        }
        [geometry.all_cells - least[1], geometry.all_cells - least[0]]
    }

    /// For each side, the cells that it may count on: its stones and the empty cells. Boards with
    /// the same canonical key are the same game from here on, move for move.
    ///
    /// It leaves out stones on no live line, except with `exact`, where they may be why a line is
    /// not live. It still tells each side's live lines (those wholly within its set) and the empty
    /// cells (those in both sets). Where an extra stone never hurts, an empty cell on no live line
    /// is never worth a move, and is left out too.
    #[inline(always)]
    pub fn canonical_key(&self, geometry: &Geometry<S>) -> [S::Cells; 2] {
        if !geometry.facts.any_full_line_wins {
            return self.whole_key();
        }
        let attacker = geometry.cells_on(self.live(Side::Attacker));
        let defender = geometry.cells_on(self.live(Side::Defender));
        let empty = if geometry.facts.extra_stone_never_hurts {
            (attacker | defender) & self.empty
        } else {
            self.empty
        };
        [attacker | empty, defender | empty]
    }

    /// The same, with nothing left out.
    #[inline(always)]
    fn whole_key(&self) -> [S::Cells; 2] {
        [self.stones[0] | self.empty, self.stones[1] | self.empty]
    }
}

/// All that identifies an entry. It is stored whole, so no position is ever taken for another.
#[derive(Clone, Copy)]
pub(crate) struct Key<Cells> {
    pub cells: [Cells; 2],
    /// Which question about these cells the entry answers. Never 0, which marks a free entry.
    pub kind: u8,
}

impl<Cells: BitSet> Key<Cells> {
    /// Spreads keys evenly. It never decides whether two keys are the same.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        hash(self.kind, self.words())
    }

    /// The same key in another width, which must have room for it.
    #[inline(always)]
    pub fn resize<Other: BitSet>(self) -> Key<Other> {
        Key { cells: self.cells.map(BitSet::resize), kind: self.kind }
    }

    #[inline(always)]
    pub fn words(&self) -> impl Iterator<Item = u64> {
        self.cells[0].words().iter().chain(self.cells[1].words()).copied()
    }
}

#[inline(always)]
pub(crate) fn hash(kind: u8, words: impl Iterator<Item = u64>) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = words.fold(u64::from(kind) << 59, |hash, word| {
        let product = u128::from(hash ^ word) * u128::from(ODD);
        product as u64 ^ (product >> 64) as u64
    });
    mixed.wrapping_mul(ODD)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use crate::testing::{all_games, for_each_case};

    #[test]
    fn positions_with_the_same_key_have_the_same_value_and_distance() {
        for game in all_games() {
            let (mut values, mut positions) = (HashMap::new(), 0);
            for_each_case(game, |case| {
                let key = case.board(case.position.turn()).key(case.geometry);
                let value = case.value();
                assert_eq!(*values.entry(key).or_insert(value), value, "{:?}", case.position);
                positions += 1;
            });
            assert!(values.len() < positions, "nothing is folded in {game}");
        }
    }
}
