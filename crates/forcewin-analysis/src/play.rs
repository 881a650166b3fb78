//! The solver's move in a game against the user: a best one if it can tell, or else its best try.

use std::time::Duration;

use forcewin::internal::{Deadline, by_promise};
use forcewin::{Answer, Cell, Outcome, Position, Question, Reason, Solver};

use crate::lines;

/// Further down the list of candidates, one move looks as odd as another.
const MOST_TRIES: usize = 16;

/// A move, and what is proved about the position. With an unknown outcome it is only a best try.
pub struct Choice {
    pub cell: Cell,
    pub outcome: Outcome,
    pub plies: Option<usize>,
}

struct Thinker<'a> {
    solver: &'a mut Solver,
    position: &'a Position,
    deadline: Deadline,
    /// The legal moves, the most natural first. There is at least one.
    candidates: Vec<Cell>,
}

/// The move to play after at most so much `time`, unless the game is over.
pub fn choose(solver: &mut Solver, position: &Position, time: Duration) -> Option<Choice> {
    let (deadline, candidates) = (Deadline::after(time), candidates(position));
    (!position.is_over()).then(|| Thinker { solver, position, deadline, candidates }.choose())
}

impl Thinker<'_> {
    fn choose(&mut self) -> Choice {
        let answer = self.ask(self.position, Question::new(), 3);
        match Choice::of(&answer) {
            None => self.best_try(),
            Some(choice) if choice.outcome == Outcome::Draw => self.natural(choice),
            Some(choice) => self.by_distance(choice),
        }
    }

    /// The quickest win or the longest defence, as far as there is time to tell.
    fn by_distance(&mut self, known: Choice) -> Choice {
        let exact = Question::new().shortest(true);
        if let Some(choice) = Choice::of(&self.ask(self.position, exact.clone(), 3)) {
            return if choice.outcome == Outcome::Loss { self.natural(choice) } else { choice };
        }
        if known.outcome == Outcome::Win {
            return known;
        }
        // The quick losses are the first to be measured, so one that is left open is a long one.
        let moves = self.ask(self.position, exact.all_moves(true), 2).moves;
        let length = |cell: &&Cell| {
            let found = moves.iter().find(|found| found.cell == **cell);
            found.and_then(|found| found.plies).unwrap_or(usize::MAX)
        };
        let cell = self.candidates.iter().rev().max_by_key(length).copied();
        Choice { cell: cell.unwrap_or(known.cell), outcome: Outcome::Loss, plies: None }
    }

    /// The most natural move that is shown to do just as well as the `known` one.
    fn natural(&mut self, known: Choice) -> Choice {
        let question = Question::new().shortest(known.plies.is_some());
        let mut candidates = self.candidates.clone().into_iter().take(MOST_TRIES);
        let is_as_good = |&cell: &Cell| {
            cell == known.cell || {
                let Choice { outcome, plies, .. } = self.try_out(cell, question.clone());
                (outcome, plies) == (known.outcome, known.plies)
            }
        };
        let cell = candidates.find(is_as_good);
        Choice { cell: cell.unwrap_or(known.cell), ..known }
    }

    /// The most natural move that stands up to a search for its refutation.
    fn best_try(&mut self) -> Choice {
        let survey = self.ask(self.position, Question::new().all_moves(true), 3);
        if let Some(choice) = Choice::of(&survey) {
            return if choice.outcome == Outcome::Draw { choice } else { self.by_distance(choice) };
        }
        let is_lost =
            |cell| survey.moves.iter().any(|m| (m.cell, m.outcome) == (cell, Outcome::Loss));
        for cell in self.candidates.clone().into_iter().filter(|&cell| !is_lost(cell)) {
            let outcome = match self.try_out(cell, Question::new()).outcome {
                Outcome::Loss => continue,
                Outcome::Win => Outcome::Win,
                // That this move draws does not show that no other wins.
                _ => Outcome::Unknown(Reason::Time),
            };
            return Choice { cell, outcome, plies: None };
        }
        self.by_distance(Choice { cell: self.candidates[0], outcome: Outcome::Loss, plies: None })
    }

    /// What comes of a candidate, for the side that plays it.
    fn try_out(&mut self, cell: Cell, question: Question) -> Choice {
        let next = self.position.play(cell).expect("the candidates are legal");
        let answer = self.ask(&next, question, 2);
        let outcome = answer.outcome.opposite();
        Choice { cell, outcome, plies: answer.plies.map(|plies| plies + 1) }
    }

    /// Asks a question, for one of so many `parts` of the time that is left.
    fn ask(&mut self, position: &Position, question: Question, parts: u32) -> Answer {
        self.solver.solve(position, &question.time(self.deadline.left().map(|left| left / parts)))
    }
}

impl Choice {
    fn of(answer: &Answer) -> Option<Self> {
        answer.best_move.map(|cell| Self { cell, outcome: answer.outcome, plies: answer.plies })
    }
}

/// The legal moves by their promise, and then from the centre outwards. However short the time, a
/// win at once is never missed, nor allowed if it can be helped.
fn candidates(position: &Position) -> Vec<Cell> {
    let (game, mover) = (position.game(), position.turn());
    let off_centre = |cell: &Cell| {
        let down = (2 * cell.row + 1).abs_diff(game.rows());
        let across = (2 * cell.column + 1).abs_diff(game.columns());
        down * down + across * across
    };
    let mut moves: Vec<Cell> = position.legal_moves().collect();
    moves.sort_by_key(off_centre);
    // The mover's lines count double, since he is a move ahead on them.
    let mut moves = by_promise(position, &[mover, mover, mover.opponent()], moves);
    let threats = lines::winning_cells(position, mover.opponent());
    let loses_at_once = |cell| {
        position.play(cell).is_ok_and(|next| threats.iter().any(|&cell| next.play(cell).is_ok()))
    };
    moves.sort_by_cached_key(|&cell| (!position.would_win(mover, cell), loses_at_once(cell)));
    moves
}
