//! Opening books: the exact scores of the first positions of a game with gravity, and the
//! winner's moves in Gomoku.

mod built_in;
mod entries;
mod error;
mod file;
mod harvest;
mod key;
mod plan;
mod wins;

use std::fmt;
use std::sync::Arc;

pub(crate) use built_in::{built_in, built_in_wins};
use entries::Entries;
pub use error::BookError;
pub use harvest::Harvest;
use key::Key;
pub use plan::BookPlan;
pub(crate) use wins::Known;

use crate::rules::{Game, Position};
use crate::search::Score;

/// The most positions in a book. Connect Four has fewer within 11 plies, and more within 12.
const MOST_POSITIONS: usize = 4_000_000;

/// The exact score of every position that the first moves of a game with gravity can reach.
///
/// A [`BookPlan`] makes one, and [`Solver::book`](crate::Solver::book) uses it. Clones are cheap.
///
/// ```
/// use forcewin::{Book, BookPlan, Position, Question, Solver};
///
/// // This game ends before its fifth stone, so the plan leaves nothing to solve.
/// let mut file = Vec::new();
/// BookPlan::new("2,2,2,gravity".parse()?, 4)?.finish(&[]).write(&mut file)?;
///
/// let book = Book::read(&file[..])?;
/// let position = Position::new(book.game());
/// let answer = Solver::new().book(book).solve(&position, &Question::new());
/// assert_eq!((answer.book, answer.plies, answer.nodes), (true, Some(3), 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Book {
    game: Game,
    plies: usize,
    entries: Arc<Entries>,
}

impl Book {
    /// The game that it is for.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The number of stones in its deepest positions.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        self.entries.size()
    }

    /// The score of a position that is not over, if the book has it.
    pub(crate) fn score(&self, position: &Position) -> Option<Score> {
        if position.game() != self.game || position.stone_count() > self.plies {
            return None;
        }
        self.entries.find(Key::of(position)?).map(|score| Score(score.into()))
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({}, {} plies)", self.game, self.plies)
    }
}
