//! The state of the check of one part. The files for the steps and guards add its methods.

use crate::board::Board;
use crate::branches::Branches;
use crate::error::{Error, Result};
use crate::set::Set;
use crate::text::Text;

/// The checker of one part. `C` words hold a set of cells, and `L` words a set of lines.
pub struct Part<'a, 'input, const C: usize, const L: usize> {
    pub text: &'a mut Text<'input>,
    pub board: &'a Board<C, L>,
    pub version: u8,
    /// Whether the prover must win, and not just hold.
    pub must_win: bool,
    pub branches: Branches<C, L>,
    /// The move and the used set of the replies in the open branches of a guard, innermost last.
    pub moves: Vec<(usize, Set<C>)>,
}

impl<const C: usize, const L: usize> Part<'_, '_, C, L> {
    /// Refuses the proof for what is wrong with a cell.
    #[cold]
    pub fn bad_cell(&self, cell: usize, fault: &str) -> Error {
        self.text.invalid(format_args!("{} {fault}", self.board.game.name(cell)))
    }

    /// Requires that the branch which opened at `line` has left no cell uncovered.
    pub fn require_covered(&self, uncovered: Set<C>, line: usize) -> Result<()> {
        let Some(cell) = uncovered.first() else { return Ok(()) };
        Err(self.bad_cell(cell, &format!("is not covered by the branch of line {line}")))
    }
}
