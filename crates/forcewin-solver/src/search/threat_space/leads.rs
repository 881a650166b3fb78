//! The hard choices of a win, from which a later search finds it again at little cost.

use std::cmp::Reverse;

use super::precedents::Likeness;
use super::{ThreatSearch, key};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Shape};
use crate::rules::Move;
use crate::search::Halt;
use crate::search::cost::{PROVED, UNLIMITED};
use crate::search::survey::Walk;

/// The nodes that a win by a lead counts for in the table. Without the lead it is hard to find again.
const WORTH: u64 = 1 << 24;

impl<S: Shape> ThreatSearch<'_, '_, S> {
    /// The [leads](crate::proof::leads) to those wins from here on that took at least so many `nodes`.
    pub fn leads(&self, board: &Board<S>, side: Side, nodes: u64) -> Vec<Vec<Move>> {
        let mut walk = Walk { least_nodes: nodes, ..Walk::default() };
        self.visit(&mut walk, board, side);
        walk.leads
    }

    /// Whether the attacker wins with his move on `cell`. If so, that is his move from now on.
    pub fn follow(&mut self, board: &Board<S>, cell: usize) -> Result<bool, Halt> {
        if !board.threats(self.geometry, Attacker).is_empty() {
            return Ok(true);
        }
        let after = board.play(self.geometry, Attacker, cell);
        let found = self.search(&after, Defender, UNLIMITED)?.after(self.geometry, board, cell);
        let key = key(self.geometry, board, Attacker);
        let is_news = self.probe(&key, board).is_none_or(|known| known.cost != PROVED);
        if found.cost == PROVED && is_news && board.threats(self.geometry, Defender).is_empty() {
            self.table.put(&key, found.pack(0), WORTH);
            self.precedents.put(board, Attacker, Likeness::PLAIN, &found);
        }
        Ok(found.cost == PROVED)
    }

    fn visit(&self, walk: &mut Walk, board: &Board<S>, side: Side) {
        let geometry = self.geometry;
        if self.work(board, side) < walk.least_nodes {
            return;
        }
        if let Some(block) = board.threats(geometry, side.other()).first() {
            return self.visit_after(walk, board, side, block);
        }
        if !walk.seen.insert(key(geometry, board, side).hash()) {
            return;
        }
        // This asks for a win with the attacker to move, whoever is. So a defender's turn gives
        // leads once a pass is beaten, even while some of his moves are still open.
        let Some(won) = self.known_win(board, Attacker) else { return };
        if side == Attacker {
            let Some(cell) = won.moves.first() else { return };
            self.visit_after(walk, board, side, cell);
            return walk.leads.push([&walk.path[..], &[geometry.game.nth_move(cell)]].concat());
        }
        walk.path.push(Move::Pass);
        self.visit(walk, board, Attacker);
        walk.path.pop();
        // The hardest win comes first, as it may serve against the other moves.
        let mut cells = Vec::from_iter(board.legal(geometry, side, won.zone.critical()).iter());
        let after = |cell| board.play(geometry, Defender, cell);
        cells.sort_by_cached_key(|&cell| Reverse(self.work(&after(cell), Attacker)));
        cells.into_iter().for_each(|cell| self.visit_after(walk, board, side, cell));
    }

    fn visit_after(&self, walk: &mut Walk, board: &Board<S>, side: Side, cell: usize) {
        walk.path.push(self.geometry.game.nth_move(cell));
        self.visit(walk, &board.play(self.geometry, side, cell), side.other());
        walk.path.pop();
    }

    /// The most nodes that one search of a position has cost. Forced blocks are played first.
    fn work(&self, board: &Board<S>, side: Side) -> u64 {
        let geometry = self.geometry;
        match board.threats(geometry, side.other()).first() {
            _ if !board.threats(geometry, side).is_empty() => 0,
            Some(block) if board.is_foul(geometry, side, block) => 0,
            Some(block) => self.work(&board.play(geometry, side, block), side.other()),
            None => self.table.work(&key(geometry, board, side)),
        }
    }
}
