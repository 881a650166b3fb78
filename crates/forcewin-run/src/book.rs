//! From the outline of a game that x wins to its book of wins.

use forcewin::internal::{Harvest, job, leads};
use forcewin::{Question, Solver};

use crate::{Outline, Result};

impl Outline {
    /// Fills the outline on one thread, so that the result is the same everywhere. Gives the number of
    /// its branches that lead to at least so many others, and the file of the book that has them.
    pub fn book(&self, solver: &mut Solver, least_weight: u32) -> Result<(usize, Vec<u8>)> {
        let mut harvest = Harvest::new(self.position.game(), least_weight);
        for (number, piece) in self.pieces.iter().enumerate() {
            let (position, claim) = (self.start(number), self.claim_of(number));
            for lead in &piece.leads {
                let before = leads::before_last(&position, lead);
                let after = before.and_then(|before| before.play(lead[lead.len() - 1]).ok());
                harvest.insist_on(&after.expect("a lead's moves are legal"));
            }
            let hint = &|position: &_| self.hint(position);
            let (goal, guide) = ((&position, claim), piece.guide(hint));
            let (written, _) = job::write_part(solver, goal, guide, &Question::new(), &mut harvest);
            written.map_err(|error| piece.failure(error))?;
        }
        Ok(harvest.finish())
    }
}
