//! A number that a position shares only with its mirror image.

use crate::rules::{Cell, Game, Player, Position};

/// The bit 1, and then each column: from the bottom, 10 for an x and 11 for an o, and a closing 0.
/// Of the readings from the left and from the right, the smaller one counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(pub u128);

impl Key {
    /// The most stones that fit, on the widest board.
    pub const MOST_STONES: usize = 50;

    /// The bytes that hold the key of any position with at most so many stones.
    pub fn width(game: Game, stones: usize) -> usize {
        (1 + game.columns() + 2 * stones).div_ceil(8)
    }

    /// The key, unless the side to move is not the one whose turn it would be in a real game.
    pub fn of(position: &Position) -> Option<Self> {
        let stones = position.stone_count();
        debug_assert!(stones <= Self::MOST_STONES);
        if position.turn() != [Player::X, Player::O][stones % 2] {
            return None;
        }
        let game = position.game();
        let append = |key: u128, column| {
            let stack =
                (0..game.rows()).rev().map_while(|row| position.stone(Cell { row, column }));
            stack.fold(key, |key, stone| key << 2 | 0b10 | u128::from(stone == Player::O)) << 1
        };
        let columns = 0..game.columns();
        Some(Self(columns.clone().fold(1, append).min(columns.rev().fold(1, append))))
    }

    /// The key whose lowest bytes these are, the highest first.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(0, |key, &byte| key << 8 | u128::from(byte)))
    }

    /// The lowest bytes, the highest first.
    pub fn to_bytes<const N: usize>(self) -> [u8; N] {
        *self.0.to_be_bytes().last_chunk().expect("a key has no more bytes")
    }

    /// One of the two positions with this key, which must come from a real game.
    pub fn position(self, game: Game) -> Position {
        let mut bits = (0..self.0.ilog2()).rev().map(|place| self.0 >> place & 1 == 1);
        let mut stones = Vec::new();
        for column in 0..game.columns() {
            let mut row = game.rows();
            while bits.next() == Some(true) {
                row -= 1;
                let player = if bits.next() == Some(true) { Player::O } else { Player::X };
                stones.push((Cell { row, column }, player));
            }
        }
        Position::from_stones(game, stones, None).expect("the key is that of a real position")
    }
}
