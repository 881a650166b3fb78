//! Telling the strategy that the search has found, as a guard of a proof.

use super::{BreakerSearch, Challenges, Node, Reply, State, is_light, safeguards};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{MakerBreaker, Shape};
use crate::search::Key;
use crate::search::cost::{Cost, UNLIMITED};
use crate::search::strategy::{Covers, Cut, Draft, STEP, Token};

impl<S: Shape> BreakerSearch<'_, '_, S> {
    /// Tells how the defender holds with the attacker to move, if a search up to the cost `limit`
    /// shows that he does.
    pub fn tell_guard(
        &mut self,
        position: &MakerBreaker<S>,
        limit: Cost,
        draft: &mut dyn Draft,
    ) -> Result<bool, Cut> {
        match Node::new(self.geometry, *position, None) {
            Some(node) if self.search(&node, limit)?.is_held() => draft.put(Token::Guard)?,
            _ => return Ok(false),
        }
        Teller { search: self, draft, pairs: Vec::new() }.guard(position).map(|_| true)
    }
}

/// Each method tells what it is named for, and gives the zone of that.
struct Teller<'a, 'b, 'c, S: Shape> {
    search: &'a mut BreakerSearch<'b, 'c, S>,
    draft: &'a mut dyn Draft,
    pairs: Vec<[usize; 2]>,
}

impl<S: Shape> Teller<'_, '_, '_, S> {
    fn guard(&mut self, position: &MakerBreaker<S>) -> Result<S::Cells, Cut> {
        let geometry = self.search.geometry;
        self.search.budget.spend()?;
        let Node { position, key, .. } = self.simplest(position)?;
        let key = Key { kind: STEP + key.kind, ..key }.resize();
        let empty = geometry.all_cells - position.stones[0] - position.stones[1];
        let told = self.draft.find(key).map(|(place, [zone, ..])| (place, zone.resize()));
        let told = told.filter(|&(_, zone): &(u64, S::Cells)| (zone - empty).is_empty());
        let is_simple = told.is_none() && position.own.is_empty();
        let pairing = is_simple.then(|| self.search.scratch.pairing.find(geometry, &position).ok());
        let is_paired = pairing.flatten().map(|pairs| self.pairs.extend(pairs)).is_some();

        let paired = S::Cells::of(self.pairs.as_flattened().iter().copied());
        if is_paired {
            return self.draft.put(Token::Pairs(&self.pairs)).map(|()| paired);
        } else if !self.pairs.is_empty() {
            self.draft.put(Token::PairsThen(&self.pairs))?;
        }
        let zone = if let Some((place, zone)) = told {
            self.draft.put(Token::See(place))?;
            zone
        } else if is_simple && is_light(geometry, &position) {
            self.draft.put(Token::Potential)?;
            position.empty
        } else {
            let place = self.draft.open()?;
            let threats = position.threats(geometry, position.own);
            let zone = match threats.first() {
                None => self.replies(&position, empty)?,
                Some(block) => self.threaten(&position, block, threats)?,
            };
            self.draft.close(place, key, [zone.resize(); 4])?;
            zone
        };
        Ok(zone | paired)
    }

    /// The simplified position, without the defender's lines if he is known to hold without them.
    /// The pairs that this sets aside are left in `self.pairs`.
    fn simplest(&mut self, position: &MakerBreaker<S>) -> Result<Node<S>, Cut> {
        let geometry = self.search.geometry;
        self.pairs.clear();
        let node = Node::new(geometry, *position, Some(&mut self.pairs));
        let node = node.expect("the defender holds");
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

    fn replies(&mut self, position: &MakerBreaker<S>, empty: S::Cells) -> Result<S::Cells, Cut> {
        let geometry = self.search.geometry;
        let challenges = Challenges::new(geometry, position, position.empty);
        let mut state = State::at_cost(UNLIMITED, empty);
        while let Some(cell) = challenges.strongest(state.unanswered) {
            let zone = self.reply(position, cell)?;
            challenges.refute(geometry, position, &mut state, cell, zone);
        }
        Ok(state.zone)
    }

    /// The defender has these `threats`, of which `block` is the first.
    fn threaten(
        &mut self,
        position: &MakerBreaker<S>,
        block: usize,
        threats: S::Cells,
    ) -> Result<S::Cells, Cut> {
        let mut zone = S::Cells::single(block);
        if let Some(second) = (threats - zone).first() {
            self.draft.put(Token::Else(second, &[]))?;
            zone.insert(second);
        } else {
            zone |= self.reply(position, block)?;
        }
        let extra = safeguards(self.search.geometry, position, zone);
        self.draft.put(Token::Else(block, &Vec::from_iter(extra.iter())))?;
        Ok(zone | extra)
    }

    fn reply(&mut self, position: &MakerBreaker<S>, cell: usize) -> Result<S::Cells, Cut> {
        let geometry = self.search.geometry;
        let after = position.play(geometry, Attacker, cell);
        let Reply::Holds(answer, _) = self.search.reply(&after, UNLIMITED)? else {
            unreachable!("the defender holds, and the search misses no answer");
        };
        self.draft.put(Token::Case(Covers::One(cell)))?;
        self.draft.put(Token::Move(answer))?;
        Ok(self.guard(&after.play(geometry, Defender, answer))? | S::Cells::single(answer))
    }
}
