//! The defender's turn.

use super::{BreakerSearch, Heuristics, Node};
use crate::bits::BitSet;
use crate::board::Side::Defender;
use crate::board::{MakerBreaker, Shape};
use crate::knowledge::dominance::is_subsumed;
use crate::search::Halt;
use crate::search::abdada::claim;
use crate::search::cost::{Cost, REFUTED, cheapest_two};
use crate::system::Cpu;

/// What became of the defender's turn.
#[derive(Clone, Copy)]
pub(super) enum Reply<S: Shape> {
    /// He holds with this move, and the defence needs this zone, which includes the move.
    Holds(usize, S::Cells),
    /// His best move costs this much.
    Costs(Cost),
}

/// One of the defender's moves that is still in the running.
#[derive(Clone, Copy)]
pub(super) struct Candidate<S: Shape> {
    pub cell: usize,
    node: Node<S>,
    pub cost: Cost,
}

impl<S: Shape> BreakerSearch<'_, '_, S> {
    /// Searches the defender's turn until it is settled, or costs more than `limit`. He must not be
    /// able to win at once.
    #[inline(always)]
    pub(super) fn reply(
        &mut self,
        position: &MakerBreaker<S>,
        limit: Cost,
    ) -> Result<Reply<S>, Halt> {
        let first = self.scratch.candidates.len();
        let reply = self.reply_keeping_candidates(position, limit);
        self.scratch.candidates.truncate(first);
        reply
    }

    /// Like [`Self::reply`], but leaves the moves that it has looked at in the scratch's candidates.
    #[inline(always)]
    pub(super) fn reply_keeping_candidates(
        &mut self,
        position: &MakerBreaker<S>,
        limit: Cost,
    ) -> Result<Reply<S>, Halt> {
        self.geometry.cpu.run(
            #[inline(always)]
            || {
                let frame = self.scratch.moves.frame();
                let reply = self.choose_answer(position, limit);
                self.scratch.moves.pop(frame);
                reply
            },
        )
    }

    #[inline(always)]
    fn choose_answer(&mut self, position: &MakerBreaker<S>, limit: Cost) -> Result<Reply<S>, Halt> {
        let geometry = self.geometry;
        let blocks = position.threats(geometry, position.open);
        let cells = if blocks.is_empty() { position.empty } else { blocks };
        let heuristics = Heuristics::of(position);
        let frame = self.scratch.moves.push(cells, heuristics.answer.weigher(geometry, position));
        let first = self.scratch.candidates.len();
        let mut tried = S::Cells::EMPTY;
        loop {
            let costs = self.scratch.candidates[first..].iter().map(|answer| answer.cost);
            let (best, cheapest, second) = cheapest_two(costs);
            let mut best = first + best;
            let is_new = heuristics.wants_another_answer(tried.len(), cheapest);
            let (answer, found) = if is_new && let Some(cell) = self.scratch.moves.take_best(frame)
            {
                if is_subsumed(geometry, position.open | position.own, cell, tried) {
                    continue;
                }
                tried.insert(cell);
                let Some(node) = Node::new(geometry, position.play(geometry, Defender, cell), None)
                else {
                    continue;
                };
                best = self.scratch.candidates.len();
                self.scratch.candidates.push(Candidate { cell, node, cost: REFUTED });
                (self.scratch.candidates[best], self.assess(&node)?)
            } else if cheapest > limit {
                return Ok(Reply::Costs(cheapest));
            } else {
                // Once an answer has failed, the others are likely to, and threads share them out.
                let others = &self.scratch.candidates[first..];
                let is_shared =
                    |_: &_| second <= limit && others.iter().any(|it| it.cost == REFUTED);
                let hash = || others[best - first].node.key.hash();
                let claimed = claim(self.busy.filter(is_shared), hash, geometry.game.area());
                let mut patience = heuristics.patience(cheapest, second);
                if claimed.is_none() {
                    let is_next = |at: &usize| first + at != best && others[*at].cost == second;
                    best = first + (0..others.len()).find(is_next).expect("one has that cost");
                    patience = heuristics.patience(second, second);
                }
                let answer = self.scratch.candidates[best];
                (answer, self.search(&answer.node, limit.min(patience))?)
            };
            if found.is_held() {
                let zone = found.zone | answer.node.paired | S::Cells::single(answer.cell);
                return Ok(Reply::Holds(answer.cell, zone));
            }
            self.scratch.candidates[best].cost = found.cost;
        }
    }
}
