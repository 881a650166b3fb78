//! What a person would like to see beside an answer, though he has not asked for it.

use std::time::Duration;

use forcewin::internal::Facts;
use forcewin::{Answer, Outcome, Position, Question, Solver};

/// What each extra for a person may cost. The time is only a backstop for slow nodes.
const EXTRA_NODES: u64 = 20_000;
const EXTRA_TIME: Duration = Duration::from_millis(100);

/// Adds a line and the other moves, if the warm table or the book yields them at little cost.
pub fn add_cheap_extras(
    solver: &mut Solver,
    position: &Position,
    asked: &Question,
    answer: &mut Answer,
) {
    let is_decisive = matches!(answer.outcome, Outcome::Win | Outcome::Loss);
    let has_scores = Facts::of(position.game()).has_scores;
    if !(is_decisive || has_scores) || answer.stopped.is_some() || position.is_over() {
        return;
    }
    let cheap = Question::new()
        .within(asked.within)
        .threats(asked.threats)
        .nodes(EXTRA_NODES)
        .time(EXTRA_TIME);
    let outcome = answer.outcome;
    let mut ask = |question: Question| {
        Some(solver.solve(position, &question))
            .filter(|extra| extra.stopped.is_none() && extra.outcome == outcome)
    };
    let any_move_will_do = outcome == Outcome::Loss && !asked.shortest;
    if !asked.line
        && is_decisive
        && let Some(extra) = ask(cheap.clone().shortest(asked.shortest).line(true))
        && (extra.best_move == answer.best_move || any_move_will_do)
        && answer.plies.is_none_or(|plies| plies == extra.line.len())
    {
        (answer.best_move, answer.line) = (extra.best_move, extra.line);
        answer.book |= extra.book;
    }
    if asked.all_moves || !(outcome == Outcome::Win || has_scores) {
        return;
    }
    let all = cheap.all_moves(true);
    let scored = (has_scores && asked.shortest).then(|| ask(all.clone().shortest(true)));
    if let Some(extra) = scored.flatten().or_else(|| ask(all)) {
        answer.moves = extra.moves;
        answer.book |= extra.book;
    }
}
