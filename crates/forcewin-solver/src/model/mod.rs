//! A small learned model of five in a row, which judges the attacker's turn. It only steers.
//!
//! Each side sees the line through a cell as a [view](views), and the weights have three rows for
//! each view. The model takes four steps, all in integers:
//!
//! 1. The *sight* of an empty cell is the sum of the first rows of its eight views.
//! 2. Its *features* are the sum of the second rows, and for each line the sights of its neighbours
//!    there, gated by the third rows. So a quiet move is known by what it prepares.
//! 3. The sum and the maximum of all cells' features pass through one dense layer, which gives the
//!    logarithm of the work that a proof will take.
//! 4. That layer also gives a query. Its product with a cell's features is the move's score.
//!
//! Line patterns that are looked up and kept current move by move are the idea of Jin, Duan and Hang
//! (2025), and predicting the cost of a proof that of Wu, Shih, Wei, Tsai, Hsu and Wu (2022).
//! `crates/forcewin-train` makes the weights. In Renju each colour has its own.
//!
//! The *player's* weights have the same layout, and serve the best try under every rule. They score
//! the moves of either side, and in place of the work they give the mover's [`chance`] in a game.

mod accumulator;
mod views;

pub(crate) use accumulator::Accumulator;
pub use views::{Field, VIEWS};

use crate::bits::BitSet;
use crate::rules::{CellSet, Facts, Game, Player, Position, WinRule};
use crate::system::{BuiltIn, own_file};

/// The numbers in a row of weights, and in each layer.
pub const WIDTH: usize = 32;

/// Where each kind of row is, and what stands for 1 in it.
pub mod layout {
    use super::{VIEWS, WIDTH};

    /// The rows of a view, one after the other.
    pub const SIGHT: usize = 0;
    /// See [`SIGHT`].
    pub const BASE: usize = 1;
    /// See [`SIGHT`].
    pub const GATE: usize = 2;
    /// The dense layer, with a row for the sums and one for the maxima for each of its outputs.
    pub const DENSE: usize = 3 * 2 * VIEWS;
    /// Its bias in freestyle, with `exact`, and for x and o in Renju.
    pub const RULES: usize = DENSE + 2 * WIDTH;
    /// From the dense layer to the logarithm of the work.
    pub const WORK: usize = RULES + 4;
    /// From the dense layer to each number of the query, and then the query's bias.
    pub const QUERY: usize = WORK + 1;
    /// All rows.
    pub const ROWS: usize = QUERY + WIDTH + 1;

    /// The most that a sight can be.
    pub const MOST_SIGHT: i16 = 8;
    /// The most that a feature, a pooled feature or an output of the dense layer can be.
    pub const MOST_FEATURE: i16 = 32;
    /// The sum of the features is divided by this.
    pub const POOL: i16 = 16;
    /// The logarithm of the work if the dense layer says nothing.
    pub const USUAL_WORK: f32 = 5.0;
    /// The player's weights give this for an even game, and so much more where the odds are 1 to e.
    pub const EVEN: [f32; 2] = [10.5, 3.5];
    /// How far along a line a cell heeds its neighbours' sights.
    pub const REACH: usize = 3;

    /// The binary digits after the point in a row.
    pub const fn point(row: usize) -> u32 {
        match row {
            DENSE.. => 10,
            _ => [9, 7, 14][row % 3],
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

/// The logarithm of the work that the model foresees for a win by the side to move, and for one by
/// the other side if he passed.
pub fn outlook(position: &Position) -> Option<[f32; 2]> {
    let (game, mover) = (position.game(), position.turn());
    let [ours, theirs] = [mover, mover.opponent()].map(|player| *position.stones_of(player));
    let empty = CellSet::of(0..game.area()) - ours - theirs;
    let evaluate = |attacker, stones| {
        Some(Accumulator::new(game, attacker)?.evaluate(Model::of(game, attacker)?, stones, empty))
    };
    Some([evaluate(mover, [ours, theirs])?, evaluate(mover.opponent(), [theirs, ours])?])
}

/// The mover's chance, from what the player's weights give. Its scale is that of the work, so the
/// attacker's weights are a fair start for them.
pub(crate) fn chance(work: f32) -> f32 {
    let [even, scale] = layout::EVEN;
    1.0 / (1.0 + ((work - even) / scale).exp())
}

/// The weights.
pub struct Model(Box<[Row; layout::ROWS]>);

impl Model {
    /// The built-in weights for this attacker, if the model knows the game.
    pub fn of(game: Game, attacker: Player) -> Option<&'static Self> {
        static MODELS: [BuiltIn<Model>; 3] = [
            BuiltIn::new(own_file!("src/model/weights/gomoku.bin"), Model::from_bytes),
            BuiltIn::new(own_file!("src/model/weights/renju-x.bin"), Model::from_bytes),
            BuiltIn::new(own_file!("src/model/weights/renju-o.bin"), Model::from_bytes),
        ];
        Self::rule_row(game, attacker)?;
        MODELS[if Facts::of(game).has_fouls { 1 + attacker as usize } else { 0 }].get()
    }

    /// The built-in weights of the player, if the model knows the game.
    pub fn player(game: Game) -> Option<&'static Self> {
        static MODEL: BuiltIn<Model> =
            BuiltIn::new(own_file!("src/model/weights/player.bin"), Model::from_bytes);
        Self::rule_row(game, Player::X).and_then(|_| MODEL.get())
    }

    /// Reads the rows, as little-endian numbers of 16 bits. Any numbers are safe to search with.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let row = |bytes: &[u8; 2 * WIDTH]| {
            Row(std::array::from_fn(|at| i16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]])))
        };
        let (rows, []) = bytes.as_chunks() else { return None };
        rows.iter().map(row).collect::<Box<[Row]>>().try_into().ok().map(Self)
    }

    /// The row of [`layout::RULES`] for a game, if the model knows it. On a board of one word, the
    /// search is faster without.
    pub fn rule_row(game: Game, mover: Player) -> Option<usize> {
        let rule = match game.rule() {
            WinRule::Freestyle => 0,
            WinRule::Exact => 1,
            WinRule::Renju => 2 + mover as usize,
        };
        (game.k() == 5 && Facts::of(game).opens_no_cell && game.area() > 64)
            .then_some(layout::RULES + rule)
    }
}

#[cfg(test)]
mod tests;
