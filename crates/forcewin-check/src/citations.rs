//! What the parts of a file prove, and what they cite.

use crate::board::{Board, Symmetry};
use crate::error::{Error, ErrorKind, Result};
use crate::rule::{Colour, Rule};
use crate::set::Set;

/// That the prover wins, or holds, in a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Statement<const C: usize> {
    /// The prover's stones, then the opponent's.
    pub stones: [Set<C>; 2],
    pub prover: Colour,
    pub is_provers_turn: bool,
    pub must_win: bool,
}

impl<const C: usize> Statement<C> {
    pub fn goal(self) -> &'static str {
        if self.must_win { "wins" } else { "holds" }
    }

    /// How far the game has come. Each move raises it, and a part may cite only a statement with more
    /// progress than its own start. So no proof can rest on itself.
    pub fn progress(self, rule: Rule) -> usize {
        let [prover, opponent] = self.stones;
        if rule.has_passes() && !self.must_win {
            2 * (prover | opponent).len() + usize::from(!self.is_provers_turn)
        } else {
            2 * prover.len() + usize::from(self.is_provers_turn)
        }
    }

    /// The one statement that stands for this one and all its turned and mirrored images.
    pub fn canonical<const L: usize>(self, board: &Board<C, L>) -> Self {
        let image = |symmetry: &Symmetry| self.stones.map(|stones| symmetry.image(stones));
        Self { stones: board.symmetries.iter().map(image).fold(self.stones, Ord::min), ..self }
    }
}

/// Both lists hold [canonical](Statement::canonical) statements.
#[derive(Default)]
pub struct Citations<const C: usize> {
    pub proved: Vec<Statement<C>>,
    /// Each with the line of its `cite`.
    pub cited: Vec<(Statement<C>, usize)>,
}

impl<const C: usize> Citations<C> {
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
