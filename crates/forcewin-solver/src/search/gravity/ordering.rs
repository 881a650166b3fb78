//! The order of moves: a small network, and the replies that have worked. No result depends on it.
//!
//! The rows of a node's [features](super::features) and of a move's are added up, and cut off at zero.
//! The first half of the sum counts for the move, and the second half against it.

use wide::i16x8;

use super::features::ROWS;
use crate::board::Word;

/// The numbers in a row.
pub const WIDTH: usize = 16;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Row([i16x8; 2]);

/// A row for each value of each feature. With a power of two of them, an index needs no check.
pub struct Weights([Row; ROWS.next_power_of_two()]);

/// `docs/training.md` tells how they are made.
pub static BUILT_IN: Weights =
    Weights::from_bytes(include_bytes!("gravity.bin")).expect("the file has this layout");

impl Weights {
    /// The weights that a file holds, a signed byte for each.
    pub const fn from_bytes(bytes: &[u8]) -> Option<Self> {
        if bytes.len() != ROWS * WIDTH {
            return None;
        }
        let (mut rows, mut at) = ([Row::ZERO; _], 0);
        let mut half = [0; 8];
        while at < bytes.len() {
            half[at % 8] = bytes[at] as i8 as i16;
            rows[at / WIDTH].0[at / 8 % 2] = i16x8::from_array(half);
            at += 1;
        }
        Some(Self(rows))
    }

    /// The `sum` with one more row.
    #[inline(always)]
    pub(super) fn add(&self, sum: Row, row: u64) -> Row {
        let row = &self.0[row as usize % self.0.len()];
        Row([sum.0[0] + row.0[0], sum.0[1] + row.0[1]])
    }
}

impl Row {
    pub const ZERO: Self = Self([i16x8::ZERO; 2]);

    /// Nine rows of bytes are too few for this to overflow.
    #[inline(always)]
    pub fn priority(self) -> i32 {
        let Self([good, bad]) = self;
        (good.max(i16x8::ZERO) - bad.max(i16x8::ZERO)).reduce_add().into()
    }
}

/// How well of late each move has done as the reply to each move, on one thread.
pub(super) struct Replies(Box<[[Records; 64]; 2]>);

/// The records of all replies to one move. On a board of two words, two cells share a record.
#[derive(Clone, Copy)]
pub(super) struct Records([i8; 64]);

impl Replies {
    pub fn new() -> Self {
        Self(Box::new([[Records([0; _]); _]; _]))
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(Records([0; _]));
    }

    /// The records of the side that is to move with so many `empty` cells.
    #[inline(always)]
    pub fn to(&mut self, last: impl Word, empty: i32) -> &mut Records {
        &mut self.0[empty as usize % 2][last.place() as usize % 64]
    }
}

impl Records {
    #[inline(always)]
    pub fn priority(&self, reply: impl Word) -> i32 {
        i32::from(self.0[reply.place() as usize % 64])
    }

    /// Moves a record an eighth of the way to the best or the worst.
    #[inline(always)]
    pub fn note(&mut self, reply: impl Word, has_worked: bool) {
        let record = &mut self.0[reply.place() as usize % 64];
        *record = *record - (*record >> 3) + if has_worked { 8 } else { -8 };
    }
}
