//! What the parts of a file prove, and what they cite.

use crate::board::{Board, Symmetry};
use crate::error::{Error, ErrorKind, Result};
use crate::memory::Memory;
use crate::rule::{Colour, Rule};
use crate::set::Set;

/// That the prover wins, or holds, in a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Statement<const C: usize> {
    /// The prover's and the opponent's.
    pub stones: [Set<C>; 2],
    pub prover: Colour,
    pub is_provers_turn: bool,
    pub must_win: bool,
}

impl<const C: usize> Statement<C> {
    pub fn goal(self) -> &'static str {
        if self.must_win { "wins" } else { "holds" }
    }

    /// Each move raises this, and so must each citation: then no proof can rest on itself.
    pub fn progress(self, rule: Rule) -> usize {
        let [prover, opponent] = self.stones;
        if rule.has_passes() && !self.must_win {
            2 * (prover | opponent).len() + usize::from(!self.is_provers_turn)
        } else {
            2 * prover.len() + usize::from(self.is_provers_turn)
        }
    }

    /// The same for all the images of a position.
    fn canonical<const L: usize>(self, board: &Board<C, L>) -> Self {
        let image = |symmetry: &Symmetry| self.stones.map(|stones| symmetry.image(stones));
        Self { stones: board.symmetries.iter().map(image).fold(self.stones, Ord::min), ..self }
    }
}

#[derive(Default)]
pub struct Citations<const C: usize> {
    proved: Vec<Statement<C>>,
    /// Each with the line of its `cite`.
    cited: Vec<(Statement<C>, usize)>,
}

impl<const C: usize> Citations<C> {
    pub fn add_proved<const L: usize>(
        &mut self,
        statement: Statement<C>,
        line: usize,
        board: &Board<C, L>,
        memory: &mut Memory,
    ) -> Result<()> {
        memory.push(&mut self.proved, statement.canonical(board), line)
    }

    pub fn add_cited<const L: usize>(
        &mut self,
        statement: Statement<C>,
        line: usize,
        board: &Board<C, L>,
        memory: &mut Memory,
    ) -> Result<()> {
        memory.push(&mut self.cited, (statement.canonical(board), line), line)
    }

    /// Refuses the first `cite` that no part serves.
    pub fn require_proved(mut self) -> Result<()> {
        self.proved.sort_unstable();
        let is_proved = |statement| self.proved.binary_search(&statement).is_ok();
        for &(cited, line) in &self.cited {
            if !is_proved(cited) && !is_proved(Statement { must_win: true, ..cited }) {
                let cause =
                    format!("no part proves that {} {} here", cited.prover.mark(), cited.goal());
                return Err(Error::new(ErrorKind::Invalid, line, cause));
            }
        }
        Ok(())
    }
}
