//! What a person would like to see beside an answer, though he has not asked for it.

use std::time::Duration;

use forcewin::internal::Facts;
use forcewin::{Answer, Outcome, Position, Question, Reason, Solver, Threats};

use crate::advice::{Advice, Request, chance};
use crate::metered::Metered;
use crate::tree::KeptTree;

/// What each extra for a person may cost. The time is only a backstop for slow nodes.
const EXTRA_NODES: u64 = 20_000;
const EXTRA_TIME: Duration = Duration::from_millis(100);

/// The moves that an [`Outlook`] names, and its tree, which fits beside the solver's memory.
const OUTLOOK_MOVES: usize = 3;
const OUTLOOK_BYTES: usize = 6 << 20;

/// Boards with up to so many empty cells have been solved to the end, in hours.
const FEW_CELLS: usize = 72;
/// On a larger one only a win can be proved, and hardly ever unless one side has this chance.
const CLEAR_LEAD: f64 = 0.85;
/// Without a model, so many nodes in vain are taken to show that no win is near.
const LONG_SEARCH: u64 = 20_000_000;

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

/// What can be said at little cost about a position that a search has left unknown.
pub struct Outlook {
    /// The moves that look best, and those that are proved to lose.
    pub advice: Advice,
    /// The widest question that the side to move is proved to have no win for, if any.
    pub no_win: Option<Question>,
    /// Whether a longer search has a fair hope of settling the position. This is a guess.
    pub is_worth_more: bool,
}

/// Takes about a quarter of the nodes of the search before it, and no more than an extra does.
pub fn outlook(
    solver: &mut Solver,
    position: &Position,
    asked: &Question,
    answer: &Answer,
) -> Option<Outlook> {
    let is_cut_short = matches!(answer.proved, Outcome::Unknown(Reason::Time | Reason::Nodes));
    if !is_cut_short || asked.within.is_some() || asked.threats.is_some() {
        return None;
    }
    let nodes = (answer.nodes / 4).min(2 * EXTRA_NODES);
    let no_win = widest_without_a_win(&mut Metered::new(solver, None, Some(nodes / 4)), position);
    let request = Request::new().top(OUTLOOK_MOVES).all_moves(true).time(None).nodes(nodes);
    let mut tree = KeptTree::of_size(OUTLOOK_BYTES);
    let advice = tree.advise(solver, (position, Some(answer)), &request, &mut |_| ());
    let is_worth_more = match advice.chance {
        _ if position.empty_count() <= FEW_CELLS => true,
        Some(chance) => chance::of_the_leader(chance) >= CLEAR_LEAD,
        None => answer.nodes < LONG_SEARCH,
    };
    Some(Outlook { advice, no_win, is_worth_more })
}

/// Asks for wins by more and more kinds of threats or, where stones fall, for longer and longer ones.
fn widest_without_a_win(solver: &mut Metered, position: &Position) -> Option<Question> {
    let questions = match Facts::of(position.game()).opens_no_cell {
        true => Vec::from([Threats::Fours, Threats::Threes].map(|it| Question::new().threats(it))),
        false => {
            (1..position.empty_count()).step_by(2).map(|it| Question::new().within(it)).collect()
        }
    };
    let has_none = |question: &Question| solver.wins(position, question.clone()) == Ok(false);
    questions.into_iter().take_while(has_none).last()
}
