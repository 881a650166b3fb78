//! The parts of a proof in which the defender holds by pairs and zones.

use super::{Draft, Failure, STEP};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{MakerBreaker, Shape};
use crate::search::Key;
use crate::search::breaker::{BreakerSearch, Challenges, Node, Reply, State, is_light, safeguards};
use crate::search::cost::UNLIMITED;
use crate::system::Cpu;

/// Writes the guard for a position that the defender holds, with the attacker to move.
pub(crate) fn write_guard<S: Shape>(
    hold: &mut BreakerSearch<'_, '_, S>,
    draft: &mut Draft<'_, S>,
    position: &MakerBreaker<S>,
) -> Result<(), Failure> {
    draft.text.word("guard");
    GuardWriter { hold, draft, pairs: Vec::new() }.position(position).map(drop)
}

/// Each method writes to the end of a line, and gives the zone of what it wrote.
struct GuardWriter<'a, 'b, 'c, 'd, S: Shape> {
    hold: &'a mut BreakerSearch<'b, 'c, S>,
    draft: &'a mut Draft<'d, S>,
    pairs: Vec<[usize; 2]>,
}

impl<S: Shape> GuardWriter<'_, '_, '_, '_, S> {
    fn position(&mut self, position: &MakerBreaker<S>) -> Result<S::Cells, Failure> {
        let geometry = self.hold.geometry;
        geometry.cpu.run(
            #[inline(always)]
            || {
                self.hold.budget.spend()?;
                let node = self.simplest(position)?;
                let key = Key { kind: STEP + node.key.kind, ..node.key };
                let empty = geometry.all_cells - node.position.stones[0] - node.position.stones[1];
                let written = self
                    .draft
                    .written
                    .get(&key)
                    .filter(|(_, [zone, ..])| (*zone - empty).is_empty());
                let is_simple = written.is_none() && node.position.own.is_empty();
                let pairing = is_simple
                    .then(|| self.hold.scratch.pairing.find(geometry, &node.position).ok());
                let is_paired = pairing.flatten().map(|pairs| self.pairs.extend(pairs)).is_some();

                let paired = S::Cells::of(self.pairs.as_flattened().iter().copied());
                if is_paired {
                    self.draft.text.word("pairs").pairs(&self.pairs).end()?;
                    return Ok(paired);
                }
                if !self.pairs.is_empty() {
                    self.draft.text.word("pairs").pairs(&self.pairs).word("then");
                }
                let zone = if let Some((line, [zone, ..])) = written {
                    self.draft.text.see(line)?;
                    zone
                } else if is_simple && is_light(geometry, &node.position) {
                    self.draft.text.word("potential").end()?;
                    node.position.empty
                } else {
                    self.branch(&node.position, key, empty)?
                };
                Ok(zone | paired)
            },
        )
    }

    /// The simplified position, without the defender's lines if he is known to hold without them.
    /// The pairs that this sets aside are left in `self.pairs`.
    #[inline(always)]
    fn simplest(&mut self, position: &MakerBreaker<S>) -> Result<Node<S>, Failure> {
        let geometry = self.hold.geometry;
        self.pairs.clear();
        let node = Node::new(geometry, *position, |pair| self.pairs.push(pair));
        let node = node.expect("the defender holds");
        let real_pairs = self.pairs.len();
        if !node.position.own.is_empty()
            && let Some(simpler) =
                Node::new(geometry, node.position.without_own_lines(), |pair| self.pairs.push(pair))
            && self.hold.assess(&simpler)?.is_held()
        {
            return Ok(simpler);
        }
        self.pairs.truncate(real_pairs);
        Ok(node)
    }

    #[inline(always)]
    fn branch(
        &mut self,
        position: &MakerBreaker<S>,
        key: Key<S::Cells>,
        empty: S::Cells,
    ) -> Result<S::Cells, Failure> {
        let line = self.draft.text.line();
        self.draft.text.word("{").end()?;
        let threats = position.threats(self.hold.geometry, position.own);
        let zone = if threats.is_empty() {
            self.replies(position, empty)?
        } else {
            self.threaten(position, threats)?
        };
        self.draft.close(Some(key), line, [zone; 3])?;
        Ok(zone)
    }

    #[inline(always)]
    fn replies(
        &mut self,
        position: &MakerBreaker<S>,
        empty: S::Cells,
    ) -> Result<S::Cells, Failure> {
        let geometry = self.hold.geometry;
        let challenges = Challenges::new(geometry, position, position.empty);
        let mut state = State { cost: UNLIMITED, unanswered: empty, zone: S::Cells::EMPTY };
        while let Some(cell) = challenges.strongest(state.unanswered) {
            let zone = self.reply(position, cell)?;
            challenges.refute(geometry, position, &mut state, cell, zone);
        }
        Ok(state.zone)
    }

    #[inline(always)]
    fn threaten(
        &mut self,
        position: &MakerBreaker<S>,
        threats: S::Cells,
    ) -> Result<S::Cells, Failure> {
        let mut threats = threats.iter();
        let block = threats.next().expect("there is a threat");
        let mut zone = S::Cells::single(block);
        if let Some(second) = threats.next() {
            self.draft.text.word("else").cell(second).end()?;
            zone.insert(second);
        } else {
            zone |= self.reply(position, block)?;
        }
        let extra = safeguards(self.hold.geometry, position, zone);
        self.draft.text.word("else").cell(block);
        for cell in extra.iter() {
            self.draft.text.cell(cell);
        }
        self.draft.text.end()?;
        Ok(zone | extra)
    }

    #[inline(always)]
    fn reply(&mut self, position: &MakerBreaker<S>, cell: usize) -> Result<S::Cells, Failure> {
        let geometry = self.hold.geometry;
        let after = position.play(geometry, Attacker, cell);
        let Reply::Holds(answer, _) = self.hold.reply(&after, UNLIMITED)? else {
            unreachable!("the defender holds, and the search misses no answer");
        };
        self.draft.text.cell(cell).cell(answer);
        Ok(self.position(&after.play(geometry, Defender, answer))? | S::Cells::single(answer))
    }
}
