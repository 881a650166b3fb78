//! Puzzles, in which x wins in exactly so many moves. They are found among random boards.
//!
//! Every board is searched to the end: if a limit could drop a board, the puzzles would depend
//! on the machine. The time limit ends the whole run instead: a slow machine makes fewer puzzles,
//! never other ones.
//!
//! ```
//! use forcewin::{Game, Solver};
//! use forcewin_analysis::puzzles::Puzzles;
//!
//! let puzzle = Puzzles::new(Game::POJ1568, 2).unique(true).seed(7).find(&mut Solver::new())?;
//! assert_eq!((puzzle.solutions.len(), puzzle.line.len()), (1, 3));
//! # Ok::<(), forcewin_analysis::puzzles::Shortage>(())
//! ```

use std::collections::HashSet;
use std::time::Duration;

use forcewin::internal::{Facts, Line, Symmetry};
use forcewin::{Game, Move, Outcome, Position, Question, Reason, Solver, Threats};

use crate::deal::{Dealer, Style, every_board, most_pairs};
use crate::metered::Metered;
use crate::random::Random;

/// The boards that are dealt for one puzzle before the search is given up.
const TRIES: usize = 100_000;

/// On an open board with more cells, stones stay together so that they bear on one another.
const SMALL_AREA: usize = 49;

/// On such a board it takes too long to rule out a win of this many moves or more. So for those
/// puzzles only boards with a win by continuous fours are looked at.
const LONG_WIN: usize = 5;

/// A position in which x wins in so many moves, with its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position, with x to move.
    pub position: Position,
    /// Every first move that wins in time, in board order.
    pub solutions: Vec<Move>,
    /// The first solution played out against the longest defence.
    pub line: Vec<Move>,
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
    moves: usize,
    unique: bool,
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
        let (dealer, random, seen) = (Dealer::new(game), Random::new(0), HashSet::new());
        Self { game, moves, unique: false, time: None, dealer, random, listed: None, seen }.seed(1)
    }

    /// Another seed gives other puzzles. The default is 1.
    pub fn seed(self, seed: u64) -> Self {
        let (game, mut random) = (self.game, Random::new(seed));
        let is_possible = Line::all(game).next().is_some()
            && self.moves > 0
            && self.moves.max(game.k()) <= most_pairs(game) + 1;
        let listed = if is_possible { every_board(game, &mut random) } else { Some(Vec::new()) };
        Self { random, listed, ..self }
    }

    /// Takes only puzzles in which a single first move wins in time.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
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
        let (game, moves) = (self.game, self.moves);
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
        let plies = 2 * self.moves - 1;
        if is_wide_open(self.game) && self.moves >= LONG_WIN {
            let by_fours = |plies| Question::new().threats(Threats::Fours).within(plies);
            if !solver.wins(&position, by_fours(plies))?
                || solver.wins(&position, by_fours(plies - 2))?
            {
                return Ok(None);
            }
        }
        // Short wins are far cheaper to find, and rule most boards out.
        for within in (1..=plies).step_by(2) {
            if solver.wins(&position, Question::new().within(within))? != (within == plies) {
                return Ok(None);
            }
        }
        if !self.seen.insert(Symmetry::canonical(&position)) {
            return Ok(None);
        }
        let moves = solver.ask(&position, Question::new().within(plies).all_moves(true))?.moves;
        let wins = moves.iter().filter(|rated| rated.outcome == Outcome::Win);
        let solutions: Vec<_> = wins.map(|rated| rated.cell).collect();
        if self.unique && solutions.len() > 1 {
            return Ok(None);
        }
        let line =
            solver.ask(&position, Question::new().within(plies).shortest(true).line(true))?.line;
        Ok(Some(Puzzle { position, solutions, line }))
    }
}

fn is_wide_open(game: Game) -> bool {
    Facts::of(game).opens_no_cell && game.area() > SMALL_AREA
}
