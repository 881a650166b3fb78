//! A place on the board, and a move.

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
    /// The cell in this row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

/// What a side does in its turn. Moves sort in board order, and a pass comes last.
///
/// Whatever takes a move takes a [`Cell`] too.
///
/// ```
/// use forcewin::{Cell, Game, Move, Position};
///
/// let position = Position::new(Game::RENJU).play(Cell::new(7, 7))?.play(Move::Pass)?;
/// assert_eq!(position.move_named("h9")?.cell(), Some(Cell::new(6, 7)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A stone on this cell.
    Stone(Cell),
    /// No stone. Only Renju has this move.
    Pass,
}

impl Move {
    /// Where the stone goes, unless the move is a pass.
    #[inline]
    pub const fn cell(self) -> Option<Cell> {
        match self {
            Self::Stone(cell) => Some(cell),
            Self::Pass => None,
        }
    }
}

impl From<Cell> for Move {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::Stone(cell)
    }
}

impl From<Cell> for Option<Move> {
    fn from(cell: Cell) -> Self {
        Some(Move::Stone(cell))
    }
}

impl PartialEq<Cell> for Move {
    #[inline]
    fn eq(&self, cell: &Cell) -> bool {
        self.cell() == Some(*cell)
    }
}
