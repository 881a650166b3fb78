//! The defender's turn.

use super::{Guesses, Hold, Node};
use crate::bits::BitSet;
use crate::board::Side::Defender;
use crate::board::{Guard, Shape};
use crate::knowledge::dominance::is_shadowed;
use crate::search::Halt;
use crate::search::cost::{Cost, REFUTED, cheapest_two};
use crate::system::Cpu;

/// What became of the defender's turn.
#[derive(Clone, Copy)]
pub(crate) enum Reply<S: Shape> {
    /// He holds with this move, which is in this zone.
    Holds(usize, S::Cells),
    /// His best move costs this much.
    Costs(Cost),
}

/// One of the defender's moves that is still in the running.
#[derive(Clone, Copy)]
pub(super) struct Answer<S: Shape> {
    cell: usize,
    node: Node<S>,
    cost: Cost,
}

impl<S: Shape> Hold<'_, '_, S> {
    /// Searches the defender's turn until it is settled, or costs more than `limit`. He must not be
    /// able to win at once.
    #[inline(always)]
    pub fn reply(&mut self, guard: &Guard<S>, limit: Cost) -> Result<Reply<S>, Halt> {
        self.geometry.cpu.run(
            #[inline(always)]
            || {
                let (frame, first) = (self.scratch.moves.frame(), self.scratch.answers.len());
                let reply = self.choose_answer(guard, limit);
                self.scratch.moves.pop(frame);
                self.scratch.answers.truncate(first);
                reply
            },
        )
    }

    #[inline(always)]
    fn choose_answer(&mut self, guard: &Guard<S>, limit: Cost) -> Result<Reply<S>, Halt> {
        let geometry = self.geometry;
        let blocks = guard.threats(geometry, guard.open);
        let cells = if blocks.is_empty() { guard.empty } else { blocks };
        let style = Guesses::of(guard);
        let frame = self.scratch.moves.push(cells, style.answer.weigher(geometry, guard));
        let first = self.scratch.answers.len();
        let mut tried = S::Cells::EMPTY;
        loop {
            let costs = self.scratch.answers[first..].iter().map(|answer| answer.cost);
            let (best, cheapest, second) = cheapest_two(costs);
            let mut best = first + best;
            let is_new = style.wants_another_answer(tried.len(), cheapest);
            let (answer, found) = if is_new && let Some(cell) = self.scratch.moves.take_best(frame)
            {
                if is_shadowed(geometry, guard.open | guard.own, cell, tried) {
                    continue;
                }
                tried.insert(cell);
                let Some(node) = Node::new(geometry, guard.play(geometry, Defender, cell), |_| ())
                else {
                    continue;
                };
                best = self.scratch.answers.len();
                self.scratch.answers.push(Answer { cell, node, cost: REFUTED });
                (self.scratch.answers[best], self.assess(&node)?)
            } else if cheapest > limit {
                return Ok(Reply::Costs(cheapest));
            } else {
                let answer = self.scratch.answers[best];
                (answer, self.search(&answer.node, limit.min(style.patience(cheapest, second)))?)
            };
            if found.is_held() {
                let zone = found.zone | answer.node.paired | S::Cells::single(answer.cell);
                return Ok(Reply::Holds(answer.cell, zone));
            }
            self.scratch.answers[best].cost = found.cost;
        }
    }
}
