//! The first look at a position, which settles most.

use super::{Guesses, Hold, Node, Progress};
use crate::bits::BitSet;
use crate::board::{Geometry, Guard, Shape};
use crate::knowledge::fours::quick_win;
use crate::knowledge::potential::Weights;
use crate::search::Halt;
use crate::search::cost::{PROVED, REFUTED};
use crate::system::Cpu;

impl<S: Shape> Hold<'_, '_, S> {
    /// What is known of a node without a search: the table's word, or else a first look.
    #[inline(always)]
    pub fn assess(&mut self, node: &Node<S>) -> Result<Progress<S>, Halt> {
        if node.guard.open.is_empty() {
            return Ok(Progress::held(S::Cells::EMPTY));
        }
        if let Some(progress) = self.recall(node) {
            return Ok(progress);
        }
        self.geometry.cpu.run(
            #[inline(always)]
            || {
                self.budget.spend()?;
                let guard = &node.guard;
                let progress = if let Some(run) = quick_win(self.geometry, &guard.board()) {
                    Progress::at_cost(REFUTED, S::Cells::single(run.cell))
                } else if guard.own.is_empty() {
                    self.look_for_pairs(guard)
                } else if guard.gaps.exactly(1, guard.own).is_empty() {
                    self.look_without_threats(guard)?
                } else {
                    self.force(guard, PROVED)?
                };
                self.record(node, progress, 0);
                Ok(progress)
            },
        )
    }

    #[inline(always)]
    fn look_for_pairs(&mut self, guard: &Guard<S>) -> Progress<S> {
        let geometry = self.geometry;
        match self.scratch.pairing.find(geometry, guard) {
            Ok(pairs) => Progress::held(S::Cells::of(pairs.as_flattened().iter().copied())),
            Err(_) if is_light(geometry, guard) => Progress::held(guard.empty),
            Err(missed) => {
                Progress::at_cost(Guesses::of(guard).first_cost(guard, missed), guard.empty)
            }
        }
    }

    #[inline(always)]
    fn look_without_threats(&mut self, guard: &Guard<S>) -> Result<Progress<S>, Halt> {
        let mut cost = Guesses::of(guard).first_cost(guard, 0);
        if let Some(simpler) = Node::new(self.geometry, guard.maker_breaker(), |_| ()) {
            let found = self.assess(&simpler)?;
            if found.is_held() {
                return Ok(Progress::held(found.zone | simpler.paired));
            }
            cost = cost.min(found.cost);
        }
        Ok(Progress::at_cost(cost, guard.empty))
    }
}

/// Whether the potential shows that the defender holds, moving second.
#[inline(always)]
pub(crate) fn is_light<S: Shape>(geometry: &Geometry<S>, guard: &Guard<S>) -> bool {
    Weights::new(geometry, &guard.gaps, guard.open)
        .defender_holds_moving_second(geometry, guard.empty)
}
