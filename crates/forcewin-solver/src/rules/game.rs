//! The size of the board and the rule that decides a game.

use std::fmt;

use super::{Cell, Direction, Facts, Move, Placement, WinRule};

/// The name of [`Move::Pass`].
const PASS: &str = "pass";

/// A k-in-a-row game: the board's size, the length of a winning run, and a rule.
///
/// ```
/// use forcewin::Game;
///
/// let game = Game::new(7, 6, 4)?.with_gravity();
/// assert_eq!(game, Game::CONNECT4);
/// assert_eq!(game.to_string(), "7,6,4,gravity");
/// # Ok::<(), forcewin::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    columns: u8,
    rows: u8,
    k: u8,
    placement: Placement,
    rule: WinRule,
}

/// Why three numbers and a rule are no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The number of columns is out of range.
    #[error("a board has 1 to {max} columns, not {0}", max = Game::MAX_SIDE)]
    Columns(usize),
    /// The number of rows is out of range.
    #[error("a board has 1 to {max} rows, not {0}", max = Game::MAX_SIDE)]
    Rows(usize),
    /// The board has too many cells.
    #[error("a board has at most {max} cells, not {0}", max = Game::MAX_CELLS)]
    Cells(usize),
    /// The length of a winning run is out of range.
    #[error("a winning run is 2 to {max} stones long, not {0}", max = Game::MAX_SIDE)]
    K(usize),
    /// Renju was asked for with another K than 5, or with gravity.
    #[error("Renju has a K of 5, and neither `gravity` nor `exact`")]
    Renju,
}

impl Game {
    /// Three in a row on 3x3.
    pub const TICTACTOE: Self = Self::open(3, 3, 3);
    /// Four in a row on 4x4, the game of the contest problem "Find the Winning Move".
    pub const POJ1568: Self = Self::open(4, 4, 4);
    /// Four in a row on 7 columns and 6 rows, with gravity.
    pub const CONNECT4: Self = Self::open(7, 6, 4).with_gravity();
    /// Five or more in a row on 15x15.
    pub const GOMOKU: Self = Self::open(15, 15, 5);
    /// Exactly five in a row on 15x15.
    pub const GOMOKU_STANDARD: Self = Self::GOMOKU.with_exact();
    /// Renju on 15x15.
    pub const RENJU: Self = Self { rule: WinRule::Renju, ..Self::GOMOKU };

    /// The most columns or rows.
    pub const MAX_SIDE: usize = 26;
    /// The most cells.
    pub const MAX_CELLS: usize = 400;

    const fn open(columns: u8, rows: u8, k: u8) -> Self {
        Self { columns, rows, k, placement: Placement::AnyEmptyCell, rule: WinRule::Freestyle }
    }

    /// The game of `k` or more in a row, in which a stone may go on any empty cell.
    ///
    /// # Errors
    ///
    /// Sides are 1 to 26, a board has at most 400 cells, and `k` is 2 to 26.
    pub fn new(columns: usize, rows: usize, k: usize) -> Result<Self, GameError> {
        if !(1..=Self::MAX_SIDE).contains(&columns) {
            Err(GameError::Columns(columns))
        } else if !(1..=Self::MAX_SIDE).contains(&rows) {
            Err(GameError::Rows(rows))
        } else if columns * rows > Self::MAX_CELLS {
            Err(GameError::Cells(columns * rows))
        } else if !(2..=Self::MAX_SIDE).contains(&k) {
            Err(GameError::K(k))
        } else {
            Ok(Self::open(columns as u8, rows as u8, k as u8))
        }
    }

    /// Renju on any board: x is Black, who wins with exactly five and may play no
    /// [foul](crate::Foul), and o wins with five or more. Either may [pass](Move::Pass).
    ///
    /// # Errors
    ///
    /// As for [`Self::new`].
    pub fn renju(columns: usize, rows: usize) -> Result<Self, GameError> {
        Self::new(columns, rows, 5)?.with_rule(WinRule::Renju)
    }

    /// The same game under another rule.
    ///
    /// # Errors
    ///
    /// [`GameError::Renju`].
    pub fn with_rule(self, rule: WinRule) -> Result<Self, GameError> {
        let fits = rule != WinRule::Renju || (self.k == 5 && !self.has_gravity());
        if fits { Ok(Self { rule, ..self }) } else { Err(GameError::Renju) }
    }

    /// The same game, but stones fall to the lowest free cell of their column.
    ///
    /// # Panics
    ///
    /// If the game is Renju.
    #[must_use]
    pub const fn with_gravity(self) -> Self {
        assert!(!self.is_renju(), "Renju has no gravity");
        Self { placement: Placement::LowestInColumn, ..self }
    }

    /// The same game, but a run longer than K does not win.
    ///
    /// # Panics
    ///
    /// If the game is Renju. [`Self::with_rule`] replaces its rule.
    #[must_use]
    pub const fn with_exact(self) -> Self {
        assert!(!self.is_renju(), "Renju has a rule of its own");
        Self { rule: WinRule::Exact, ..self }
    }

    /// The board's width.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The board's height.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The length of a winning run.
    pub const fn k(self) -> usize {
        self.k as usize
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.columns() * self.rows()
    }

    /// Which runs win.
    pub const fn rule(self) -> WinRule {
        self.rule
    }

    pub(super) const fn placement(self) -> Placement {
        self.placement
    }

    /// Whether stones fall to the lowest free cell of their column.
    pub const fn has_gravity(self) -> bool {
        matches!(self.placement, Placement::LowestInColumn)
    }

    /// Whether a run longer than K fails to win, for both sides.
    pub const fn is_exact(self) -> bool {
        matches!(self.rule, WinRule::Exact)
    }

    /// Whether the game has Renju's fouls and passes.
    pub const fn is_renju(self) -> bool {
        matches!(self.rule, WinRule::Renju)
    }

    /// The most moves with which a win can still come, with so many cells `empty`. Where the loser
    /// may pass, he may do so each time.
    #[inline]
    pub(crate) const fn most_plies(self, empty: usize) -> usize {
        if Facts::of(self).may_pass { 2 * empty } else { empty }
    }

    /// Every cell, in board order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// What players call a move: `d4` or `pass`, or with gravity the column's number from 1.
    ///
    /// # Panics
    ///
    /// If the cell is off the board.
    pub fn move_name(self, mv: impl Into<Move>) -> String {
        match mv.into() {
            Move::Stone(cell) if !self.contains(cell) => {
                panic!("{cell:?} is off the board of {self}")
            }
            Move::Stone(cell) if self.has_gravity() => (cell.column + 1).to_string(),
            mv => self.coordinates(mv),
        }
    }

    /// A move as proofs write it, with gravity too: the column's letter and then the row's number
    /// from 1 at the bottom, or `pass`.
    pub fn coordinates(self, mv: impl Into<Move>) -> String {
        let Move::Stone(Cell { row, column }) = mv.into() else { return PASS.into() };
        format!("{}{}", char::from(b'a' + column as u8), self.rows() - row)
    }

    /// The move that has these [coordinates](Self::coordinates), unless they are off the board.
    pub fn move_at(self, coordinates: &str) -> Option<Move> {
        let [letter @ b'a'..=b'z', b'1'..=b'9', ..] = *coordinates.as_bytes() else {
            return (coordinates == PASS).then_some(Move::Pass);
        };
        let row = self.rows().checked_sub(coordinates[1..].parse().ok()?)?;
        let cell = Cell::new(row, usize::from(letter - b'a'));
        self.contains(cell).then_some(Move::Stone(cell))
    }

    /// Whether the cell is on the board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows() && cell.column < self.columns()
    }

    /// A move's number: that of its cell in board order, or [`Self::area`] for a pass.
    #[inline]
    pub fn index(self, mv: impl Into<Move>) -> usize {
        mv.into().cell().map_or(self.area(), |cell| cell.row * self.columns() + cell.column)
    }

    /// The move with this [number](Self::index).
    #[inline]
    pub const fn nth_move(self, index: usize) -> Move {
        if index == self.area() { Move::Pass } else { Move::Stone(self.cell(index)) }
    }

    /// The cell with this number in board order.
    #[inline]
    pub const fn cell(self, index: usize) -> Cell {
        let (index, columns) = (index as u16, self.columns as u16);
        Cell::new((index / columns) as usize, (index % columns) as usize)
    }

    /// How far a cell lies from the middle row and from the middle column, in half cells.
    pub const fn off_centre(self, Cell { row, column }: Cell) -> (usize, usize) {
        ((2 * row + 1).abs_diff(self.rows()), (2 * column + 1).abs_diff(self.columns()))
    }

    /// A number that grows with a cell's distance from the centre: its square, in half cells.
    pub const fn distance_from_centre(self, cell: Cell) -> usize {
        let (down, across) = self.off_centre(cell);
        down * down + across * across
    }

    /// The cell that lies so many `steps` from `cell`, if it is on the board.
    pub(crate) fn step(self, cell: Cell, direction: Direction, steps: isize) -> Option<Cell> {
        let (down, right) = direction.step();
        let row = cell.row.checked_add_signed(down * steps)?;
        let column = cell.column.checked_add_signed(right * steps)?;
        Some(Cell::new(row, column)).filter(|&cell| self.contains(cell))
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gravity = if self.has_gravity() { ",gravity" } else { "" };
        let mut name = format!("{},{},{}{gravity}", self.columns, self.rows, self.k);
        if self.rule != WinRule::Freestyle {
            name += &format!(",{}", self.rule);
        }
        f.pad(&name)
    }
}
