//! A place on the board.

/// A place on the board, counted from 0 at the top left. Cells sort in board order, row by row.
///
/// ```
/// use forcewin::{Cell, Game};
///
/// assert_eq!(Game::POJ1568.move_name(Cell::new(0, 3)), "d4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, 0 at the top.
    pub row: usize,
    /// The column, 0 at the left.
    pub column: usize,
}

impl Cell {
    /// The move that places no stone, which only Renju has. It is on no board, and sorts after every cell.
    pub const PASS: Self = Self::new(usize::MAX, usize::MAX);

    /// The cell in this row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}
