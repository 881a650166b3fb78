//! Turning and mirroring a board.

use crate::bits::BitSet;
use crate::rules::{Cell, Game};

/// A map of the board onto itself that takes lines to lines, and so keeps every position's value.
pub(crate) struct Symmetry {
    images: Vec<u16>,
}

impl Symmetry {
    /// All but the identity. With gravity, down has to stay down.
    pub fn all(game: Game) -> Vec<Self> {
        let count = match (game.has_gravity(), game.columns() == game.rows()) {
            (true, _) => 2,
            (false, false) => 4,
            (false, true) => 8,
        };
        (1..count).map(|code| Self::new(game, code)).collect()
    }

    /// Bit 0 of `code` mirrors the columns, bit 1 the rows, and bit 2 then swaps rows and columns.
    fn new(game: Game, code: u8) -> Self {
        let image = |Cell { row, column }| {
            let column = if code & 1 == 0 { column } else { game.columns() - 1 - column };
            let row = if code & 2 == 0 { row } else { game.rows() - 1 - row };
            if code & 4 == 0 { Cell::new(row, column) } else { Cell::new(column, row) }
        };
        Self { images: game.cells().map(|cell| game.index(image(cell)) as u16).collect() }
    }

    #[inline(always)]
    pub fn apply<Cells: BitSet>(&self, cells: Cells) -> Cells {
        let mut image = Cells::EMPTY;
        for cell in cells.iter() {
            image.insert(self.images[cell].into());
        }
        image
    }
}
