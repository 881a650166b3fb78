//! From the state of a deliberation to advice.

use std::cmp::Ordering;

use forcewin::{Move, Outcome, Reason};

use super::deliberation::Deliberation;
use super::survey::{Finding, standing};
use super::{Advice, AdvisedMove, chance};

/// The most moves of an expected line. The later ones have had few playouts.
const LONGEST_LINE: usize = 14;

impl Deliberation<'_, '_> {
    /// All that is known so far.
    pub fn advice(&mut self) -> Advice {
        let (position, contenders) = (self.survey.position, self.contenders());
        let stopped = self.solver.stop().filter(|_| !self.is_done());
        let unknown = Outcome::Unknown(stopped.unwrap_or(Reason::Time));
        let Finding { outcome, plies, .. } = self.survey.root;
        let (outcome, plies) = match position.winner() {
            Some(_) => (Outcome::Loss, Some(0)),
            None if position.is_over() => (Outcome::Draw, None),
            None => (outcome.unwrap_or(unknown), plies),
        };
        let mut moves = Vec::from_iter(contenders.iter().map(|&mv| self.contender(mv, unknown)));
        moves.sort_by(better_first);
        let others = position.legal_moves().filter(|mv| !contenders.contains(mv));
        let others = others.map(|mv| self.proved(mv, unknown)).collect();
        let estimate = moves.first().and_then(|best| best.chance).map(chance::unproved);
        let mut advice = Advice {
            position: position.clone(),
            outcome,
            plies,
            chance: chance::proved(outcome).or(estimate.filter(|_| self.tree.is_some())),
            moves,
            others,
            stopped,
            nodes: self.solver.spent(),
            elapsed: self.clock.elapsed(),
        };
        self.share_out_the_policy(&mut advice);
        advice
    }

    fn proved(&self, mv: Move, unknown: Outcome) -> AdvisedMove {
        let Finding { outcome, plies, score } = self.survey.of(mv);
        AdvisedMove { score, ..AdvisedMove::bare(mv, outcome.unwrap_or(unknown), plies) }
    }

    fn contender(&mut self, mv: Move, unknown: Outcome) -> AdvisedMove {
        let mut advised = self.proved(mv, unknown);
        if let Some(played_out) = self.lines.get(&mv) {
            advised.line.clone_from(&played_out.line);
            advised.plies = advised.plies.or(played_out.is_shortest.then_some(advised.line.len()));
        }
        if advised.chance.is_some() || self.tree.is_none() {
            return advised;
        }
        let after = &self.survey.position.play(mv).expect("the move is legal");
        let ending = if after.winner().is_some() { 1.0 } else { 0.5 };
        let chance = self.opinion_after((mv, after), 0).map_or(ending, |reply| 1.0 - reply.chance);
        // No move is better than its position.
        let most = self.survey.root.outcome.and_then(chance::proved).unwrap_or(1.0);
        advised.chance = Some(chance::estimated(chance).min(most));
        advised.line.extend(self.tree.iter().flat_map(|tree| tree.line(after)));
        advised.line.truncate(LONGEST_LINE);
        advised
    }

    fn share_out_the_policy(&self, advice: &mut Advice) {
        let (outcome, Some(best)) = (advice.outcome, advice.moves.first().map(|best| best.mv))
        else {
            return;
        };
        let opinion = self.tree.as_ref().map(|tree| tree.opinion());
        let merit = |it: &AdvisedMove| match (outcome, &opinion) {
            _ if it.outcome == Outcome::Loss => 0.0,
            (Outcome::Unknown(_), Some(opinion)) => {
                let candidate = opinion.moves.iter().find(|candidate| candidate.mv == it.mv);
                candidate.map_or(0.0, |candidate| candidate.merit.into())
            }
            (Outcome::Unknown(_), None) => 1.0,
            _ => f64::from(it.outcome == outcome),
        };
        let total: f64 = advice.moves.iter().chain(&advice.others).map(merit).sum();
        for it in advice.moves.iter_mut().chain(&mut advice.others) {
            it.policy = if total > 0.0 { merit(it) / total } else { f64::from(it.mv == best) };
        }
    }
}

fn better_first(one: &AdvisedMove, other: &AdvisedMove) -> Ordering {
    let standing = |it: &AdvisedMove| standing(Some(it.outcome), it.plies);
    let chance = |it: &AdvisedMove| it.chance.unwrap_or(0.0);
    standing(one).cmp(&standing(other)).then(chance(other).total_cmp(&chance(one)))
}
