//! The solution for very many boards: remember the result of each of the 3^16 in a byte.

use crate::cases::Board;

/// The rows, columns and diagonals as sets of cells.
const LINES: [u16; 10] =
    [0x000f, 0x00f0, 0x0f00, 0xf000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248];

const UNKNOWN: u8 = 0;
const X_WINS: u8 = 1;
const X_DOES_NOT_WIN: u8 = 2;

/// Both sides' stones, and the board read in base 3 with 1 for x and 2 for o.
#[derive(Clone, Copy, Default)]
struct Stones {
    x: u16,
    o: u16,
    index: usize,
}

const POWERS_OF_3: [usize; 16] = {
    let mut powers = [1; 16];
    let mut cell = 1;
    while cell < 16 {
        powers[cell] = 3 * powers[cell - 1];
        cell += 1;
    }
    powers
};

impl Stones {
    fn with_x(self, cell: usize) -> Self {
        Self { x: self.x | 1 << cell, index: self.index + POWERS_OF_3[cell], ..self }
    }

    fn with_o(self, cell: usize) -> Self {
        Self { o: self.o | 1 << cell, index: self.index + 2 * POWERS_OF_3[cell], ..self }
    }

    fn empty_cells(self) -> impl Iterator<Item = usize> {
        let mut empty = !(self.x | self.o);
        std::iter::from_fn(move || {
            let cell = empty.trailing_zeros() as usize;
            empty &= empty.checked_sub(1)?;
            Some(cell)
        })
    }
}

fn has_line(stones: u16) -> bool {
    LINES.iter().any(|&line| line & !stones == 0)
}

/// On legal boards the stones tell whose turn it is, so the index need not.
pub struct MemoTable(Vec<u8>);

impl MemoTable {
    pub fn new() -> Self {
        Self(vec![UNKNOWN; 3_usize.pow(16)])
    }

    pub fn first_win(&mut self, board: &Board) -> Option<(usize, usize)> {
        let mut stones = Stones::default();
        for (cell, &stone) in board.as_flattened().iter().enumerate() {
            let (x, o) = (stone == b'x', stone == b'o');
            stones.x |= u16::from(x) << cell;
            stones.o |= u16::from(o) << cell;
            stones.index += (usize::from(x) + 2 * usize::from(o)) * POWERS_OF_3[cell];
        }
        let cell = stones.empty_cells().find(|&cell| self.x_wins(stones.with_x(cell), false))?;
        Some((cell / 4, cell % 4))
    }

    fn x_wins(&mut self, stones: Stones, x_to_move: bool) -> bool {
        if self.0[stones.index] == UNKNOWN {
            let mut cells = stones.empty_cells();
            let wins = if x_to_move {
                !has_line(stones.o) && cells.any(|cell| self.x_wins(stones.with_x(cell), false))
            } else {
                // Sixteen cells leave o a move after each of x's.
                has_line(stones.x) || cells.all(|cell| self.x_wins(stones.with_o(cell), true))
            };
            self.0[stones.index] = if wins { X_WINS } else { X_DOES_NOT_WIN };
        }
        self.0[stones.index] == X_WINS
    }
}
