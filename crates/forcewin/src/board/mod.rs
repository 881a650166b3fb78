//! What the search holds: a position as sets of cells and sets of lines.

mod geometry;
mod key;
mod shape;
mod symmetry;
mod tally;

pub(crate) use geometry::Geometry;
pub(crate) use shape::{Fixed, Largest, LineSets, Shape};

use crate::bits::BitSet;
use crate::rules::{Player, Position};

/// A part in the question "can the attacker force a win?". A draw is a success for the defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Attacker,
    Defender,
}

impl Side {
    #[inline(always)]
    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

/// The stones on a board, and the state of every line.
///
/// A line is *live* for a side while that side could still win with it: it holds no stone of the
/// other side and, with `exact`, has none of its own just beyond either end.
///
/// Each line's number of empty cells is kept in binary, with one set of lines for each digit, so
/// that a move counts down all the lines through its cell at once:
///
/// ```text
/// line         0 1 2 3
/// empty cells  4 1 2 3
/// gaps[0]      0 1 0 1
/// gaps[1]      0 0 1 1
/// gaps[2]      1 0 0 0
/// ```
#[derive(Clone, Copy)]
pub(crate) struct Board<S: Shape> {
    empty: S::Cells,
    stones: [S::Cells; 2],
    live: [S::Lines; 2],
    gaps: S::Digits,
}

impl<S: Shape> Board<S> {
    #[inline(always)]
    pub fn new(geometry: &Geometry<S>, position: &Position, attacker: Player) -> Self {
        let stones: [S::Cells; 2] =
            [attacker, attacker.opponent()].map(|player| position.stones_of(player).resize());
        let taken = stones[0] | stones[1];
        let (live, gaps) = geometry.tally.of(stones);
        Self { empty: geometry.all_cells - taken, stones, live, gaps }
    }

    #[inline(always)]
    pub fn play(mut self, geometry: &Geometry<S>, side: Side, cell: usize) -> Self {
        self.empty.remove(cell);
        self.stones[side as usize].insert(cell);
        self.live[side as usize] -= geometry.spoilt_by(cell);
        self.live[side.other() as usize] -= geometry.through(cell);
        let mut borrow = geometry.through(cell);
        for digit in self.gaps.as_mut() {
            *digit ^= borrow;
            borrow &= *digit;
        }
        self
    }

    #[inline(always)]
    pub fn empty(&self) -> S::Cells {
        self.empty
    }

    #[inline(always)]
    pub fn live(&self, side: Side) -> S::Lines {
        self.live[side as usize]
    }

    /// Those of `lines` that have exactly `gaps` empty cells.
    #[inline(always)]
    pub fn with_gaps(&self, mut lines: S::Lines, gaps: usize) -> S::Lines {
        for (digit, &set) in self.gaps.as_ref().iter().enumerate() {
            lines = if gaps >> digit & 1 == 1 { lines & set } else { lines - set };
        }
        lines
    }

    /// The live lines that `side` could fill in this many moves.
    #[inline(always)]
    pub fn within_reach(&self, side: Side, moves: usize) -> S::Lines {
        if moves >= S::MAX_K {
            return self.live(side);
        }
        // A comparison of binary numbers, in which each higher digit overrules the lower ones.
        let mut too_many = S::Lines::EMPTY;
        for (digit, &set) in self.gaps.as_ref().iter().enumerate() {
            too_many = if moves >> digit & 1 == 1 { too_many & set } else { too_many | set };
        }
        self.live(side) - too_many
    }

    /// Those of `cells` on which a stone may go now.
    #[inline(always)]
    pub fn playable(&self, geometry: &Geometry<S>, cells: S::Cells) -> S::Cells {
        let mut playable = cells & self.empty;
        if geometry.game.has_gravity() {
            for cell in playable.iter() {
                let below = cell + geometry.game.columns();
                if below < geometry.game.area() && self.empty.contains(below) {
                    playable.remove(cell);
                }
            }
        }
        playable
    }

    /// The cells on which `side` would win at once, were it to move.
    #[inline(always)]
    pub fn threats(&self, geometry: &Geometry<S>, side: Side) -> S::Cells {
        self.playable(geometry, geometry.cells_on(self.with_gaps(self.live(side), 1)))
    }
}

#[cfg(test)]
mod tests {
    use forcewin_minimax::Value;

    use super::*;
    use crate::testing::{all_games, for_each_case};

    #[test]
    fn threats_are_the_moves_that_win_at_once_and_all_but_a_block_lose_to_them() {
        for game in all_games() {
            for_each_case(game, |case| {
                let board = case.board(case.position.turn());
                let wins = board.threats(case.geometry, Side::Attacker);
                let blocks = board.threats(case.geometry, Side::Defender);
                for (cell, value) in case.moves() {
                    assert_eq!(wins.contains(cell), value == Value::Win(1), "{:?}", case.position);
                    if !wins.contains(cell) && blocks.iter().any(|block| block != cell) {
                        assert_eq!(value, Value::Loss(2), "{:?}", case.position);
                    }
                }
            });
        }
    }
}
