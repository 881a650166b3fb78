//! The solver's move in a game against the user: a best one if it can tell, or else its best try.

pub mod balance;
mod level;

use std::time::Duration;

use forcewin::internal::Stopwatch;
use forcewin::{Answer, Move, Outcome, Position, Question, Reason, Solver};

use crate::advice::deliberation::{Deliberation, Purpose};
use crate::advice::{Advice, AdvisedMove};
use crate::metered::Metered;
use crate::natural;
use crate::tree::{KeptTree, Opinion, Tree};
pub use level::{Level, Opponent};

/// Further down the list of candidates, one move looks as odd as another.
const MOST_TRIES: usize = 16;

/// How hard to think about a move.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The most time.
    pub time: Duration,
    /// The tree search takes more time than this where the choice is close, and less where it is clear.
    pub usual_time: Duration,
    /// The position is searched for so many nodes, however long that takes on a busy machine.
    pub least_nodes: u64,
    /// The most nodes beyond those, of which each playout of the tree search counts as one.
    pub most_nodes: Option<u64>,
}

impl Effort {
    /// All of this time, since none can be saved for later.
    pub const fn of(time: Duration) -> Self {
        Self { time, usual_time: Duration::MAX, least_nodes: 0, most_nodes: None }
    }

    /// So many nodes, however long they take.
    pub const fn of_nodes(nodes: u64) -> Self {
        Self { most_nodes: Some(nodes), ..Self::of(Duration::MAX) }
    }
}

struct Thinker<'a> {
    solver: Metered<'a>,
    position: &'a Position,
    /// The moves to choose from, the most natural first. There is at least one.
    candidates: Vec<Move>,
}

/// The move to play at full strength, unless the game is over. Its outcome is that of the position
/// too, and with an unknown one it is only a best try. `publish` sees each stage of the tree search.
pub fn choose(
    solver: &mut Solver,
    tree: &mut KeptTree,
    position: &Position,
    effort: Effort,
    publish: &mut dyn FnMut(&Advice),
) -> Option<AdvisedMove> {
    if position.is_over() {
        return None;
    }
    let clock = Stopwatch::start();
    let at_least = solver.solve(position, &Question::new().nodes(effort.least_nodes));
    let tree = tree.get(solver, position.game());
    let time = effort.time.saturating_sub(clock.elapsed());
    let solver = Metered::new(solver, Some(time), effort.most_nodes);
    let mut thinker = Thinker { solver, position, candidates: natural::sensible_moves(position) };
    // The tree search comes back to the position, and a survey does not.
    let parts = if tree.is_some() { 100 } else { 3 };
    let known = choice(&at_least)
        .or_else(|| choice(&thinker.solver.in_part(position, Question::new(), parts)));
    Some(match (known, tree) {
        (Some(known), _) => thinker.best_of_its_kind(known),
        (None, Some(tree)) => thinker.guided(tree, effort.usual_time, publish),
        (None, None) => thinker.survey(),
    })
}

impl Thinker<'_> {
    /// The move where the model knows the game.
    fn guided(
        &mut self,
        tree: &mut Tree<'static>,
        usual_time: Duration,
        publish: &mut dyn FnMut(&Advice),
    ) -> AdvisedMove {
        let (clock, aim) = (Stopwatch::start(), (Purpose::Play, 1));
        let mut work = Deliberation::new(&mut self.solver, Some(tree), self.position, aim, &[]);
        work.run(publish, |opinion| {
            clock.elapsed().div_duration_f32(usual_time) <= closeness(opinion)
        });
        let mut advice = work.advice();
        let best = advice.moves.swap_remove(0);
        if advice.outcome.reason().is_some() { best } else { self.best_of_its_kind(best) }
    }

    /// The move to play in a position whose outcome is `known`.
    fn best_of_its_kind(&mut self, known: AdvisedMove) -> AdvisedMove {
        if known.outcome == Outcome::Draw { self.natural(known) } else { self.by_distance(known) }
    }

    /// The quickest win or the longest defence, as far as there is time to tell.
    fn by_distance(&mut self, known: AdvisedMove) -> AdvisedMove {
        let exact = Question::new().shortest(true);
        if let Some(found) = choice(&self.solver.in_part(self.position, exact.clone(), 3)) {
            return if found.outcome == Outcome::Loss { self.natural(found) } else { found };
        }
        if known.outcome == Outcome::Win {
            return known;
        }
        // The quick losses are the first to be measured, so one that is left open is a long one.
        let moves = self.solver.in_part(self.position, exact.all_moves(true), 2).moves;
        let length = |mv: &&Move| {
            let found = moves.iter().find(|found| found.cell == **mv);
            found.and_then(|found| found.plies).unwrap_or(usize::MAX)
        };
        let mv = self.candidates.iter().rev().max_by_key(length).copied();
        AdvisedMove::bare(mv.unwrap_or(known.mv), Outcome::Loss, None)
    }

    /// The most natural move that is shown to do just as well as the `known` one.
    fn natural(&mut self, known: AdvisedMove) -> AdvisedMove {
        let question = Question::new().shortest(known.plies.is_some());
        let mut candidates = self.candidates.clone().into_iter().take(MOST_TRIES);
        let is_as_good = |&mv: &Move| {
            mv == known.mv || {
                let AdvisedMove { outcome, plies, .. } = self.try_out(mv, question.clone(), 2);
                (outcome, plies) == (known.outcome, known.plies)
            }
        };
        let mv = candidates.find(is_as_good);
        AdvisedMove::bare(mv.unwrap_or(known.mv), known.outcome, known.plies)
    }

    /// The most natural move that stands up to a search for its refutation.
    fn survey(&mut self) -> AdvisedMove {
        let survey = self.solver.in_part(self.position, Question::new().all_moves(true), 3);
        if let Some(found) = choice(&survey) {
            return if found.outcome == Outcome::Draw { found } else { self.by_distance(found) };
        }
        let is_lost = |mv| survey.moves.iter().any(|m| (m.cell, m.outcome) == (mv, Outcome::Loss));
        for mv in self.candidates.clone().into_iter().filter(|&mv| !is_lost(mv)) {
            let outcome = match self.try_out(mv, Question::new(), 2).outcome {
                Outcome::Loss => continue,
                Outcome::Win => Outcome::Win,
                // That this move draws does not show that no other wins.
                _ => Outcome::Unknown(Reason::Time),
            };
            return AdvisedMove::bare(mv, outcome, None);
        }
        self.by_distance(AdvisedMove::bare(self.candidates[0], Outcome::Loss, None))
    }

    /// What comes of a candidate, for the side that plays it.
    fn try_out(&mut self, mv: Move, question: Question, parts: u32) -> AdvisedMove {
        let next = self.position.play(mv).expect("the candidates are legal");
        let answer = self.solver.in_part(&next, question, parts);
        let outcome = answer.outcome.opposite();
        AdvisedMove::bare(mv, outcome, answer.plies.map(|plies| plies + 1))
    }
}

/// How many times its usual time a move deserves: little if one move takes nearly all visits.
fn closeness(opinion: &Opinion) -> f32 {
    let best = opinion.moves.first().map_or(opinion.visits, |best| best.visits);
    let others = 1.0 - best as f32 / opinion.visits.max(1) as f32;
    0.25 + 3.0 * others
}

fn choice(answer: &Answer) -> Option<AdvisedMove> {
    answer.best_move.map(|mv| AdvisedMove::bare(mv, answer.outcome, answer.plies))
}

/// A move of which nothing is proved.
pub fn tried(mv: Move) -> AdvisedMove {
    AdvisedMove::bare(mv, Outcome::Unknown(Reason::Time), None)
}

#[cfg(test)]
mod tests;
