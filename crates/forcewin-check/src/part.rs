//! The state of the check of one part. The files for the steps and guards add its methods.

use crate::after::After;
use crate::board::Board;
use crate::branches::Branches;
use crate::citations::{Citations, Statement};
use crate::error::{Error, Result};
use crate::memory::Memory;
use crate::position::Position;
use crate::set::Set;
use crate::text::Text;

/// The checker of one part. `C` words hold a set of cells, and `L` words a set of lines.
pub struct Part<'a, 'input, const C: usize, const L: usize> {
    pub text: &'a mut Text<'input>,
    pub board: &'a Board<C, L>,
    pub version: u8,
    /// What the part must show.
    pub start: Statement<C>,
    pub citations: &'a mut Citations<C>,
    pub memory: &'a mut Memory,
    pub branches: Branches<C, L>,
    /// The move and the used set of the replies in the open branches of a guard, innermost last.
    pub moves: Vec<(usize, Set<C>)>,
}

impl<'a, 'input, const C: usize, const L: usize> Part<'a, 'input, C, L> {
    pub fn new(
        text: &'a mut Text<'input>,
        board: &'a Board<C, L>,
        version: u8,
        start: Statement<C>,
        citations: &'a mut Citations<C>,
        memory: &'a mut Memory,
    ) -> Self {
        let (branches, moves) = (Branches::default(), Vec::new());
        Self { text, board, version, start, citations, memory, branches, moves }
    }

    /// Checks the part from its first turn or step. What it cites is checked at the end of the file.
    pub fn check(mut self, after: Option<After>) -> Result<()> {
        let mut position = self.position(self.start.stones);
        if let Some(after) = after {
            after.apply(&mut position);
        }
        if self.start.is_provers_turn {
            self.turn(&mut position)?;
        } else {
            let escapes = self.start.must_win && position.follows_a_pass();
            self.text.require(!escapes, "the opponent draws by a second pass")?;
            self.step(&position)?;
        }
        self.branches.free(self.memory);
        Ok(())
    }

    /// The position with these stones of the prover and of the opponent.
    pub fn position(&self, stones: [Set<C>; 2]) -> Position<C, L> {
        Position::new(self.board, self.start.prover, stones)
    }

    /// Refuses the proof for what is wrong with a cell.
    #[cold]
    pub fn bad_cell(&self, cell: usize, fault: &str) -> Error {
        self.text.invalid(format_args!("{} {fault}", self.board.game.name(cell)))
    }

    /// Refuses the proof for a cell's `fault`, unless the `condition` holds.
    pub fn require_cell(&self, condition: bool, cell: usize, fault: &str) -> Result<()> {
        if condition { Ok(()) } else { Err(self.bad_cell(cell, fault)) }
    }

    /// Requires that the branch which opened at `line` has left no cell uncovered.
    pub fn require_covered(&self, uncovered: Set<C>, line: usize) -> Result<()> {
        let Some(cell) = uncovered.first() else { return Ok(()) };
        Err(self.bad_cell(cell, &format!("is not covered by the branch of line {line}")))
    }
}
