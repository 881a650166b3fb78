//! A game: the size of its board, and its rule.

use crate::rule::Rule;

/// Cells are numbered row by row, from `a1` at the bottom left.
#[derive(Clone, Copy)]
pub struct Game {
    pub columns: usize,
    pub rows: usize,
    pub k: usize,
    pub rule: Rule,
}

impl Game {
    pub fn cells(self) -> usize {
        self.columns * self.rows
    }

    /// The cell at this column and row, counted from 0, if it is on the board.
    #[inline]
    pub fn cell(self, column: usize, row: usize) -> Option<usize> {
        (column < self.columns && row < self.rows).then(|| row * self.columns + column)
    }

    pub fn name(self, cell: usize) -> String {
        format!("{}{}", char::from(b'a' + (cell % self.columns) as u8), cell / self.columns + 1)
    }
}
