//! What the table knows a board by.

use super::{Board, Geometry, Shape, Side};
use crate::bits::BitSet;

/// With more stones than this, a search seldom meets a position's mirror image.
const FOLD_SYMMETRY_UP_TO: u32 = 6;

impl<S: Shape> Board<S> {
    /// For each side, the cells that it may count on: its stones and the empty cells. Boards with
    /// the same key are the same game from here on, move for move.
    ///
    /// In a plain game the key leaves out the cells that lie on no live line. It still tells each
    /// side's live lines (those wholly within its set) and their empty cells (those in both sets),
    /// and no other cell is ever worth a move.
    #[inline(always)]
    pub fn key(&self, geometry: &Geometry<S>) -> [S::Cells; 2] {
        let [attacker, defender] = self.stones;
        if (attacker | defender).len() <= FOLD_SYMMETRY_UP_TO {
            let mut least = self.stones;
            for symmetry in &geometry.symmetries {
                least = least.min([symmetry.apply(attacker), symmetry.apply(defender)]);
            }
            [geometry.all_cells - least[1], geometry.all_cells - least[0]]
        } else if geometry.game.is_plain() {
            let attacker = geometry.cells_on(self.live(Side::Attacker));
            let defender = geometry.cells_on(self.live(Side::Defender));
            let empty = (attacker | defender) & self.empty;
            [attacker | empty, defender | empty]
        } else {
            [attacker | self.empty, defender | self.empty]
        }
    }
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
