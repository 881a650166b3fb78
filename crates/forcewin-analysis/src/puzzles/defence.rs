//! Puzzles in which all moves but one lose.

use std::ops::RangeInclusive;

use forcewin::{Move, Outcome, Position, Question, Reason};

use super::{Puzzle, SMALL_AREA, Task, capped, grade, win, within};
use crate::lines::seen_by;
use crate::metered::Metered;
use crate::natural;

/// On a large board, a defence gets so many nodes to be proved or refuted.
const SOUND_NODES: u64 = 100_000;

/// The puzzle of a position, if it has one in which the other side needs so many `moves`.
pub(super) fn find(
    solver: &mut Metered,
    position: &Position,
    moves: RangeInclusive<usize>,
) -> Result<Option<Puzzle>, Reason> {
    let [solution] = survivors(solver, position, *moves.end(), 2)?[..] else { return Ok(None) };
    let Some(longest) = longest_loss(solver, position, solution, *moves.end())? else {
        return Ok(None);
    };
    let is_a_puzzle = moves.contains(&longest) && !position.would_win(position.turn(), solution);
    let outcome = if is_a_puzzle { outcome_of(solver, position, solution)? } else { Outcome::Loss };
    if !matches!(outcome, Outcome::Win | Outcome::Draw) {
        return Ok(None);
    }
    puzzle(solver, position, (solution, outcome), longest).map(Some)
}

/// Up to `most` of the moves after which the other side does not win in so many `moves`.
pub(super) fn survivors(
    solver: &mut Metered,
    position: &Position,
    moves: usize,
    most: usize,
) -> Result<Vec<Move>, Reason> {
    let mut survivors = Vec::new();
    for mv in natural::sensible_first(position) {
        if survivors.len() < most && win::shortest(solver, &after(position, mv), moves)?.is_none() {
            survivors.push(mv);
        }
    }
    Ok(survivors)
}

/// The moves that the other side needs against the best of the wrong moves, which all lose within
/// `most`. There are none if the `solution` is the only legal move.
pub(super) fn longest_loss(
    solver: &mut Metered,
    position: &Position,
    solution: Move,
    most: usize,
) -> Result<Option<usize>, Reason> {
    let mut wrong = position.children().filter(|&(mv, _)| mv != solution);
    wrong
        .try_fold(None, |longest, (_, after)| Ok(longest.max(win::shortest(solver, &after, most)?)))
}

/// What a move leads to. A small board is searched to the end.
pub(super) fn outcome_of(
    solver: &mut Metered,
    position: &Position,
    mv: Move,
) -> Result<Outcome, Reason> {
    let after = &after(position, mv);
    let answer = match position.game().area() {
        ..=SMALL_AREA => solver.ask(after, Question::new())?,
        _ => capped(solver, after, Question::new(), SOUND_NODES)?,
    };
    Ok(seen_by(position.turn(), after, answer.proved))
}

/// The puzzle of a position in which every move but the `solution` loses within so many `moves`.
pub(super) fn puzzle(
    solver: &mut Metered,
    position: &Position,
    (solution, outcome): (Move, Outcome),
    moves: usize,
) -> Result<Puzzle, Reason> {
    let wrong = natural::sensible_first(position).into_iter().find(|&mv| mv != solution);
    let wrong = wrong.expect("there is another move");
    let punished = &after(position, wrong);
    let punishment = solver.ask(punished, within(moves).shortest(true).line(true))?.line;
    Ok(Puzzle {
        position: position.clone(),
        task: Task::Defend,
        moves,
        outcome,
        solutions: vec![solution],
        line: vec![solution],
        slower: Vec::new(),
        unsettled: Vec::new(),
        difficulty: grade::difficulty(position, &[solution], (punished, &punishment)),
        trap: [wrong].into_iter().chain(punishment).collect(),
    })
}

fn after(position: &Position, mv: Move) -> Position {
    position.play(mv).expect("the move is legal")
}
