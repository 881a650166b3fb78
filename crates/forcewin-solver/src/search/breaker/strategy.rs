//! Writing the strategy that the search has found, as a guard of a proof.

use super::{
    Answers, BreakerSearch, Challenges, Node, Recent, Reply, Scratch, potential_holds, safeguards,
};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Key, MakerBreaker, Shape};
use crate::rules::Move;
use crate::search::cost::{Cost, UNLIMITED};
use crate::search::strategy::{Covers, Cut, Draft, STEP, Token};

impl<S: Shape> BreakerSearch<'_, '_, S> {
    /// Writes how the defender holds with the attacker to move, if a search up to the cost `limit`
    /// shows that he does.
    pub fn write_guard(
        &mut self,
        position: &MakerBreaker<S>,
        limit: Cost,
        draft: &mut dyn Draft,
    ) -> Result<bool, Cut> {
        match Node::new(self.geometry, *position, None) {
            Some(node) if self.search(&node, limit)?.is_held() => draft.put(Token::Guard)?,
            _ => return Ok(false),
        }
        self.write(position, None, draft).map(|()| true)
    }

    /// Writes how the defender holds with the answers that the `leads` give, without a search
    /// first. A wrong lead ends the writing with [`Cut::False`].
    pub fn write_led(
        &mut self,
        position: &MakerBreaker<S>,
        leads: &[Vec<Move>],
        draft: &mut dyn Draft,
    ) -> Result<(), Cut> {
        draft.put(Token::Guard)?;
        self.scratch.recent = Recent::new(true);
        let position = position.without_own_lines();
        let answers = Answers::new(self.geometry, &position, leads);
        let written = self.write(&position, Some(answers), draft);
        self.scratch.recent = Recent::new(false);
        written
    }

    fn write(
        &mut self,
        position: &MakerBreaker<S>,
        answers: Option<Answers<S>>,
        draft: &mut dyn Draft,
    ) -> Result<(), Cut> {
        ProofWriter { search: self, draft, answers, pairs: Vec::new() }.guard(position).map(drop)
    }
}

/// Writes a guard. Each method that writes a piece of it gives the zone of that piece.
struct ProofWriter<'a, 'b, 'c, S: Shape> {
    search: &'a mut BreakerSearch<'b, 'c, S>,
    draft: &'a mut dyn Draft,
    answers: Option<Answers<S>>,
    pairs: Vec<[usize; 2]>,
}

impl<S: Shape> ProofWriter<'_, '_, '_, S> {
    fn guard(&mut self, position: &MakerBreaker<S>) -> Result<S::Cells, Cut> {
        let geometry = self.search.geometry;
        self.search.budget.spend()?;
        let node @ Node { position, key, .. } = self.simplest(position)?;
        let key = Key { kind: STEP + key.kind, ..key }.resize();
        let empty = geometry.all_cells - position.stones[0] - position.stones[1];
        let written = self.draft.find(key).map(|(place, [zone, ..])| (place, zone.resize()));
        let written = written.filter(|&(_, zone): &(u64, S::Cells)| (zone - empty).is_empty());
        let is_simple = written.is_none() && position.own.is_empty();
        let is_paired = is_simple && self.pair_off(&node);

        let paired = S::Cells::of(self.pairs.as_flattened().iter().copied());
        if is_paired {
            return self.draft.put(Token::Pairs(&self.pairs)).map(|()| paired);
        } else if !self.pairs.is_empty() {
            self.draft.put(Token::PairsThen(&self.pairs))?;
        }
        let zone = if let Some((place, zone)) = written {
            self.draft.put(Token::See(place))?;
            zone
        } else if is_simple && potential_holds(geometry, &position) {
            self.draft.put(Token::Potential)?;
            position.empty
        } else {
            let place = self.draft.open()?;
            let threats = position.threats(geometry, position.own);
            let zone = match threats.first() {
                None => Challenges::answer_each(geometry, &position, empty, |cell| {
                    self.reply(&node, cell)
                })?,
                Some(block) => self.threaten(&node, block, threats)?,
            };
            self.draft.close(place, key, [zone.resize(); 4])?;
            zone
        };
        Ok(zone | paired)
    }

    /// Adds a pairing of the open lines to `self.pairs`, if one is found.
    fn pair_off(&mut self, node: &Node<S>) -> bool {
        let Scratch { recent, pairing, .. } = &mut *self.search.scratch;
        let known = recent.slot(node).map(|slot| &slot.pairs[..]).filter(|pairs| !pairs.is_empty());
        let pairs = known.or_else(|| pairing.find(self.search.geometry, &node.position).ok());
        pairs.map(|pairs| self.pairs.extend(pairs)).is_some()
    }

    /// The simplified position, without the defender's lines if he is known to hold without them.
    /// The pairs that this sets aside are left in `self.pairs`.
    fn simplest(&mut self, position: &MakerBreaker<S>) -> Result<Node<S>, Cut> {
        let geometry = self.search.geometry;
        self.pairs.clear();
        let node = Node::new(geometry, *position, Some(&mut self.pairs)).ok_or(Cut::False)?;
        let real_pairs = self.pairs.len();
        if !node.position.own.is_empty()
            && let Some(simpler) =
                Node::new(geometry, node.position.without_own_lines(), Some(&mut self.pairs))
            && self.search.assess(&simpler)?.is_held()
        {
            return Ok(simpler);
        }
        self.pairs.truncate(real_pairs);
        Ok(node)
    }

    /// Writes the cases of a position in which the defender has `threats` to win at once. `block`
    /// is the first of them.
    fn threaten(
        &mut self,
        node: &Node<S>,
        block: usize,
        threats: S::Cells,
    ) -> Result<S::Cells, Cut> {
        let mut zone = S::Cells::single(block);
        if let Some(second) = (threats - zone).first() {
            self.draft.put(Token::Else(second, &[]))?;
            zone.insert(second);
        } else {
            zone |= self.reply(node, block)?;
        }
        let extra = safeguards(self.search.geometry, &node.position, zone);
        self.draft.put(Token::Else(block, &Vec::from_iter(extra.iter())))?;
        Ok(zone | extra)
    }

    fn known_answer(&mut self, node: &Node<S>, cell: usize) -> Option<usize> {
        let recent = self.search.scratch.recent.slot(node).and_then(|slot| slot.answer(cell));
        recent.or_else(|| self.answers.as_ref()?.get(node, cell))
    }

    fn reply(&mut self, node: &Node<S>, cell: usize) -> Result<S::Cells, Cut> {
        let geometry = self.search.geometry;
        let after = node.position.play(geometry, Attacker, cell);
        let answer = match self.known_answer(node, cell) {
            Some(answer) => answer,
            None => match self.search.reply(&after, UNLIMITED)? {
                Reply::Holds(answer, _) => answer,
                Reply::Costs(_) => return Err(Cut::False),
            },
        };
        self.draft.put(Token::Case(Covers::One(cell)))?;
        self.draft.put(Token::Move(answer))?;
        Ok(self.guard(&after.play(geometry, Defender, answer))? | S::Cells::single(answer))
    }
}
