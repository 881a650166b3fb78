//! What the table says of each move, after a search that has not ended.

use super::{Choice, ThreatSearch, shortlist};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Shape};
use crate::search::cost::PROVED;
use crate::search::{Halt, Prospect};

impl<S: Shape> ThreatSearch<'_, '_, S> {
    /// The attacker's likeliest moves, or all the defender's that are not beaten.
    pub fn survey(&mut self, board: &Board<S>, side: Side) -> Result<Vec<Prospect>, Halt> {
        let game = self.geometry.game;
        let blocks = board.threats(self.geometry, side.other());
        let known = self.search(board, side, PROVED)?;
        let (moves, least) = match side {
            _ if !blocks.is_empty() => (blocks, PROVED),
            _ if known.is_settled() => (board.empty(), PROVED),
            Defender if !known.moves.is_empty() => (known.moves, PROVED),
            // The pass has not been beaten yet, and no move is easier to beat than the pass.
            Defender => (board.empty(), self.search(board, Attacker, PROVED)?.cost),
            Attacker => {
                shortlist::unpack(&known.zone, board.empty(), &mut self.scratch.choices);
                self.list_attacks(board, 0, PROVED);
                let tuning = self.tuning();
                let prospect = |Choice { cell, cost, doubt }| Prospect {
                    mv: game.nth_move(cell),
                    cost,
                    toll: tuning.toll(doubt),
                };
                return Ok(self.scratch.choices.drain(..).map(prospect).collect());
            }
        };
        let moves = board.legal(self.geometry, side, moves);
        let cost = |cell| {
            let cost =
                self.search(&board.play(self.geometry, side, cell), side.other(), PROVED)?.cost;
            Ok(Prospect::new(game.cell(cell), if cost == PROVED { cost } else { cost.max(least) }))
        };
        moves.iter().map(cost).collect()
    }
}
