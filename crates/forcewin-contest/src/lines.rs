//! A game's lines as a contest program has them, with cells numbered in board order.

use forcewin::Game;
use forcewin::internal::{self, Direction};

/// Where a line lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    Row(usize),
    Column(usize),
    /// From the top left to the bottom right.
    Falling,
    /// From the bottom left to the top right.
    Rising,
}

/// K cells in a row.
pub struct Line {
    pub track: Track,
    pub cells: Vec<usize>,
    /// The cells that would make the run longer.
    pub flanks: Vec<usize>,
}

/// Every line of a game.
pub struct Lines {
    pub game: Game,
    pub all: Vec<Line>,
}

impl Lines {
    pub fn new(game: Game) -> Self {
        let mut lines = Vec::from_iter(internal::Line::all(game));
        // The model's count of steps depends on this order, and so do the boards of a seed.
        let leftmost = |line: &internal::Line| line.cells().min_by_key(|cell| cell.column);
        lines.sort_by_key(|line| (leftmost(line), line.direction));
        let numbered = |line: internal::Line| {
            let start = leftmost(&line).expect("a line has cells");
            let track = match line.direction {
                Direction::Row => Track::Row(start.row),
                Direction::Column => Track::Column(start.column),
                Direction::Falling => Track::Falling,
                Direction::Rising => Track::Rising,
            };
            let flanks = line.flanks().into_iter().flatten().map(|cell| game.index(cell)).collect();
            Line { track, cells: line.cells().map(|cell| game.index(cell)).collect(), flanks }
        };
        Self { game, all: lines.into_iter().map(numbered).collect() }
    }
}
