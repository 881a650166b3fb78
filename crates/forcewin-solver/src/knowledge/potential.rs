//! The potential of Erdős and Selfridge (1973).
//!
//! A line with `n` empty cells weighs `2^-n`, and the potential is the weight of the attacker's
//! live lines. A defending stone takes away its cell's *share*, the weight of the lines through it;
//! an attacking stone adds at most as much. So a defender who always takes the heaviest cell never
//! lets the potential grow from one of his turns to the next, and a completed line weighs 1.
//!
//! The defender has to be free to take any cell, so none of this holds with gravity, or for Black
//! in Renju. `exact` only takes lines away from the attacker, and does no harm.

use crate::bits::BitSet;
use crate::board::{Gaps, Geometry, LineSets, Shape};

/// A sum of lines' weights, in units of the lightest line that the shape allows.
pub(crate) type Weight = u64;

/// Some lines, sorted by their number of empty cells.
pub(crate) struct Weights<S: Shape> {
    levels: S::Levels,
    used: usize,
}

impl<S: Shape> Weights<S> {
    /// The weight of a completed line.
    pub const ONE: Weight = 1 << S::MAX_K;

    #[inline(always)]
    pub fn new(geometry: &Geometry<S>, gaps: &Gaps<S>, lines: S::Lines) -> Self {
        // Short loops are faster at a length that the compiler knows, long ones at their true one.
        let used = if S::MAX_K <= 5 { S::MAX_K } else { geometry.game.k() };
        let mut levels = S::Levels::EMPTY;
        for (index, level) in levels.as_mut()[..used].iter_mut().enumerate() {
            *level = gaps.exactly(index + 1, lines);
        }
        Self { levels, used }
    }

    /// The total weight of the sorted lines that are also in `lines`.
    #[inline(always)]
    pub fn of(&self, lines: S::Lines) -> Weight {
        let mut weight = 0;
        for &level in &self.levels.as_ref()[..self.used] {
            weight = 2 * weight + Weight::from((level & lines).len());
        }
        weight << (S::MAX_K - self.used)
    }

    /// Whether the defender, to move, can stop all these lines.
    #[inline(always)]
    pub fn defender_holds(&self, geometry: &Geometry<S>) -> bool {
        geometry.defender.may_take_any_cell && self.of(geometry.all_lines) < Self::ONE
    }

    /// Whether the defender can stop all these lines whichever of the `empty` cells the attacker
    /// takes first.
    #[inline(always)]
    pub fn defender_holds_moving_second(&self, geometry: &Geometry<S>, empty: S::Cells) -> bool {
        let potential = self.of(geometry.all_lines);
        if !geometry.defender.may_take_any_cell || potential >= Self::ONE {
            return false;
        }
        // No share exceeds the whole.
        if 2 * potential < Self::ONE {
            return true;
        }
        for cell in empty.iter() {
            if potential + self.of(geometry.through(cell)) >= Self::ONE {
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Side;
    use crate::testing::{all_games, for_each_case, game};

    #[test]
    fn the_attacker_never_wins_where_the_potential_says_that_he_cannot() {
        let mut cuts = [0; 2];
        for game in all_games().into_iter().chain([game(4, 4, 4)]) {
            for_each_case(game, |case| {
                let mover = case.position.turn();
                for (attacker, stones) in [mover, mover.opponent()]
                    .into_iter()
                    .flat_map(|attacker| [2, game.area()].map(|stones| (attacker, stones)))
                {
                    let board = case.board(attacker);
                    let lines = board.within_reach(Side::Attacker, stones);
                    let weights = Weights::new(case.geometry, board.gaps(), lines);
                    let holds = if attacker == mover {
                        weights.defender_holds_moving_second(case.geometry, board.empty())
                    } else {
                        weights.defender_holds(case.geometry)
                    };
                    assert!(!(holds && case.wins(attacker, stones)), "{:?}", case.position);
                    cuts[usize::from(attacker == mover)] += usize::from(holds);
                }
            });
        }
        assert!(cuts.iter().all(|&count| count > 1_000_000), "{cuts:?}");
    }
}
