//! The names that a diagram's own labels give its cells, where they are not forcewin's.

use forcewin_solver::{Cell, Game};

/// How the labels along one side of a diagram count, from the top or from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    /// From this number upwards.
    Rising(usize),
    /// Down to this number.
    Falling(usize),
    /// From `a` on.
    Letters,
    /// Down to `a`.
    FallingLetters,
}

impl Count {
    /// The label of the place with this `index`, of so many.
    pub fn label(self, index: usize, length: usize) -> String {
        let letter = |index: usize| ('a'..='z').nth(index).unwrap_or('?').to_string();
        match self {
            Self::Rising(first) => (first + index).to_string(),
            Self::Falling(last) => (last + length - 1 - index).to_string(),
            Self::Letters => letter(index),
            Self::FallingLetters => letter(length - 1 - index),
        }
    }

    fn is_letters(self) -> bool {
        matches!(self, Self::Letters | Self::FallingLetters)
    }
}

/// The coordinates of a diagram that names its cells in another way than forcewin's answers do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Naming {
    game: Game,
    rows: Count,
    columns: Count,
}

impl Naming {
    /// That of a diagram with these labels, unless a reader would take its moves as forcewin does.
    pub(super) fn of(game: Game, rows: Option<Count>, columns: Option<Count>) -> Option<Self> {
        let usual = if game.has_gravity() { Count::Rising(1) } else { Count::Letters };
        let rows = rows.filter(|_| game.rows() > 1 && !game.has_gravity());
        // Letters for both rows and columns would name nothing.
        let beside_rows =
            if rows.is_some_and(Count::is_letters) { Count::Rising(1) } else { usual };
        let (rows, columns) = (rows.unwrap_or(Count::Falling(1)), columns.unwrap_or(beside_rows));
        let is_usual = match game.has_gravity() {
            true => columns != Count::Rising(0),
            false => rows == Count::Falling(1) && columns != Count::Rising(0),
        };
        (!is_usual).then_some(Self { game, rows, columns })
    }

    /// What the diagram calls a cell, or with gravity its column.
    pub fn name(self, cell: Cell) -> String {
        let row = self.rows.label(cell.row, self.game.rows());
        let column = self.columns.label(cell.column, self.game.columns());
        match (self.rows.is_letters(), self.columns.is_letters()) {
            _ if self.game.has_gravity() => column,
            (false, true) => format!("{column}{row}"),
            (true, false) => format!("{row}{column}"),
            _ => format!("row {row}, column {column}"),
        }
    }

    /// The game of the diagram.
    pub fn game(self) -> Game {
        self.game
    }
}
