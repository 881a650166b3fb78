//! The first look at a position, which settles most positions without a search.

use super::{BreakerSearch, Heuristics, Node, State};
use crate::bits::BitSet;
use crate::board::{Geometry, MakerBreaker, Shape};
use crate::knowledge::fours::quick_win;
use crate::knowledge::potential::Weights;
use crate::search::Halt;
use crate::search::cost::{PROVED, REFUTED};
use crate::system::Cpu;

impl<S: Shape> BreakerSearch<'_, '_, S> {
    /// What is known of a node without a search: the table's entry, or else a first look.
    #[inline(always)]
    pub(super) fn assess(&mut self, node: &Node<S>) -> Result<State<S>, Halt> {
        if node.position.open.is_empty() {
            return Ok(State::held(S::Cells::EMPTY));
        }
        if let Some(state) = self.probe(node) {
            return Ok(state);
        }
        self.geometry.cpu.run(
            #[inline(always)]
            || {
                self.budget.spend()?;
                let position = &node.position;
                let state = if let Some(run) = quick_win(self.geometry, &position.board()) {
                    State::at_cost(REFUTED, S::Cells::single(run.cell))
                } else if position.own.is_empty() {
                    self.look_for_pairs(node)
                } else if position.gaps.exactly(1, position.own).is_empty() {
                    self.look_without_threats(position)?
                } else {
                    self.force(position, PROVED)?
                };
                self.record(node, state, 0);
                Ok(state)
            },
        )
    }

    #[inline(always)]
    fn look_for_pairs(&mut self, node: &Node<S>) -> State<S> {
        let (geometry, position) = (self.geometry, &node.position);
        match self.scratch.pairing.find(geometry, position) {
            Ok(pairs) => {
                if let Some(slot) = self.scratch.recent.slot(node) {
                    pairs.clone_into(&mut slot.pairs);
                }
                State::held(S::Cells::of(pairs.as_flattened().iter().copied()))
            }
            Err(_) if potential_holds(geometry, position) => State::held(position.empty),
            Err(missed) => State::at_cost(
                Heuristics::of(position).first_cost(position, missed),
                position.empty,
            ),
        }
    }

    #[inline(always)]
    fn look_without_threats(&mut self, position: &MakerBreaker<S>) -> Result<State<S>, Halt> {
        let mut cost = Heuristics::of(position).first_cost(position, 0);
        if let Some(simpler) = Node::new(self.geometry, position.without_own_lines(), None) {
            let found = self.assess(&simpler)?;
            if found.is_held() {
                return Ok(State::held(found.zone | simpler.paired));
            }
            cost = cost.min(found.cost);
        }
        Ok(State::at_cost(cost, position.empty))
    }
}

/// Whether the potential shows that the defender holds, moving second.
#[inline(always)]
pub(super) fn potential_holds<S: Shape>(
    geometry: &Geometry<S>,
    position: &MakerBreaker<S>,
) -> bool {
    Weights::new(geometry, &position.gaps, position.open)
        .defender_holds_moving_second(geometry, position.empty)
}
