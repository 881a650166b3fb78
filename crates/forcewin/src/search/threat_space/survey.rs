//! What the table says of each move, after a search that has not ended.

use super::{ThreatSearch, shortlist};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Shape};
use crate::search::Halt;
use crate::search::cost::{Cost, PROVED};

impl<S: Shape> ThreatSearch<'_, '_, S> {
    /// The costs of the attacker's likeliest moves, or of all the defender's that are not beaten.
    pub fn survey(&mut self, board: &Board<S>, side: Side) -> Result<Vec<(usize, Cost)>, Halt> {
        let blocks = board.threats(self.geometry, side.other());
        let known = self.search(board, side, PROVED)?;
        let (moves, least) = match side {
            _ if !blocks.is_empty() => (blocks, PROVED),
            _ if known.is_settled() => (board.empty(), PROVED),
            Defender if !known.moves.is_empty() => (known.moves, PROVED),
            // No move is easier to beat than the pass that still stands.
            Defender => (board.empty(), self.search(board, Attacker, PROVED)?.cost),
            Attacker => {
                shortlist::unpack(&known.zone, board.empty(), &mut self.scratch.choices);
                self.list_attacks(board, 0, PROVED);
                return Ok(self.scratch.choices.drain(..).map(|it| (it.cell, it.cost)).collect());
            }
        };
        let cost = |cell| {
            let cost =
                self.search(&board.play(self.geometry, side, cell), side.other(), PROVED)?.cost;
            Ok((cell, if cost == PROVED { cost } else { cost.max(least) }))
        };
        moves.iter().map(cost).collect()
    }
}
