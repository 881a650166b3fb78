//! Whether the defender holds, without gravity and however long it takes.
//!
//! The search is steered by [costs](super::cost). A proved position comes with its *zone*: the empty cells that the defence needs. It holds even
//! if the attacker is given all others, so one answer refutes every move outside its zone.
//! `docs/proof-format.md` argues each rule for zones under "Guards".

mod challenges;
mod guesses;
mod look;
mod node;
mod reply;

pub(crate) use challenges::Challenges;
use guesses::Guesses;
pub(crate) use look::is_light;
pub(crate) use node::{Node, Progress};
use reply::Answer;
pub(crate) use reply::Reply;

use super::cost::{Cost, PROVED, REFUTED, UNLIMITED, beyond};
use super::moves::MoveStack;
use super::table::Table;
use super::team::Marks;
use super::{Budget, Halt, Verdict};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Geometry, Guard, Shape};
use crate::knowledge::pairing::Pairing;
use crate::system::Cpu;

/// One thread's working memory, kept apart from [`Hold`] so that it can be used again.
pub(crate) struct Scratch<S: Shape> {
    pub pairing: Pairing<S>,
    moves: MoveStack,
    answers: Vec<Answer<S>>,
}

impl<S: Shape> Default for Scratch<S> {
    fn default() -> Self {
        Self { pairing: Pairing::new(), moves: MoveStack::default(), answers: Vec::new() }
    }
}

pub(crate) struct Hold<'a, 'b, S: Shape> {
    pub geometry: &'a Geometry<S>,
    pub(super) table: &'a Table<S::Cells, 2>,
    pub(super) marks: Option<&'a Marks>,
    pub scratch: &'a mut Scratch<S>,
    pub budget: &'a mut Budget<'b>,
}

impl<S: Shape> Hold<'_, '_, S> {
    /// Settles a position in which `side` is to move and cannot win at once.
    pub(super) fn root(&mut self, guard: &Guard<S>, side: Side) -> Result<Verdict, Halt> {
        let stones = (guard.empty.len() as u16 + u16::from(side == Attacker)) / 2;
        if side == Defender {
            for guard in [guard.maker_breaker(), *guard] {
                if let Reply::Holds(cell, _) = self.reply(&guard, UNLIMITED)? {
                    return Ok(Verdict::Held(Some(cell)));
                }
            }
            return Ok(Verdict::Won(stones, None));
        }
        if let Some(node) = Node::new(self.geometry, *guard, |_| ())
            && self.search(&node, UNLIMITED)?.is_held()
        {
            return Ok(Verdict::Held(None));
        }
        // Simplifying may have played the winning move for the attacker, so search without it.
        let mut guard = *guard;
        let cells =
            guard.trim(self.geometry.cells_on(guard.open), self.geometry.cells_on(guard.own));
        let node = Node::keyed(guard, cells);
        let attack = self.search(&node, UNLIMITED)?.unanswered.first();
        Ok(Verdict::Won(stones, Some(attack.expect("simplifying loses the defender nothing"))))
    }

    /// Whether the attacker has so many more lines than pairs can cover that no search would end.
    pub(super) fn is_hopeless(
        geometry: &Geometry<S>,
        scratch: &mut Scratch<S>,
        guard: &Guard<S>,
    ) -> bool {
        geometry.cpu.run(
            #[inline(always)]
            || match scratch.pairing.find(geometry, guard) {
                Err(unpaired) => unpaired > guesses::HOPELESS && !is_light(geometry, guard),
                Ok(_) => false,
            },
        )
    }

    /// Searches a node until it is settled, or costs more than `limit`.
    #[inline(always)]
    pub fn search(&mut self, node: &Node<S>, limit: Cost) -> Result<Progress<S>, Halt> {
        self.geometry.cpu.run(
            #[inline(always)]
            || {
                let mut progress = self.assess(node)?;
                if progress.is_settled() {
                    return Ok(progress);
                }
                let nodes_before = self.budget.nodes();
                self.budget.spend()?;
                let result = self.advance(node, &mut progress, limit);
                // Also after a halt, so that the next round goes on from here.
                self.record(node, progress, self.budget.nodes() - nodes_before);
                result.map(|()| progress)
            },
        )
    }

    #[inline(always)]
    fn advance(
        &mut self,
        node: &Node<S>,
        progress: &mut Progress<S>,
        limit: Cost,
    ) -> Result<(), Halt> {
        let guard = &node.guard;
        if !guard.gaps.exactly(1, guard.own).is_empty() {
            *progress = self.force(guard, limit)?;
            return Ok(());
        }
        // The Maker-Breaker game is the smaller one, and often enough.
        if !guard.own.is_empty()
            && let Some(simpler) = Node::new(self.geometry, guard.maker_breaker(), |_| ())
            && self.assess(&simpler)?.cost <= limit
            && let found = self.search(&simpler, limit)?
            && found.is_held()
        {
            *progress = Progress::held(found.zone | simpler.paired);
            return Ok(());
        }
        self.answer_all(node, progress, limit)
    }

    /// Looks for an answer to each of the attacker's moves in turn, the strongest first.
    #[inline(always)]
    fn answer_all(
        &mut self,
        node: &Node<S>,
        progress: &mut Progress<S>,
        limit: Cost,
    ) -> Result<(), Halt> {
        let geometry = self.geometry;
        let challenges = Challenges::new(geometry, &node.guard, progress.unanswered);
        let marks = self.marks;
        let mut taken = S::Cells::EMPTY;
        loop {
            let untaken = challenges.strongest(progress.unanswered - taken);
            let Some(cell) = untaken.or_else(|| challenges.strongest(progress.unanswered)) else {
                progress.cost = PROVED;
                return Ok(());
            };
            let mark =
                marks.filter(|_| untaken.is_some()).map(|marks| marks.claim(node.key.hash(), cell));
            if matches!(mark, Some(None)) {
                taken |= challenges.images(cell);
                continue;
            }
            let multiple =
                challenges.multiple(cell, progress.unanswered, !progress.zone.is_empty());
            let share = if limit < UNLIMITED { limit / multiple } else { UNLIMITED };
            match self.reply(&node.guard.play(geometry, Attacker, cell), share)? {
                Reply::Holds(_, zone) => {
                    challenges.refute(geometry, &node.guard, progress, cell, zone)
                }
                Reply::Costs(REFUTED) => {
                    *progress = Progress::at_cost(REFUTED, S::Cells::single(cell));
                    return Ok(());
                }
                Reply::Costs(cost) => {
                    progress.cost = beyond(limit, cost * multiple);
                    return Ok(());
                }
            }
            if marks.is_some()
                && let Some(theirs) = self.recall(node)
            {
                if theirs.is_settled() {
                    *progress = theirs;
                    return Ok(());
                }
                progress.unanswered &= theirs.unanswered;
                progress.zone |= theirs.zone;
            }
        }
    }

    /// The defender threatens to win and the attacker cannot, so the attacker has to block.
    #[inline(always)]
    fn force(&mut self, guard: &Guard<S>, limit: Cost) -> Result<Progress<S>, Halt> {
        let mut zone = guard.threats(self.geometry, guard.own);
        if let (1, Some(block)) = (zone.len(), zone.first()) {
            match self.reply(&guard.play(self.geometry, Attacker, block), limit)? {
                Reply::Holds(_, needed) => zone |= needed,
                Reply::Costs(cost) => return Ok(Progress::at_cost(cost, zone)),
            }
        }
        Ok(Progress::held(zone | safeguards(self.geometry, guard, zone)))
    }

    #[inline(always)]
    fn recall(&self, node: &Node<S>) -> Option<Progress<S>> {
        let (cost, [unanswered, zone]) = self.table.get(&node.key)?;
        Some(Progress { cost: Cost::from_bits(cost as u32), unanswered, zone })
    }

    #[inline(always)]
    fn record(&self, node: &Node<S>, progress: Progress<S>, nodes: u64) {
        let is_outdated =
            self.marks.is_some() && self.recall(node).is_some_and(|known| known.is_settled());
        if !is_outdated {
            let value = (progress.cost.to_bits().into(), [progress.unanswered, progress.zone]);
            self.table.put(&node.key, value, nodes);
        }
    }
}

/// The cells to add to `zone` so that it has two of every open line. Without them, the attacker
/// could answer a threat by winning first, once he is given the cells outside the zone.
#[inline(always)]
pub(crate) fn safeguards<S: Shape>(
    geometry: &Geometry<S>,
    guard: &Guard<S>,
    zone: S::Cells,
) -> S::Cells {
    let mut wider = zone;
    for line in guard.open.iter() {
        let gaps = geometry.cells_of(line) & guard.empty;
        let lacking = 2_u32.saturating_sub((gaps & wider).len());
        (gaps - wider).iter().take(lacking as usize).for_each(|cell| wider.insert(cell));
    }
    wider - zone
}

#[cfg(test)]
mod tests;
