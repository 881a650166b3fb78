//! The making of a book: its deepest positions are solved, and minimax gives the rest.

use std::collections::{HashMap, HashSet};
use std::fmt;

use super::{Book, BookError, Key, MOST_POSITIONS};
use crate::rules::{Game, Position};
use crate::search::Score;

/// The positions that have to be solved to make a [`Book`].
///
/// They may be solved in any order, on any number of threads. Neighbours in the list are alike, so
/// a solver that takes them one after another gains from its table.
///
/// ```
/// use forcewin::{BookPlan, Solver};
///
/// let plan = BookPlan::new("4,4,4,gravity".parse()?, 2)?;
/// let mut solver = Solver::new();
/// let scores = (0..plan.count()).map(|index| solver.score(&plan.position(index)));
/// let book = plan.finish(&scores.collect::<Result<Vec<_>, _>>()?);
/// assert_eq!(book.plies(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct BookPlan {
    game: Game,
    plies: usize,
    /// The positions of the last ply, in depth-first order.
    leaves: Vec<Key>,
}

impl BookPlan {
    /// Plans the book of the positions with at most `plies` stones.
    ///
    /// # Errors
    ///
    /// [`BookError::NoGravity`] or [`BookError::TooLarge`].
    pub fn new(game: Game, plies: usize) -> Result<Self, BookError> {
        if !game.has_gravity() {
            return Err(BookError::NoGravity);
        } else if plies > Key::MOST_STONES {
            return Err(BookError::TooLarge);
        }
        let mut plan = Self { game, plies, leaves: Vec::new() };
        plan.visit(&Position::new(game), &mut HashSet::new())?;
        Ok(plan)
    }

    /// The number of positions to solve.
    pub fn count(&self) -> usize {
        self.leaves.len()
    }

    /// One of the positions to solve.
    ///
    /// # Panics
    ///
    /// If `index` is not less than [`Self::count`].
    pub fn position(&self, index: usize) -> Position {
        self.leaves[index].position(self.game)
    }

    /// Makes the book, given what [`Solver::score`](crate::Solver::score) says of each position.
    ///
    /// # Panics
    ///
    /// If the number of scores is not [`Self::count`].
    pub fn finish(&self, scores: &[i32]) -> Book {
        assert_eq!(scores.len(), self.count(), "each position of the plan needs one score");
        let mut known =
            self.leaves.iter().copied().zip(scores.iter().copied().map(Score)).collect();
        minimax(&Position::new(self.game), &mut known);
        Book::new(self.game, self.plies, known.into_iter().collect())
    }

    fn visit(&mut self, position: &Position, seen: &mut HashSet<Key>) -> Result<(), BookError> {
        let key = key_of(position);
        if position.is_over() || !seen.insert(key) {
            Ok(())
        } else if seen.len() > MOST_POSITIONS {
            Err(BookError::TooLarge)
        } else if position.stone_count() == self.plies {
            self.leaves.push(key);
            Ok(())
        } else {
            children(position).try_for_each(|child| self.visit(&child, seen))
        }
    }
}

impl fmt::Debug for BookPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BookPlan({}, {} plies)", self.game, self.plies)
    }
}

/// Scores a position and all between it and the `known` ones.
fn minimax(position: &Position, known: &mut HashMap<Key, Score>) -> Score {
    if position.winner().is_some() {
        return Score::loss_in(0, position.empty_count());
    }
    let key = key_of(position);
    if let Some(&score) = known.get(&key) {
        return score;
    }
    let best = children(position).map(|child| -minimax(&child, known)).max();
    known.extend(best.map(|best| (key, best)));
    best.unwrap_or(Score::DRAW)
}

fn children(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().map(|cell| position.play(cell).expect("the move is legal"))
}

fn key_of(position: &Position) -> Key {
    Key::of(position).expect("the sides have taken turns")
}
