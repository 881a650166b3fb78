//! The making of a book: its deepest positions are solved, and minimax gives the rest.

use std::collections::BTreeMap;
use std::fmt;

use super::{Book, BookError, Entries, Key, MOST_POSITIONS};
use crate::rules::{Facts, Game, Position};
use crate::search::Score;

/// Scores by their keys, each in the `SLOT` bytes that hold it. Unlike a hash table, this never
/// takes its memory twice to grow.
type Scores<const SLOT: usize> = BTreeMap<[u8; SLOT], i16>;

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
    /// The positions of the last ply, in depth-first order, each as a key of the book's width.
    leaves: Vec<u8>,
    /// The number of positions at all plies.
    positions: usize,
}

impl BookPlan {
    /// Plans the book of the positions with at most `plies` stones.
    ///
    /// # Errors
    ///
    /// [`BookError::NoGravity`] or [`BookError::TooLarge`].
    pub fn new(game: Game, plies: usize) -> Result<Self, BookError> {
        Self::within(game, plies, usize::MAX)
    }

    /// Like [`Self::new`], unless the making of the book would take more than so many bytes.
    pub fn within(game: Game, plies: usize, bytes: usize) -> Result<Self, BookError> {
        if !Facts::of(game).stones_fall {
            return Err(BookError::NoGravity);
        } else if plies > Key::MOST_STONES {
            return Err(BookError::TooLarge);
        }
        let mut plan = Self { game, plies, leaves: Vec::new(), positions: 0 };
        let (start, each) = (&Position::new(game), plan.bytes_per_position());
        let most = MOST_POSITIONS.min(bytes / each);
        let visited = match plan.slot() {
            4 => plan.visit::<4>(start, &mut Scores::new(), most),
            8 => plan.visit::<8>(start, &mut Scores::new(), most),
            _ => plan.visit::<16>(start, &mut Scores::new(), most),
        };
        match visited {
            Some(()) => Ok(plan),
            None if most == MOST_POSITIONS => Err(BookError::TooLarge),
            None => Err(BookError::Memory(MOST_POSITIONS * each)),
        }
    }

    /// The most that the making of the book takes beside the search, the caller's scores included.
    pub fn bytes(&self) -> usize {
        self.positions * self.bytes_per_position()
    }

    /// The number of positions to solve.
    pub fn count(&self) -> usize {
        self.leaves.len() / self.width()
    }

    /// One of the positions to solve.
    ///
    /// # Panics
    ///
    /// If `index` is not less than [`Self::count`].
    pub fn position(&self, index: usize) -> Position {
        Key::from_bytes(&self.leaves[index * self.width()..][..self.width()]).position(self.game)
    }

    /// Makes the book, given what [`Solver::score`](crate::Solver::score) says of each position.
    ///
    /// # Panics
    ///
    /// If the number of scores is not [`Self::count`].
    pub fn finish(&self, scores: &[i32]) -> Book {
        assert_eq!(scores.len(), self.count(), "each position of the plan needs one score");
        match self.slot() {
            4 => self.finish_in::<4>(scores),
            8 => self.finish_in::<8>(scores),
            _ => self.finish_in::<16>(scores),
        }
    }

    fn width(&self) -> usize {
        Key::width(self.game, self.plies)
    }

    fn slot(&self) -> usize {
        self.width().next_power_of_two().max(4)
    }

    /// A place in a half-empty tree, a leaf, an entry of the book, and the caller's records.
    fn bytes_per_position(&self) -> usize {
        3 * self.slot() + 2 * self.width() + 16
    }

    /// Lists the leaves below `position`, unless that makes more than `most` positions.
    fn visit<const SLOT: usize>(
        &mut self,
        position: &Position,
        seen: &mut Scores<SLOT>,
        most: usize,
    ) -> Option<()> {
        let key = key_of(position).to_bytes();
        if position.is_over() || seen.insert(key, 0).is_some() {
            return Some(());
        }
        self.positions += 1;
        if self.positions > most {
            None
        } else if position.stone_count() == self.plies {
            self.leaves.extend(&key[SLOT - self.width()..]);
            Some(())
        } else {
            position.children().try_for_each(|(_, child)| self.visit(&child, seen, most))
        }
    }

    fn finish_in<const SLOT: usize>(&self, scores: &[i32]) -> Book {
        let mut known = Scores::<SLOT>::new();
        for (leaf, &score) in self.leaves.chunks(self.width()).zip(scores) {
            known.insert(Key::from_bytes(leaf).to_bytes(), score as i16);
        }
        minimax(&Position::new(self.game), &mut known);
        let sorted = known.into_iter().map(|(key, score)| (Key::from_bytes(&key), score));
        Book { game: self.game, plies: self.plies, entries: Entries::new(sorted).into() }
    }
}

impl fmt::Debug for BookPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BookPlan({}, {} plies)", self.game, self.plies)
    }
}

/// Scores a position and all between it and the `known` ones.
fn minimax<const SLOT: usize>(position: &Position, known: &mut Scores<SLOT>) -> Score {
    if position.winner().is_some() {
        return Score::loss_in(0, position.empty_count());
    }
    let key = key_of(position).to_bytes();
    if let Some(&score) = known.get(&key) {
        return Score(score.into());
    }
    let best = position.children().map(|(_, child)| -minimax(&child, known)).max();
    known.extend(best.map(|best| (key, best.0 as i16)));
    best.unwrap_or(Score::DRAW)
}

fn key_of(position: &Position) -> Key {
    Key::of(position).expect("the sides have taken turns")
}
