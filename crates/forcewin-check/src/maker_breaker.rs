//! The Maker-Breaker game inside a guard: the opponent, as Maker, tries to fill an open line, and
//! the prover, as Breaker, blocks.

use crate::board::{Board, Symmetry};
use crate::set::Set;

/// A Maker-Breaker position. A cell that is neither empty nor the prover's is the opponent's.
#[derive(Clone)]
pub struct MakerBreaker<const C: usize, const L: usize> {
    pub prover: Set<C>,
    pub empty: Set<C>,
    pub open: Set<L>,
}

/// What a guard yields.
#[derive(Clone, Copy)]
pub struct Needs<const C: usize> {
    /// Z: the empty cells that the prover needs.
    pub zone: Set<C>,
    /// U: the cells that his threats use.
    pub used: Set<C>,
}

impl<const C: usize, const L: usize> MakerBreaker<C, L> {
    pub fn gaps(&self, board: &Board<C, L>, line: usize) -> Set<C> {
        board.cells_of[line] & self.empty
    }

    /// Whether the gaps of an open line include those of another. Of lines with the same gaps, the
    /// first counts as the smaller; no rule depends on which does.
    pub fn is_redundant(&self, board: &Board<C, L>, line: usize) -> bool {
        let gaps = self.gaps(board, line);
        // Every open line has a gap, so one within these gaps passes through one of them.
        (self.open & board.lines_through(gaps)).members().any(|other| {
            let others = self.gaps(board, other);
            others.is_within(gaps) && (others != gaps || other < line)
        })
    }

    /// Those of `moves` that lie on each open line through `cell` that is not redundant.
    pub fn dominators(&self, board: &Board<C, L>, cell: usize, mut moves: Set<C>) -> Set<C> {
        for line in (self.open & board.through[cell]).members() {
            if !moves.is_within(board.cells_of[line]) && !self.is_redundant(board, line) {
                moves &= board.cells_of[line];
            }
        }
        moves
    }

    /// Whether `symmetry` leaves each side's stones and the open lines as they are.
    pub fn is_kept_by(&self, symmetry: &Symmetry) -> bool {
        self.prover.members().all(|cell| self.prover.has(symmetry.cells[cell]))
            && self.empty.members().all(|cell| self.empty.has(symmetry.cells[cell]))
            && self.open.members().all(|line| self.open.has(symmetry.lines[line]))
    }
}
