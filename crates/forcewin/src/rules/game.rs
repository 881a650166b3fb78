//! The size of the board and the rule that decides a game.

use std::fmt;

use super::{Cell, Direction, Player, Rule};

/// The name of [`Cell::PASS`].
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
    rule: Rule,
}

/// Why three numbers are no game.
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
    pub const RENJU: Self = Self::GOMOKU.with_rule(Rule::Renju);

    pub(crate) const MAX_SIDE: usize = 26;
    pub(crate) const MAX_CELLS: usize = 400;

    const fn open(columns: u8, rows: u8, k: u8) -> Self {
        Self { columns, rows, k, rule: Rule::Freestyle }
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
    /// [foul](crate::Foul), and o wins with five or more. Either may [pass](Cell::PASS).
    ///
    /// # Errors
    ///
    /// As for [`Self::new`].
    pub fn renju(columns: usize, rows: usize) -> Result<Self, GameError> {
        Ok(Self::new(columns, rows, 5)?.with_rule(Rule::Renju))
    }

    /// The same game, but stones fall to the lowest free cell of their column. It is no longer Renju.
    #[must_use]
    pub const fn with_gravity(self) -> Self {
        let rule = match self.rule {
            Rule::Freestyle | Rule::Gravity | Rule::Renju => Rule::Gravity,
            Rule::Exact | Rule::GravityExact => Rule::GravityExact,
        };
        Self { rule, ..self }
    }

    /// The same game, but a run longer than K does not win. It is no longer Renju.
    #[must_use]
    pub const fn with_exact(self) -> Self {
        let rule = match self.rule {
            Rule::Freestyle | Rule::Exact | Rule::Renju => Rule::Exact,
            Rule::Gravity | Rule::GravityExact => Rule::GravityExact,
        };
        Self { rule, ..self }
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

    /// Whether stones fall to the lowest free cell of their column.
    #[inline]
    pub const fn has_gravity(self) -> bool {
        match self.rule {
            Rule::Gravity | Rule::GravityExact => true,
            Rule::Freestyle | Rule::Exact | Rule::Renju => false,
        }
    }

    /// Whether a run longer than K fails to win, for both sides.
    #[inline]
    pub const fn is_exact(self) -> bool {
        match self.rule {
            Rule::Exact | Rule::GravityExact => true,
            Rule::Freestyle | Rule::Gravity | Rule::Renju => false,
        }
    }

    /// Whether the game has Renju's fouls and passes.
    #[inline]
    pub const fn is_renju(self) -> bool {
        matches!(self.rule, Rule::Renju)
    }

    /// Whether a run longer than K fails to win for this side.
    #[inline]
    pub(crate) const fn is_exact_for(self, side: Player) -> bool {
        !self.rule.facts_for(side).any_full_line_wins
    }

    /// The most moves with which a win can still come, with so many cells `empty`. In Renju the
    /// loser may pass each time.
    #[inline]
    pub(crate) const fn most_plies(self, empty: usize) -> usize {
        if self.is_renju() { 2 * empty } else { empty }
    }

    /// Every cell, in board order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// What players call the move on `cell`: `d4` or `pass`, or with gravity the column's number
    /// from 1.
    ///
    /// # Panics
    ///
    /// If the cell is off the board.
    pub fn move_name(self, cell: Cell) -> String {
        let is_pass = cell == Cell::PASS && self.is_renju();
        assert!(self.contains(cell) || is_pass, "{cell:?} is off the board of {self}");
        if self.has_gravity() { (cell.column + 1).to_string() } else { self.cell_name(cell) }
    }

    /// The column's letter, then the row's number from 1 at the bottom.
    #[doc(hidden)]
    pub fn cell_name(self, cell: Cell) -> String {
        if cell == Cell::PASS {
            return PASS.into();
        }
        format!("{}{}", char::from(b'a' + cell.column as u8), self.rows() - cell.row)
    }

    /// The cell that has this [name](Self::cell_name), if the board has one.
    #[doc(hidden)]
    pub fn cell_named(self, name: &str) -> Option<Cell> {
        let [letter @ b'a'..=b'z', b'1'..=b'9', ..] = *name.as_bytes() else { return None };
        let row = self.rows().checked_sub(name[1..].parse().ok()?)?;
        Some(Cell::new(row, usize::from(letter - b'a'))).filter(|&cell| self.contains(cell))
    }

    /// Like [`Self::cell_named`], and a pass too.
    #[doc(hidden)]
    pub fn cell_or_pass_named(self, name: &str) -> Option<Cell> {
        if name == PASS { Some(Cell::PASS) } else { self.cell_named(name) }
    }

    #[doc(hidden)]
    pub const fn rule(self) -> Rule {
        self.rule
    }

    /// The same board and length of run under another rule.
    pub(crate) const fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    #[doc(hidden)]
    pub const fn area(self) -> usize {
        self.columns() * self.rows()
    }

    #[doc(hidden)]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows() && cell.column < self.columns()
    }

    /// The cell's number in board order.
    #[doc(hidden)]
    pub const fn index(self, cell: Cell) -> usize {
        cell.row * self.columns() + cell.column
    }

    /// The cell with this number in board order.
    #[inline]
    #[doc(hidden)]
    pub const fn cell(self, index: usize) -> Cell {
        let (index, columns) = (index as u16, self.columns as u16);
        Cell::new((index / columns) as usize, (index % columns) as usize)
    }

    /// How far a cell lies from the middle row and from the middle column, in half cells.
    #[doc(hidden)]
    pub const fn off_centre(self, Cell { row, column }: Cell) -> (usize, usize) {
        ((2 * row + 1).abs_diff(self.rows()), (2 * column + 1).abs_diff(self.columns()))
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
        let rule = match self.rule {
            Rule::Freestyle => "",
            Rule::Exact => ",exact",
            Rule::Gravity => ",gravity",
            Rule::GravityExact => ",gravity,exact",
            Rule::Renju => ",renju",
        };
        f.pad(&format!("{},{},{}{rule}", self.columns, self.rows, self.k))
    }
}
