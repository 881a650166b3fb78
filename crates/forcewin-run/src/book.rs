//! From the outline of a game that x wins to its book of wins.

use std::cmp::Reverse;

use forcewin::internal::{Harvest, job};
use forcewin::{Position, Question, Solver};

use crate::{Outline, Result};

/// So many leads make a book of at most about a megabyte, which the site has to download.
const MOST_LEADS: usize = 8192;

impl Outline {
    /// Fills the outline on one thread, so that the result is the same everywhere. Gives the number of
    /// its branches that lead to at least so many others, and the file of the book that has them.
    pub fn book(&self, solver: &mut Solver, least_weight: u32) -> Result<(usize, Vec<u8>)> {
        let mut harvest = Harvest::new(self.position.game(), least_weight);
        self.hardest_leads().iter().for_each(|after| harvest.insist_on(after));
        for (number, piece) in self.pieces.iter().enumerate() {
            let (position, claim) = (self.start(number), self.claim_of(number));
            let hint = &|position: &_| self.hint(position);
            let (goal, guide) = ((&position, claim), piece.guide(hint));
            let (written, _) = job::write_part(solver, goal, guide, &Question::new(), &mut harvest);
            written.map_err(|error| piece.failure(error))?;
        }
        Ok(harvest.finish())
    }

    /// The positions after the leads that have the most others below them.
    fn hardest_leads(&self) -> Vec<Position> {
        let mut all = Vec::new();
        for (number, piece) in self.pieces.iter().enumerate() {
            for (place, choice) in self.leads_of(number).enumerate() {
                // Each lead comes right after those that continue it.
                let (earlier, lead) = (piece.leads[..place].iter().rev(), &piece.leads[place]);
                all.push((earlier.take_while(|it| it.starts_with(lead)).count(), choice.after()));
            }
        }
        all.sort_by_key(|&(below, _)| Reverse(below));
        all.into_iter().take(MOST_LEADS).map(|(_, after)| after).collect()
    }
}
