//! Finding puzzles among random boards.
//!
//! Every board is searched to the end, for a limit that dropped one would make the choice depend
//! on the machine. The time limit ends the whole run instead: a slow machine makes fewer puzzles,
//! never other ones.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use forcewin::{Answer, Cell, Game, Outcome, Position, Question, Reason, Solver, Threats};

use crate::cases::{self, Dealer, Lines, Random, Style};
use crate::commands::generate::End;
use crate::symmetry;

/// The boards that are dealt for one puzzle before the search is given up.
const TRIES: usize = 100_000;

/// On an open board with more cells, stones stay together so that they bear on one another.
const SMALL_AREA: usize = 49;

/// There, ruling a win out takes too long from this many moves on to try it on just any board, so
/// only boards with a win by continuous fours are looked at.
const LONG_WIN: usize = 5;

pub struct Puzzle {
    pub position: Position,
    /// Every first move that wins in time, in board order.
    pub solutions: Vec<Cell>,
    /// The first solution played out against the longest defence.
    pub line: Vec<Cell>,
}

/// What makes a board a puzzle.
#[derive(Clone, Copy)]
pub struct Demand {
    pub moves: usize,
    pub unique: bool,
}

pub struct Finder<'a> {
    game: Game,
    demand: Demand,
    dealer: Dealer<'a>,
    random: Random,
    /// The boards that are left, if they are few enough to list.
    listed: Option<Vec<Position>>,
    seen: HashSet<String>,
    solver: Solver,
    deadline: Option<Instant>,
}

impl<'a> Finder<'a> {
    pub fn new(lines: &'a Lines, demand: Demand, seed: u64, solver: Solver) -> Self {
        let (game, dealer, mut random) = (lines.game, Dealer::new(lines), Random::new(seed));
        let x_moves = cases::most_pairs(game) + 1;
        let is_possible = !lines.all.is_empty() && demand.moves.max(game.k()) <= x_moves;
        let listed =
            if is_possible { cases::every_board(game, &mut random) } else { Some(Vec::new()) };
        Self { game, demand, dealer, random, listed, seen: HashSet::new(), solver, deadline: None }
    }

    /// The next puzzle. `on_try` is called for each board.
    pub fn find(
        &mut self,
        time: Option<Duration>,
        mut on_try: impl FnMut(),
    ) -> Result<Puzzle, End> {
        self.deadline = time.map(|time| Instant::now() + time);
        for _ in 0..TRIES {
            on_try();
            let position = match &mut self.listed {
                Some(boards) => boards.pop().ok_or(End::NoMoreExist)?,
                None => self.deal(),
            };
            if let Some(puzzle) = self.examine(position).map_err(End::Stopped)? {
                return Ok(puzzle);
            }
        }
        Err(End::NoMoreFound)
    }

    fn deal(&mut self) -> Position {
        let (game, moves) = (self.game, self.demand.moves);
        let clustered = is_wide_open(game);
        let room = cases::most_pairs(game) + 1 - moves;
        let most = if clustered { room.min(game.k() * game.k()) } else { room };
        let pairs = self.random.between(game.k().saturating_sub(moves), most);
        let calm = moves > 1 && !self.random.one_in(4);
        self.dealer.deal(pairs, Style { calm, clustered }, &mut self.random)
    }

    fn examine(&mut self, position: Position) -> Result<Option<Puzzle>, Reason> {
        let plies = 2 * self.demand.moves - 1;
        if is_wide_open(self.game) && self.demand.moves >= LONG_WIN {
            let by_fours = |plies| Question::new().threats(Threats::Fours).within(plies);
            if self.ask(&position, by_fours(plies))?.outcome != Outcome::Win
                || self.ask(&position, by_fours(plies - 2))?.outcome == Outcome::Win
            {
                return Ok(None);
            }
        }
        // Short wins are far cheaper to find, and rule most boards out.
        for within in (1..=plies).step_by(2) {
            let wins = self.ask(&position, Question::new().within(within))?.outcome == Outcome::Win;
            if wins != (within == plies) {
                return Ok(None);
            }
        }
        if !self.seen.insert(symmetry::key(&position)) {
            return Ok(None);
        }
        let moves = self.ask(&position, Question::new().within(plies).all_moves(true))?.moves;
        let wins = moves.iter().filter(|rated| rated.outcome == Outcome::Win);
        let solutions: Vec<_> = wins.map(|rated| rated.cell).collect();
        if self.demand.unique && solutions.len() > 1 {
            return Ok(None);
        }
        let line =
            self.ask(&position, Question::new().within(plies).shortest(true).line(true))?.line;
        Ok(Some(Puzzle { position, solutions, line }))
    }

    fn ask(&mut self, position: &Position, question: Question) -> Result<Answer, Reason> {
        let time = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if time == Some(Duration::ZERO) {
            return Err(Reason::Time);
        }
        let answer = self.solver.solve(position, &question.time(time));
        answer.stopped.map_or(Ok(answer), Err)
    }
}

fn is_wide_open(game: Game) -> bool {
    !game.has_gravity() && game.rows() * game.columns() > SMALL_AREA
}
