//! A win, or a game with its missed wins, as a tree of variations, for Gomoku programs to open.
//!
//! A win's proof is recorded as a strategy, which is then played out as a tree.

mod game;
mod main_lines;
mod strategy;
mod tree;

use std::time::Duration;

use forcewin::internal::{Deadline, job};
use forcewin::{Answer, Outcome, Position, Question, Reason, Solver};

use strategy::Strategy;
pub use tree::{Node, ROOT, Remark, Tree};

use crate::metered::Metered;

/// The most time for all the lines that the proof does not spell out.
const PLAY_OUT_TIME: Duration = Duration::from_secs(10);

/// Answers the question, and gives the variations of the win, whichever side's it is. If there are
/// none, the error is the outcome: a draw, or unknown with its reason.
pub fn variations(
    solver: &mut Solver,
    position: &Position,
    question: &Question,
) -> (Answer, Result<Tree, Outcome>) {
    let (deadline, mut strategy) =
        (Deadline::after(question.time), Strategy::new(position.game(), None));
    let (answer, is_whole) = job::write_strategy(solver, position, question, &mut strategy);
    let tree = match is_whole {
        true => {
            let nodes = question.nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(answer.nodes));
            grow(solver, position, (deadline, nodes), &answer, strategy)
        }
        false => Err(answer.stopped.map_or(answer.outcome, Outcome::Unknown)),
    };
    (answer, tree)
}

/// The `deadline` and the `nodes` are what is left of the limits.
fn grow(
    solver: &mut Solver,
    position: &Position,
    (deadline, mut nodes): (Deadline, u64),
    answer: &Answer,
    mut strategy: Strategy,
) -> Result<Tree, Outcome> {
    let winner = match answer.proved {
        Outcome::Win => position.turn(),
        Outcome::Loss => position.turn().opponent(),
        no_win => return Err(no_win),
    };
    // A proof is free to open with another move than the answer's.
    if let (Outcome::Win, Some(best)) = (answer.outcome, answer.best_move)
        && strategy.first_move != Some(best)
    {
        let after = position.play(best).expect("the winning move is legal");
        let limits = Question::new().time(deadline.left()).nodes(nodes);
        let mut better = Strategy::new(position.game(), Some(best));
        let (second, is_whole) = job::write_strategy(solver, &after, &limits, &mut better);
        nodes = nodes.saturating_sub(second.nodes);
        if is_whole {
            strategy = better;
        }
    }
    let time = deadline.left().map_or(PLAY_OUT_TIME, |left| left.min(PLAY_OUT_TIME));
    let lines = &mut Metered::new(solver, Some(time), Some(nodes));
    let tree = Tree::grow(position, winner, &strategy, |position| {
        lines.ask(position, Question::new().line(true)).map_or(Vec::new(), |answer| answer.line)
    });
    match solver.watched_by().is_interrupted() {
        true => Err(Outcome::Unknown(Reason::Interrupted)),
        false => Ok(tree),
    }
}
