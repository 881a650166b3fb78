//! A small learned model of five in a row. It only steers: no result depends on it.
//!
//! It is a graph network over the empty cells near the stones, which are joined by the live lines
//! that they share. So it knows no board size, and mirror images are alike to it. All in integers:
//!
//! 1. A cell's *features* start as the sum of a row of weights for each of its eight [views](views):
//!    what either side sees along each line through it.
//! 2. In each of a few *rounds*, every live line with a stone tells each of its gaps about the
//!    others. A dense layer then works that into the gap's features, along with the sum and the
//!    maximum of all cells' features. So each round sees one threat further.
//! 3. More dense layers turn the last sum and maximum into the mover's chance, the work that a proof
//!    of his win would take, and a *query* for each [`Aim`]. A move's score is the product of the
//!    query with its cell's features.
//!
//! Looking up line patterns is the idea of Jin, Duan and Hang (2025), and predicting the cost of a
//! proof that of Wu, Shih, Wei, Tsai, Hsu and Wu (2022). `crates/forcewin-train` makes the weights.

mod graph;
pub mod layout;
mod network;
mod row;
mod views;

pub use graph::Graph;
pub(crate) use network::{Activations, Forecast};
use row::Row;

use crate::rules::{Facts, Game, Player};
use crate::system::{BuiltIn, own_file};

/// What a move is wanted for.
#[derive(Clone, Copy)]
pub enum Aim {
    /// The best chance in a game.
    Play,
    /// The cheapest proof of a win.
    Prove,
}

/// The weights for one rule and, in Renju, one side to move.
pub struct Model(Box<[Row; layout::ROWS]>);

impl Model {
    /// The files of weights. All are trained together, and differ only where their rules do.
    pub const NAMES: [&str; 4] = ["freestyle", "exact", "renju-x", "renju-o"];

    /// The built-in weights for this side's turns, if the model knows the game.
    pub fn of(game: Game, mover: Player) -> Option<&'static Self> {
        static MODELS: [BuiltIn<Model>; 4] = [
            BuiltIn::new(own_file!("src/model/weights/freestyle.bin"), Model::from_bytes),
            BuiltIn::new(own_file!("src/model/weights/exact.bin"), Model::from_bytes),
            BuiltIn::new(own_file!("src/model/weights/renju-x.bin"), Model::from_bytes),
            BuiltIn::new(own_file!("src/model/weights/renju-o.bin"), Model::from_bytes),
        ];
        MODELS[Self::number(game, mover)?].get()
    }

    /// Which of [`Self::NAMES`] serves this side's turns, if the model knows the game. On a board of
    /// one word, the search is faster without.
    pub fn number(game: Game, mover: Player) -> Option<usize> {
        let facts = Facts::of(game);
        let number = match facts.has_fouls {
            true => 2 + mover as usize,
            false => usize::from(!facts.any_full_line_wins),
        };
        (game.k() == 5 && facts.opens_no_cell && game.area() > 64).then_some(number)
    }

    /// Reads the rows, as little-endian numbers of 16 bits. Any numbers are safe to search with.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (rows, []) = bytes.as_chunks() else { return None };
        let mut rows: Box<[Row; layout::ROWS]> =
            rows.iter().map(Row::from_bytes).collect::<Box<[Row]>>().try_into().ok()?;
        rows[layout::MATRICES..].as_chunks_mut().0.iter_mut().for_each(Row::interleave);
        Some(Self(rows))
    }
}

#[cfg(test)]
mod tests;
