//! Reading a cleanly written board of a judge file, eight bytes at a time.
//!
//! A clean board differs from the empty one only in its cells, and one bit tells each stone:
//!
//! ```text
//! .  0010 1110
//! x  0111 1000   bit 4
//! o  0110 1111   bit 0
//! ```
//!
//! So the stones are taken from those bits, the text is rebuilt from the stones, and the board is
//! clean if that gives the same text.

use forcewin_solver::Game;
use forcewin_solver::internal::{BitSet, Bits};

const X_BIT: u32 = 4;
const DOT_TO_X: u64 = (b'.' ^ b'x') as u64;
const DOT_TO_O: u64 = (b'.' ^ b'o') as u64;

/// The bytes of a clean board: `?` and the rows, each with the same line break.
pub struct Layout {
    words: Vec<Word>,
    length: usize,
}

/// Eight bytes of a [`Layout`], the first in the lowest bits.
#[derive(Default)]
struct Word {
    /// The bytes of the empty board.
    empty: u64,
    /// All bits of the bytes that belong to the board, which the last word may outrun.
    used: u64,
    /// The lowest bit of each byte that is a cell.
    cells: u64,
    /// Multiplying by this moves those bits side by side into the top byte. No two of the partial
    /// products share a bit, so nothing carries.
    gather: u64,
    /// The number of the first of these cells in board order.
    first: usize,
}

impl Layout {
    pub fn new(game: Game, line_break: &str) -> Self {
        let row = ".".repeat(game.columns()) + line_break;
        let text = format!("?{line_break}{}", row.repeat(game.rows()));
        let mut cells = 0;
        let word = |bytes: &[u8]| {
            let mut word = Word { first: cells, ..Word::default() };
            for (&byte, shift) in bytes.iter().zip((0..).step_by(8)) {
                word.empty |= u64::from(byte) << shift;
                word.used |= 0xFF << shift;
                if byte == b'.' {
                    word.cells |= 1 << shift;
                    word.gather |= 1 << (56 + cells - word.first - shift);
                    cells += 1;
                }
            }
            word
        };
        let words = text.as_bytes().chunks(8).map(word).collect();
        Self { words, length: text.len() }
    }

    /// How many bytes a board takes.
    #[inline]
    pub fn length(&self) -> usize {
        self.length
    }

    /// The stones of x and of o, if `bytes` start with a clean board and fill its last word.
    #[inline(always)]
    pub fn read<const WORDS: usize>(&self, bytes: &[u8]) -> Option<[Bits<WORDS>; 2]> {
        let chunks = bytes.as_chunks::<8>().0.get(..self.words.len())?;
        let (mut stones, mut flaws) = ([Bits::EMPTY; 2], 0);
        for (word, &chunk) in self.words.iter().zip(chunks) {
            let text = u64::from_le_bytes(chunk);
            let (x, o) = (text >> X_BIT & word.cells, text & word.cells);
            let rebuilt = word.empty ^ (x * DOT_TO_X) ^ (o * DOT_TO_O);
            flaws |= (text ^ rebuilt) & word.used | x & o;
            add(&mut stones[0], word.first, x.wrapping_mul(word.gather) >> 56);
            add(&mut stones[1], word.first, o.wrapping_mul(word.gather) >> 56);
        }
        (flaws == 0).then_some(stones)
    }
}

/// Adds `first + n` to the set for each bit `n` of `bits`.
#[inline]
fn add<const WORDS: usize>(set: &mut Bits<WORDS>, first: usize, bits: u64) {
    let (index, shift) = (first / 64 % WORDS, first as u32 % 64);
    set.0[index] |= bits << shift;
    if let Some(next) = set.0.get_mut(index + 1) {
        *next |= bits.unbounded_shr(64 - shift);
    }
}
