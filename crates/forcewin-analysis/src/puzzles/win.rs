//! Puzzles in which the side to move wins.

use forcewin::{Move, MoveAnswer, Outcome, Position, Reason};

use super::{Puzzle, Task, capped, grade, within};
use crate::metered::Metered;

/// A win counts as a slower solution if it takes up to so many more moves.
const SLACK: usize = 2;
/// The most nodes for finding all those, times the board's cells. On a large board, ruling a long win
/// out may take billions.
const SLOWER_WORK: u64 = 225_000_000;

/// The fewest moves in which the side to move wins, if they are not more than `most`. Short wins are
/// far cheaper to find, so those are asked for first.
pub(super) fn shortest(
    solver: &mut Metered,
    position: &Position,
    most: usize,
) -> Result<Option<usize>, Reason> {
    for moves in 1..=most {
        if solver.wins(position, within(moves))? {
            return Ok(Some(moves));
        }
    }
    Ok(None)
}

/// Every first move that wins in so many `moves`.
pub(super) fn solutions(
    solver: &mut Metered,
    position: &Position,
    moves: usize,
) -> Result<Vec<Move>, Reason> {
    let rated = solver.ask(position, within(moves).all_moves(true))?.moves;
    Ok(rated.iter().filter(|it| it.outcome == Outcome::Win).map(|it| it.cell).collect())
}

/// The puzzle of a position whose shortest win takes so many `moves`, and has these `solutions`. The
/// slower ones are looked for if it `lists_slower`.
pub(super) fn puzzle(
    solver: &mut Metered,
    position: &Position,
    moves: usize,
    solutions: Vec<Move>,
    lists_slower: bool,
) -> Result<Puzzle, Reason> {
    let line = solver.ask(position, within(moves).shortest(true).line(true))?.line;
    let nodes = if lists_slower { SLOWER_WORK / position.game().area() as u64 } else { 0 };
    let rated = capped(solver, position, within(moves + SLACK).all_moves(true), nodes)?.moves;
    let others = |outcome| {
        let is_one = |it: &&MoveAnswer| it.outcome == outcome && !solutions.contains(&it.cell);
        rated.iter().filter(is_one).map(|it| it.cell).collect()
    };
    Ok(Puzzle {
        position: position.clone(),
        task: Task::Win,
        moves,
        outcome: Outcome::Win,
        slower: others(Outcome::Win),
        unsettled: others(Outcome::Unknown(Reason::Nodes)),
        trap: Vec::new(),
        difficulty: grade::difficulty(position, &solutions, (position, &line)),
        solutions,
        line,
    })
}
