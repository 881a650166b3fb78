//! Puzzles, in which x wins in exactly so many moves or has only one defence. They are found among
//! random boards.
//!
//! No choice depends on the clock or on the solver that is given. The time limit ends the whole run
//! instead: a slow machine makes fewer puzzles, never other ones.
//!
//! ```
//! use forcewin::{Game, Solver};
//! use forcewin_analysis::puzzles::Puzzles;
//!
//! let puzzle = Puzzles::new(Game::POJ1568, 2).unique(true).seed(7).find(&mut Solver::new())?;
//! assert_eq!((puzzle.solutions.len(), puzzle.line.len()), (1, 3));
//! # Ok::<(), forcewin_analysis::puzzles::Shortage>(())
//! ```

mod check;
mod defence;
mod grade;
mod win;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use forcewin::internal::{Facts, Line, Symmetry};
use forcewin::{Answer, Game, Move, Outcome, Position, Question, Reason, Solver, Threats};

use crate::deal::{Dealer, Style, every_board, most_pairs};
use crate::metered::Metered;
use crate::random::Random;
pub use check::{Claim, Fault, Judgement, check};

/// The boards that are dealt for one puzzle before the search is given up.
const TRIES: usize = 100_000;

/// On an open board with more cells, stones stay together so that they bear on one another.
const SMALL_AREA: usize = 49;

/// On such a board it takes too long to rule out a win of this many moves or more. So for those
/// puzzles only boards with a win by continuous fours are looked at.
const LONG_WIN: usize = 5;

/// The moves in which the other side punishes a wrong defence, unless a number is asked for.
const PUNISHMENTS: RangeInclusive<usize> = 2..=4;

/// The tables for a question that may have to be given up.
const CAPPED_BYTES: usize = 16 << 20;

/// What the side to move is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// A win.
    Win,
    /// The one move that does not lose.
    Defend,
}

/// A position with its task and its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position. x is to move in those that [`Puzzles`] finds.
    pub position: Position,
    /// What is asked.
    pub task: Task,
    /// The winner's moves: in the solution or, for a defence, at most after any other move.
    pub moves: usize,
    /// What the solution leads to. Only [`check`] may leave that unknown, for a defence on a large board.
    pub outcome: Outcome,
    /// Every first move that wins in time, in board order, or the one defence.
    pub solutions: Vec<Move>,
    /// The first solution, and if that wins in time the rest against the longest defence.
    pub line: Vec<Move>,
    /// The other first moves that win in up to two more moves.
    pub slower: Vec<Move>,
    /// The first moves for which it was too hard to tell whether they do.
    pub unsettled: Vec<Move>,
    /// For a defence, the wrong move that looks most natural, and how it loses.
    pub trap: Vec<Move>,
    /// From 1 to 5, by its length, its quiet moves, and how natural the solution looks.
    pub difficulty: u8,
}

/// Why there is no further puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Shortage {
    /// The game has no more, apart from turns and mirror images.
    #[error("there are no more, apart from turns and mirror images")]
    NoMoreExist,
    /// Many boards have been tried in vain.
    #[error("no more were found, though some may exist")]
    NoMoreFound,
    /// A limit ended the search.
    #[error("the search was stopped ({0})")]
    Stopped(Reason),
}

/// A source of puzzles, of which none is a turn or a mirror image of another. The same settings
/// give the same puzzles on every machine.
#[must_use]
pub struct Puzzles {
    game: Game,
    task: Task,
    moves: RangeInclusive<usize>,
    unique: bool,
    lists_slower: bool,
    time: Option<Duration>,
    dealer: Dealer,
    random: Random,
    /// The boards that are left, if they are few enough to list.
    listed: Option<Vec<Position>>,
    seen: HashSet<Position>,
}

impl Puzzles {
    /// Puzzles in which x wins in `moves` of his own, and no fewer.
    pub fn new(game: Game, moves: usize) -> Self {
        Self::of(game, Task::Win, moves..=moves)
    }

    /// Puzzles in which all of x's moves but one lose. o then needs up to so many `moves` of his own,
    /// or else 2 to 4.
    pub fn defences(game: Game, moves: impl Into<Option<usize>>) -> Self {
        Self::of(game, Task::Defend, moves.into().map_or(PUNISHMENTS, |moves| moves..=moves))
    }

    fn of(game: Game, task: Task, moves: RangeInclusive<usize>) -> Self {
        let (dealer, random, seen) = (Dealer::new(game), Random::new(0), HashSet::new());
        let (unique, time, listed) = (false, None, None);
        Self { game, task, moves, unique, lists_slower: true, time, dealer, random, listed, seen }
            .seed(1)
    }

    /// Another seed gives other puzzles. The default is 1.
    pub fn seed(self, seed: u64) -> Self {
        let (game, moves, mut random) = (self.game, *self.moves.start(), Random::new(seed));
        let is_possible = Line::all(game).next().is_some()
            && moves > 0
            && moves.max(game.k()) <= most_pairs(game) + 1;
        let listed = if is_possible { every_board(game, &mut random) } else { Some(Vec::new()) };
        Self { random, listed, ..self }
    }

    /// Takes only puzzles in which a single first move wins in time.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Whether to look for [slower](Puzzle::slower) wins, as by default. On a large board that takes
    /// most of the time.
    pub fn slower(self, lists_slower: bool) -> Self {
        Self { lists_slower, ..self }
    }

    /// Gives up when one puzzle has taken this long.
    pub fn time(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time: limit.into(), ..self }
    }

    /// The next puzzle.
    ///
    /// # Errors
    ///
    /// See [`Shortage`].
    pub fn find(&mut self, solver: &mut Solver) -> Result<Puzzle, Shortage> {
        let solver = &mut Metered::new(solver, self.time, None);
        for _ in 0..TRIES {
            let position = match &mut self.listed {
                Some(boards) => boards.pop().ok_or(Shortage::NoMoreExist)?,
                None => self.deal(),
            };
            if let Some(puzzle) = self.examine(solver, position).map_err(Shortage::Stopped)? {
                return Ok(puzzle);
            }
        }
        Err(Shortage::NoMoreFound)
    }

    fn deal(&mut self) -> Position {
        let (game, moves) = (self.game, *self.moves.start());
        let clustered = is_wide_open(game);
        let room = most_pairs(game) + 1 - moves;
        let most = if clustered { room.min(game.k() * game.k()) } else { room };
        let pairs = self.random.between(game.k().saturating_sub(moves), most);
        let calm = moves > 1 && !self.random.one_in(4);
        self.dealer.deal(pairs, Style { calm, clustered }, &mut self.random)
    }

    fn examine(
        &mut self,
        solver: &mut Metered<'_>,
        position: Position,
    ) -> Result<Option<Puzzle>, Reason> {
        if self.seen.contains(&Symmetry::canonical(&position)) {
            return Ok(None);
        }
        let puzzle = match self.task {
            Task::Win => self.win(solver, &position)?,
            Task::Defend => defence::find(solver, &position, self.moves.clone())?,
        };
        self.seen.extend(puzzle.as_ref().map(|_| Symmetry::canonical(&position)));
        Ok(puzzle)
    }

    fn win(&self, solver: &mut Metered, position: &Position) -> Result<Option<Puzzle>, Reason> {
        let moves = *self.moves.start();
        if is_wide_open(self.game) && moves >= LONG_WIN {
            let by_fours = |moves| within(moves).threats(Threats::Fours);
            if !solver.wins(position, by_fours(moves))?
                || solver.wins(position, by_fours(moves - 1))?
            {
                return Ok(None);
            }
        }
        if win::shortest(solver, position, moves)? != Some(moves) {
            return Ok(None);
        }
        let solutions = win::solutions(solver, position, moves)?;
        if self.unique && solutions.len() > 1 {
            return Ok(None);
        }
        win::puzzle(solver, position, moves, solutions, self.lists_slower).map(Some)
    }
}

/// Asks for a win in at most so many moves of the side to move.
fn within(moves: usize) -> Question {
    Question::new().within(2 * moves - 1)
}

/// The answer of a new solver with one thread and so many `nodes`. That is the same everywhere.
fn capped(
    solver: &mut Metered,
    position: &Position,
    question: Question,
    nodes: u64,
) -> Result<Answer, Reason> {
    let answer = solver.afresh(CAPPED_BYTES, position, question.nodes(nodes));
    answer.stopped.filter(|&reason| reason != Reason::Nodes).map_or(Ok(answer), Err)
}

fn is_wide_open(game: Game) -> bool {
    Facts::of(game).opens_no_cell && game.area() > SMALL_AREA
}

#[cfg(test)]
mod tests;
