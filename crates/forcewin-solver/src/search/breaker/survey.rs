//! What the table says of each move, after a search that has not ended.

use super::{BreakerSearch, Reply};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{MakerBreaker, Shape};
use crate::search::Halt;
use crate::search::cost::{Cost, PROVED, REFUTED};

impl<S: Shape> BreakerSearch<'_, '_, S> {
    /// The costs of the defender's likeliest moves, or of all the attacker's. `side` is to move, and
    /// cannot win at once.
    pub fn survey(
        &mut self,
        position: &MakerBreaker<S>,
        side: Side,
    ) -> Result<Vec<(usize, Cost)>, Halt> {
        if side == Defender {
            return self.answers(position);
        }
        let blocks = position.threats(self.geometry, position.own);
        let cost = |cell| {
            let answers = match blocks.len() {
                2.. => Vec::new(),
                _ => self.answers(&position.play(self.geometry, Attacker, cell))?,
            };
            Ok((cell, answers.into_iter().fold(REFUTED, |least, (_, cost)| least.min(cost))))
        };
        (if blocks.is_empty() { position.empty } else { blocks }).iter().map(cost).collect()
    }

    /// The defender's moves in the game that the search is at: Maker-Breaker until that is lost.
    fn answers(&mut self, position: &MakerBreaker<S>) -> Result<Vec<(usize, Cost)>, Halt> {
        let mut answers = Vec::new();
        for position in [position.without_own_lines(), *position] {
            let reply = self.keep_answers(&position, PROVED);
            answers = self.scratch.candidates.drain(..).map(|it| (it.cell, it.cost)).collect();
            match reply? {
                Reply::Holds(cell, _) => return Ok(vec![(cell, PROVED)]),
                Reply::Costs(REFUTED) => {}
                Reply::Costs(_) => break,
            }
        }
        Ok(answers)
    }
}
