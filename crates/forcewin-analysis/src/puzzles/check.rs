//! Judging a setter's own puzzle.

use std::time::Duration;

use forcewin::{Move, Outcome, Position, Question, Reason, Solver};

use super::{Puzzle, Task, defence, win};
use crate::metered::Metered;

/// A faulty puzzle is searched for no more defences than these.
const MOST_DEFENCES: usize = 3;

/// What a setter says of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// What he asks.
    pub task: Task,
    /// See [`Puzzle::moves`]. Without it, any number will do.
    pub moves: Option<usize>,
    /// His answer, which has to be all the solutions. Without one, any will do.
    pub solutions: Vec<Move>,
    /// Whether there has to be a single solution, even if he gives none.
    pub is_unique: bool,
}

/// What is wrong with a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The game is over.
    Over,
    /// There is no win in the moves that were claimed or, for a defence, every move loses.
    NoSolution,
    /// The winner needs this number of moves, and not the one that was claimed.
    OtherLength(usize),
    /// These answers are no solutions.
    Wrong(Vec<Move>),
    /// These moves solve it, and are not in the answer.
    Further(Vec<Move>),
    /// These moves, and perhaps more, all do not lose.
    SeveralDefences(Vec<Move>),
    /// These moves, and perhaps more, are not proved to lose. They may still do so.
    Unrefuted(Vec<Move>),
    /// There is only one legal move, so no defence has to be found.
    NoChoice,
}

/// The verdict on a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// The puzzle as it really is, if the position has one for the task.
    pub puzzle: Option<Puzzle>,
    /// What is wrong with it, or may be.
    pub faults: Vec<Fault>,
}

impl Judgement {
    /// Whether the puzzle is sound, unless that is not proved either way.
    pub fn is_sound(&self) -> Option<bool> {
        let is_open = self.puzzle.as_ref().is_some_and(|puzzle| puzzle.outcome.reason().is_some());
        match self.faults[..] {
            [] if is_open => None,
            [Fault::Unrefuted(_)] => None,
            _ => Some(self.faults.is_empty()),
        }
    }
}

impl Claim {
    /// The claim that the position has some solution to this task.
    pub fn new(task: Task) -> Self {
        Self { task, moves: None, solutions: Vec::new(), is_unique: false }
    }
}

/// Holds a `claim` against the truth.
///
/// # Errors
///
/// The limit that was reached first.
pub fn check(
    solver: &mut Solver,
    position: &Position,
    claim: &Claim,
    time: impl Into<Option<Duration>>,
) -> Result<Judgement, Reason> {
    let solver = &mut Metered::new(solver, time.into(), None);
    let found = match claim.task {
        _ if position.is_over() => Err(Fault::Over),
        Task::Win => true_win(solver, position, claim.moves)?,
        Task::Defend => true_defence(solver, position)?,
    };
    Ok(match found {
        Ok(puzzle) => Judgement { faults: departures(claim, &puzzle), puzzle: Some(puzzle) },
        Err(fault) => Judgement { puzzle: None, faults: vec![fault] },
    })
}

fn true_win(
    solver: &mut Metered,
    position: &Position,
    claimed: Option<usize>,
) -> Result<Result<Puzzle, Fault>, Reason> {
    let most = match claimed {
        Some(moves) => moves.min(position.empty_count()),
        None if solver.wins(position, Question::new())? => position.empty_count(),
        None => 0,
    };
    let Some(moves) = win::shortest(solver, position, most)? else {
        return Ok(Err(Fault::NoSolution));
    };
    let solutions = win::solutions(solver, position, moves)?;
    win::puzzle(solver, position, moves, solutions, true).map(Ok)
}

fn true_defence(
    solver: &mut Metered,
    position: &Position,
) -> Result<Result<Puzzle, Fault>, Reason> {
    let mut holds = Vec::new();
    // Most wrong moves lose soon, and that is much cheaper to show.
    for mv in defence::survivors(solver, position, *super::PUNISHMENTS.end(), usize::MAX)? {
        if holds.len() < MOST_DEFENCES {
            let outcome = defence::outcome_of(solver, position, mv)?;
            holds.extend((outcome != Outcome::Loss).then_some((mv, outcome)));
        }
    }
    let (solution, outcome) = match holds[..] {
        [] => return Ok(Err(Fault::NoSolution)),
        [only] => only,
        _ => {
            let proved =
                Vec::from_iter(holds.iter().filter(|it| it.1.reason().is_none()).map(|it| it.0));
            let all = holds.iter().map(|it| it.0).collect();
            return Ok(Err(if proved.len() > 1 {
                Fault::SeveralDefences(proved)
            } else {
                Fault::Unrefuted(all)
            }));
        }
    };
    match defence::longest_loss(solver, position, solution, position.empty_count())? {
        Some(moves) => defence::puzzle(solver, position, (solution, outcome), moves).map(Ok),
        None => Ok(Err(Fault::NoChoice)),
    }
}

fn departures(claim: &Claim, puzzle: &Puzzle) -> Vec<Fault> {
    let lacking = |these: &[Move], those: &[Move]| {
        Some(Vec::from_iter(these.iter().copied().filter(|mv| !those.contains(mv))))
            .filter(|moves| !moves.is_empty())
    };
    let expected = match claim.solutions[..] {
        _ if claim.is_unique => {
            let right = claim.solutions.iter().find(|mv| puzzle.solutions.contains(mv));
            std::slice::from_ref(right.unwrap_or(&puzzle.solutions[0]))
        }
        [] => &puzzle.solutions,
        _ => &claim.solutions,
    };
    [
        claim
            .moves
            .filter(|&moves| moves != puzzle.moves)
            .map(|_| Fault::OtherLength(puzzle.moves)),
        lacking(&claim.solutions, &puzzle.solutions).map(Fault::Wrong),
        lacking(&puzzle.solutions, expected).map(Fault::Further),
    ]
    .into_iter()
    .flatten()
    .collect()
}
