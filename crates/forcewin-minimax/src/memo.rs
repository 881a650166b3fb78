//! A map from whole positions to what is known of them.

use std::collections::HashMap;

use crate::Rules;

pub(crate) enum Memo<T> {
    /// For each position of a small game, 0 or a place in `distinct` counted from 1. A byte a
    /// position keeps all of 4x4 within 86 MB, and zeroed pages cost nothing until they are used.
    Flat { slots: Vec<u8>, distinct: Vec<T> },
    /// A map for x to move and one for o.
    Hashed([HashMap<Vec<u8>, T>; 2]),
}

impl<T: Copy + PartialEq> Memo<T> {
    pub(crate) fn new(rules: Rules) -> Self {
        match rules.columns * rules.rows {
            cells @ ..=16 => {
                Self::Flat { slots: vec![0; 2 * 3_usize.pow(cells as u32)], distinct: Vec::new() }
            }
            _ => Self::hashed(),
        }
    }

    pub(crate) fn hashed() -> Self {
        Self::Hashed(Default::default())
    }

    pub(crate) fn get(&self, board: &[u8], turn: u8) -> Option<T> {
        match self {
            Self::Flat { slots, distinct } => {
                usize::from(slots[number(board, turn)]).checked_sub(1).map(|place| distinct[place])
            }
            Self::Hashed(maps) => maps[usize::from(turn == b'o')].get(board).copied(),
        }
    }

    pub(crate) fn insert(&mut self, board: &[u8], turn: u8, value: T) {
        match self {
            Self::Flat { slots, distinct } => {
                let place = distinct.iter().position(|&seen| seen == value).unwrap_or_else(|| {
                    distinct.push(value);
                    distinct.len() - 1
                });
                slots[number(board, turn)] =
                    u8::try_from(place + 1).expect("a small game has few distinct values");
            }
            Self::Hashed(maps) => {
                maps[usize::from(turn == b'o')].insert(board.to_vec(), value);
            }
        }
    }
}

/// The side to move and the cells, read as a number in base 3.
fn number(board: &[u8], turn: u8) -> usize {
    board.iter().fold(usize::from(turn == b'o'), |number, &stone| {
        3 * number + usize::from(stone == b'x') + 2 * usize::from(stone == b'o')
    })
}
