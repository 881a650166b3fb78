//! Thinking where the model knows the game: the tree search and the solver take turns.
//!
//! The tree finds the move. The solver looks for a win when the tree has hopes of one, and tries to
//! refute the tree's favourite when it has fears.

use std::time::Duration;

use forcewin::internal::{Deadline, Stopwatch};
use forcewin::{Outcome, Question};

use super::tree::{Opinion, Tree};
use super::{Choice, Effort, Thinker};

/// The tree's turns take this part of the time and the nodes, and no more than [`LONGEST_TURN`].
const TURNS: u32 = 12;
const LONGEST_TURN: Duration = Duration::from_secs(1);

impl Thinker<'_> {
    /// The tree's best move or the solver's, unless all of the tree's moves are refuted.
    pub(super) fn guided(&mut self, tree: &mut Tree<'_>, effort: Effort) -> Option<Choice> {
        let (clock, monitor) = (Stopwatch::start(), self.solver.watched_by().clone());
        let turn = (effort.usual_time.min(effort.time) / TURNS).min(LONGEST_TURN);
        let turn_nodes = self.nodes_left / u64::from(TURNS) + 1;
        tree.turn_to(self.position);
        loop {
            let pause = Deadline::after(self.deadline.left().map_or(turn, |left| left.min(turn)));
            let most = turn_nodes.min(self.nodes_left);
            let made = tree.grow(self.solver.thread_limit(), |made| {
                made < most && !pause.has_passed() && !monitor.is_interrupted()
            });
            self.nodes_left = self.nodes_left.saturating_sub(made);
            let opinion = tree.opinion();
            let best = opinion.moves.first().filter(|best| !best.loses)?.mv;
            let is_time = clock.elapsed().div_duration_f32(effort.usual_time) > closeness(&opinion);
            if is_time || self.nodes_left == 0 || self.must_stop(self.deadline) {
                return Some(Choice::tried(best));
            }

            let [for_win, for_refutation] = solver_shares(&opinion).map(|share| {
                Question::new().time(turn.mul_f32(share)).nodes((turn_nodes as f32 * share) as u64)
            });
            if let Some(choice) = Choice::of(&self.ask(self.position, for_win, 1)) {
                return Some(self.best_of_its_kind(choice));
            }
            match self.try_out(best, for_refutation, 1).outcome {
                Outcome::Loss => tree.refute(best),
                Outcome::Win => return Some(Choice::unmeasured(best, Outcome::Win)),
                // The solver has had its say, and the tree has no more to learn.
                _ if opinion.is_settled
                    || opinion.moves.iter().filter(|it| !it.loses).count() == 1 =>
                {
                    return Some(Choice::tried(best));
                }
                _ => {}
            }
        }
    }
}

/// How many times its usual time a move deserves: little if one move takes nearly all visits.
fn closeness(opinion: &Opinion) -> f32 {
    let others = 1.0 - opinion.moves[0].visits as f32 / opinion.visits.max(1) as f32;
    0.25 + 3.0 * others
}

/// The solver's turns as multiples of the tree's: for a win, and against the tree's favourite.
fn solver_shares(opinion: &Opinion) -> [f32; 2] {
    match opinion.chance {
        _ if opinion.is_settled => [8.0, 0.5],
        0.93.. => [1.5, 0.02],
        0.75.. => [0.3, 0.02],
        0.35.. => [0.03, 0.05],
        _ => [0.01, 0.25],
    }
}
