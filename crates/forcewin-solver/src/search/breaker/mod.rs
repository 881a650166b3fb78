//! Breaker search: whether the defender holds, without gravity and however long it takes.
//!
//! The search is steered by [costs](super::cost). A proved position comes with its *zone*: the
//! empty cells that the defence needs. It holds even if the attacker is given all others, so one
//! answer refutes every move outside its zone.
//! `docs/proof-format.md` argues each rule for zones under "Guards".

mod challenges;
mod heuristics;
mod leads;
mod look;
mod node;
mod recent;
mod reply;
mod strategy;
mod survey;

use challenges::Challenges;
use heuristics::Heuristics;
pub(super) use heuristics::{HOPELESS, HOPELESS_FOR_A_RUN};
use leads::Answers;
use look::potential_holds;
use node::{Node, State};
use recent::Recent;
use reply::{Candidate, Reply};

use super::abdada::{BusyTable, claim};
use super::cost::{Cost, PROVED, REFUTED, UNLIMITED, beyond};
use super::moves::MoveStack;
use super::table::Table;
use super::{Budget, Decision, Halt};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Geometry, MakerBreaker, Shape};
use crate::knowledge::pairing::Pairing;
use crate::system::Cpu;

/// One thread's working memory, kept apart from [`BreakerSearch`] so that it can be used again.
pub(super) struct Scratch<S: Shape> {
    pairing: Pairing<S>,
    recent: Recent<S>,
    moves: MoveStack,
    candidates: Vec<Candidate<S>>,
}

impl<S: Shape> Default for Scratch<S> {
    fn default() -> Self {
        Self {
            pairing: Pairing::new(),
            recent: Recent::new(false),
            moves: MoveStack::default(),
            candidates: Vec::new(),
        }
    }
}

impl<S: Shape> Scratch<S> {
    /// Whether a hold is out of reach: a pairing leaves out more than `lines` of the attacker's lines,
    /// and the potential does not stop them either.
    pub fn is_hopeless(
        &mut self,
        geometry: &Geometry<S>,
        at: &MakerBreaker<S>,
        lines: u32,
    ) -> bool {
        self.pairing.find(geometry, at).is_err_and(|left| left > lines)
            && !potential_holds(geometry, at)
    }
}

pub(super) struct BreakerSearch<'a, 'b, S: Shape> {
    pub geometry: &'a Geometry<S>,
    pub table: &'a Table<S::Cells, 2>,
    pub busy: Option<&'a BusyTable>,
    pub scratch: &'a mut Scratch<S>,
    pub budget: &'a mut Budget<'b>,
}

impl<S: Shape> BreakerSearch<'_, '_, S> {
    /// Settles a position in which `side` is to move and cannot win at once.
    pub fn root(&mut self, position: &MakerBreaker<S>, side: Side) -> Result<Decision, Halt> {
        let stones = (position.empty.len() as u16 + u16::from(side == Attacker)) / 2;
        if side == Defender {
            for position in [position.without_own_lines(), *position] {
                if let Reply::Holds(cell, _) = self.reply(&position, UNLIMITED)? {
                    return Ok(Decision::Held(Some(cell)));
                }
            }
            return Ok(Decision::Won(stones, None));
        }
        if let Some(node) = Node::new(self.geometry, *position, None)
            && self.search(&node, UNLIMITED)?.is_held()
        {
            return Ok(Decision::Held(None));
        }
        // Simplifying may have played the winning move for the attacker, so search without it.
        let mut position = *position;
        let cells = position
            .trim(self.geometry.cells_on(position.open), self.geometry.cells_on(position.own));
        let node = Node::keyed(position, cells);
        let attack = self.search(&node, UNLIMITED)?.unanswered.first();
        Ok(Decision::Won(stones, Some(attack.expect("simplifying loses the defender nothing"))))
    }

    /// Searches a node until it is settled, or costs more than `limit`.
    #[inline(always)]
    fn search(&mut self, node: &Node<S>, limit: Cost) -> Result<State<S>, Halt> {
        self.geometry.cpu.run(
            #[inline(always)]
            || {
                let mut state = self.assess(node)?;
                if state.is_settled() {
                    return Ok(state);
                }
                let nodes_before = self.budget.nodes();
                self.budget.spend()?;
                let result = self.advance(node, &mut state, limit);
                // The state is stored after a halt too, so that the next round goes on from here.
                self.record(node, state, self.budget.nodes() - nodes_before);
                result.map(|()| state)
            },
        )
    }

    #[inline(always)]
    fn advance(&mut self, node: &Node<S>, state: &mut State<S>, limit: Cost) -> Result<(), Halt> {
        let position = &node.position;
        if !position.gaps.exactly(1, position.own).is_empty() {
            *state = self.force(position, limit)?;
            return Ok(());
        }
        // The Maker-Breaker game is the smaller one, and often enough.
        if !position.own.is_empty()
            && let Some(simpler) = Node::new(self.geometry, position.without_own_lines(), None)
            && self.assess(&simpler)?.cost <= limit
            && let found = self.search(&simpler, limit)?
            && found.is_held()
        {
            *state = State::held(found.zone | simpler.paired);
            return Ok(());
        }
        self.answer_all(node, state, limit)
    }

    /// Looks for an answer to each of the attacker's moves in turn, the strongest first.
    #[inline(always)]
    fn answer_all(
        &mut self,
        node: &Node<S>,
        state: &mut State<S>,
        limit: Cost,
    ) -> Result<(), Halt> {
        let geometry = self.geometry;
        let challenges = Challenges::new(geometry, &node.position, state.unanswered);
        let busy = self.busy;
        let mut taken = S::Cells::EMPTY;
        loop {
            let untaken = challenges.strongest(state.unanswered - taken);
            let Some(cell) = untaken.or_else(|| challenges.strongest(state.unanswered)) else {
                state.cost = PROVED;
                return Ok(());
            };
            // In the real game the attacker often wins by his first move, so all threads follow that.
            let may_be_held = node.position.own.is_empty() || !state.zone.is_empty();
            let is_shared = untaken.is_some() && may_be_held;
            let Some(_claim) = claim(busy.filter(|_| is_shared), || node.key.hash(), cell) else {
                taken |= challenges.images(cell);
                continue;
            };
            let multiple = challenges.multiple(cell, state.unanswered, !state.zone.is_empty());
            let share = if limit < UNLIMITED { limit / multiple } else { UNLIMITED };
            match self.reply(&node.position.play(geometry, Attacker, cell), share)? {
                Reply::Holds(answer, zone) => {
                    if let Some(slot) = self.scratch.recent.slot(node) {
                        slot.answers.push([cell, answer]);
                    }
                    challenges.refute(geometry, &node.position, state, cell, zone)
                }
                Reply::Costs(REFUTED) => {
                    *state = State::at_cost(REFUTED, S::Cells::single(cell));
                    return Ok(());
                }
                Reply::Costs(cost) => {
                    state.cost = beyond(limit, cost * multiple);
                    return Ok(());
                }
            }
            if busy.is_some()
                && let Some(theirs) = self.probe(node)
            {
                if theirs.is_settled() {
                    *state = theirs;
                    return Ok(());
                }
                state.unanswered &= theirs.unanswered;
                state.zone |= theirs.zone;
            }
        }
    }

    /// The defender threatens to win and the attacker cannot, so the attacker has to block.
    #[inline(always)]
    fn force(&mut self, position: &MakerBreaker<S>, limit: Cost) -> Result<State<S>, Halt> {
        let mut zone = position.threats(self.geometry, position.own);
        if let (1, Some(block)) = (zone.len(), zone.first()) {
            match self.reply(&position.play(self.geometry, Attacker, block), limit)? {
                Reply::Holds(_, needed) => zone |= needed,
                Reply::Costs(cost) => return Ok(State::at_cost(cost, zone)),
            }
        }
        Ok(State::held(zone | safeguards(self.geometry, position, zone)))
    }

    #[inline(always)]
    fn probe(&self, node: &Node<S>) -> Option<State<S>> {
        let (cost, [unanswered, zone]) = self.table.get(&node.key)?;
        Some(State { cost: Cost::from_bits(cost as u32), unanswered, zone })
    }

    #[inline(always)]
    fn record(&self, node: &Node<S>, state: State<S>, nodes: u64) {
        let value = (state.cost.to_bits().into(), [state.unanswered, state.zone]);
        // Another thread may have settled the position meanwhile. Its result must not give way to a guess.
        if self.busy.is_none() || !self.probe(node).is_some_and(|known| known.is_settled()) {
            self.table.put(&node.key, value, nodes);
        }
    }
}

/// The cells to add to `zone` so that it has two gaps of every open line. Otherwise an attacker who
/// is given the cells outside the zone could answer the defender's threat by winning first.
#[inline(always)]
fn safeguards<S: Shape>(
    geometry: &Geometry<S>,
    position: &MakerBreaker<S>,
    zone: S::Cells,
) -> S::Cells {
    let mut wider = zone;
    for line in position.open.iter() {
        let gaps = geometry.cells_of(line) & position.empty;
        let lacking = 2_u32.saturating_sub((gaps & wider).len());
        (gaps - wider).iter().take(lacking as usize).for_each(|cell| wider.insert(cell));
    }
    wider - zone
}

#[cfg(test)]
mod tests;
