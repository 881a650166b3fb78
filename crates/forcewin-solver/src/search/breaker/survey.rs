//! What the table says of each move, after a search that has not ended.

use super::{BreakerSearch, Reply};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{MakerBreaker, Shape};
use crate::search::cost::{PROVED, REFUTED};
use crate::search::{Halt, Prospect};

impl<S: Shape> BreakerSearch<'_, '_, S> {
    /// The costs of the defender's likeliest moves, or of all the attacker's. `side` is to move, and
    /// cannot win at once.
    pub fn survey(&mut self, start: &MakerBreaker<S>, side: Side) -> Result<Vec<Prospect>, Halt> {
        if side == Defender {
            return self.answers(start);
        }
        let blocks = start.threats(self.geometry, start.own);
        let prospect = |cell| {
            let answers = match blocks.len() {
                2.. => Vec::new(),
                _ => self.answers(&start.play(self.geometry, Attacker, cell))?,
            };
            let cost = answers.iter().fold(REFUTED, |least, answer| least.min(answer.cost));
            Ok(Prospect::new(self.geometry.game.nth_move(cell), cost))
        };
        (if blocks.is_empty() { start.empty } else { blocks }).iter().map(prospect).collect()
    }

    /// The defender's moves in the Maker-Breaker game or, once he has lost that, in the real game.
    fn answers(&mut self, position: &MakerBreaker<S>) -> Result<Vec<Prospect>, Halt> {
        let (game, mut answers) = (self.geometry.game, Vec::new());
        let prospect = |cell, cost| Prospect::new(game.nth_move(cell), cost);
        for position in [position.without_own_lines(), *position] {
            let reply = self.reply_keeping_candidates(&position, PROVED);
            answers =
                self.scratch.candidates.drain(..).map(|it| prospect(it.cell, it.cost)).collect();
            match reply? {
                Reply::Holds(cell, _) => return Ok(vec![prospect(cell, PROVED)]),
                Reply::Costs(REFUTED) => {}
                Reply::Costs(_) => break,
            }
        }
        Ok(answers)
    }
}
