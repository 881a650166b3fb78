//! Turning and mirroring sets of cells.

use crate::bits::BitSet;
use crate::rules::{Game, Symmetry};

/// A [`Symmetry`] as a table of each cell's image.
#[derive(Clone)]
pub(crate) struct Permutation {
    images: Vec<u16>,
}

impl Permutation {
    /// One for each symmetry of the game but the identity.
    pub fn all(game: Game) -> Vec<Self> {
        let table = |symmetry: Symmetry| Self {
            images: game.cells().map(|cell| game.index(symmetry.cell(game, cell)) as u16).collect(),
        };
        Symmetry::all(game).skip(1).map(table).collect()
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
