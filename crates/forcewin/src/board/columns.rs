//! A board with gravity in one word, column by column.
//!
//! Each column has a spare bit on top, which no run can cross and which takes the carry when the
//! column is full. Connect Four:
//!
//! ```text
//! (6) (13) (20) (27) (34) (41) (48)
//!  5   12   19   26   33   40   47
//!  4   11   18   25   32   39   46
//!  3   10   17   24   31   38   45
//!  2    9   16   23   30   37   44
//!  1    8   15   22   29   36   43
//!  0    7   14   21   28   35   42
//! ```
//!
//! Nothing here branches on the stones, so the compiler can work on several moves at once in vector
//! registers.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use crate::bits::BitSet;
use crate::rules::{Cell, Game, Player, Position, Rule};

/// A set of cells as an unsigned integer.
pub(crate) trait Word:
    Copy
    + Ord
    + Send
    + Sync
    + 'static
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const NONE: Self;
    const FIRST: Self;

    fn count(self) -> i32;
    /// The lowest cell alone, if there is one.
    fn lowest(self) -> Self;
    /// The number of the lowest cell.
    fn place(self) -> u32;
}

macro_rules! word {
    ($word:ty) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const NONE: Self = 0;
            const FIRST: Self = 1;

            #[inline(always)]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }

            #[inline(always)]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline(always)]
            fn place(self) -> u32 {
                self.trailing_zeros()
            }
        }
    };
}

word!(u64);
word!(u128);

/// As the `K` of [`Columns`], a length of run that is known only at run time.
pub(crate) const ANY_K: usize = Game::MAX_SIDE;

/// The masks of one game.
#[derive(Clone, Copy)]
pub(crate) struct Columns<W, const K: usize> {
    pub game: Game,
    pub height: u32,
    pub cells: W,
    pub bottom: W,
    /// The cells with an even number of cells above them.
    pub upper: W,
    /// Each column's cells, and none for the columns that the board lacks.
    pub column: [W; Game::MAX_SIDE],
}

/// A position as the side to move sees it.
#[derive(Clone, Copy)]
pub(crate) struct Stacks<W> {
    pub own: W,
    pub all: W,
    /// The empty cells, playable or not, that would complete a run of the side to move.
    pub own_threats: W,
    pub their_threats: W,
}

impl<W: Word, const K: usize> Columns<W, K> {
    /// The masks of `game`, unless it does not fit.
    pub fn new(game: Game) -> Option<Self> {
        let height = game.rows() as u32;
        let fits = game.columns() as u32 * (height + 1) <= W::BITS && (K == game.k() || K == ANY_K);
        if !fits || game.rule() != Rule::Gravity {
            return None;
        }
        let (none, column) = (W::NONE, [W::NONE; Game::MAX_SIDE]);
        let mut masks = Self { game, height, cells: none, bottom: none, upper: none, column };
        for cell in game.cells() {
            let bit = masks.bit(cell);
            masks.column[cell.column] = masks.column[cell.column] | bit;
            masks.cells = masks.cells | bit;
            masks.upper = masks.upper | if cell.row % 2 == 0 { bit } else { none };
        }
        masks.bottom = masks.cells & !(masks.cells << 1);
        Some(masks)
    }

    #[inline(always)]
    pub fn k(&self) -> usize {
        if K == ANY_K { self.game.k() } else { K }
    }

    /// The steps along a row and along the two diagonals.
    #[inline(always)]
    pub fn sideways(&self) -> [u32; 3] {
        [self.height + 1, self.height, self.height + 2]
    }

    pub fn stacks(&self, position: &Position) -> Stacks<W> {
        let word = |player: Player| {
            let cells = position.stones_of(player).iter().map(|index| self.game.cell(index));
            cells.fold(W::NONE, |word, cell| word | self.bit(cell))
        };
        let (own, theirs) = (word(position.turn()), word(position.turn().opponent()));
        let empty = self.cells & !(own | theirs);
        let (own_threats, their_threats) =
            (self.completions(own) & empty, self.completions(theirs) & empty);
        Stacks { own, all: own | theirs, own_threats, their_threats }
    }

    /// The lowest of these cells.
    pub fn cell(&self, cells: W) -> Cell {
        let (column, row) = (cells.place() / (self.height + 1), cells.place() % (self.height + 1));
        Cell::new((self.height - 1 - row) as usize, column as usize)
    }

    /// Each of these cells, column by column.
    pub fn cells_in(&self, cells: W) -> impl Iterator<Item = Cell> {
        let rests = std::iter::successors(Some(cells), |&rest| Some(rest ^ rest.lowest()));
        rests.take_while(|&rest| rest != W::NONE).map(|rest| self.cell(rest))
    }

    #[inline(always)]
    pub fn playable(&self, all: W) -> W {
        (all + self.bottom) & self.cells
    }

    /// The moves after which the other side cannot win at once: a block of his only playable threat
    /// or, if he has none, any move; but never one just below a threat.
    #[inline(always)]
    pub fn safe_moves(&self, all: W, their_threats: W) -> W {
        let playable = self.playable(all);
        let blocks = playable & their_threats;
        let moves = if blocks == W::NONE { playable } else { blocks };
        if blocks == blocks.lowest() { moves & !(their_threats >> 1) } else { W::NONE }
    }

    /// The bits, on the board or not, with which these stones would make a run.
    #[inline(always)]
    pub fn completions(&self, stones: W) -> W {
        let k = self.k();
        let mut found = !W::NONE;
        for _ in 1..k {
            found = (found & stones) << 1;
        }
        for step in self.sideways() {
            // The bits with so many stones in a row behind them, and those with so many ahead.
            let mut behind = [!W::NONE; K];
            for length in 1..k {
                behind[length] = (behind[length - 1] & stones) << step;
            }
            let mut ahead = !W::NONE;
            for length in (0..k).rev() {
                found = found | (behind[length] & ahead);
                ahead = (ahead & stones) >> step;
            }
        }
        found
    }

    /// The first cells of the runs among these cells, for one direction.
    #[inline(always)]
    pub fn run_starts(&self, mut cells: W, step: u32) -> W {
        for _ in 0..self.k() - 1 - self.k() / 2 {
            cells = cells & (cells >> step);
        }
        // Two runs of the length found so far, which meet or share one cell, make a whole one.
        let mut far = cells;
        for _ in 0..self.k() / 2 {
            far = far >> step;
        }
        cells & far
    }

    #[inline(always)]
    pub fn has_run(&self, cells: W) -> bool {
        let [row, falling, rising] = self.sideways();
        let diagonals = self.run_starts(cells, falling) | self.run_starts(cells, rising);
        self.run_starts(cells, 1) | self.run_starts(cells, row) | diagonals != W::NONE
    }

    /// In each column, the cells up to and with the lowest of `marks`, or all if it has none.
    #[inline(always)]
    pub fn up_to(&self, marks: W) -> W {
        let marks = marks | (self.bottom << self.height);
        ((marks - self.bottom) ^ marks) & self.cells
    }

    /// A number that no other position has: the mover's stones, under a mark on top of each column.
    #[inline(always)]
    pub fn key(&self, own: W, all: W) -> W {
        own + all + self.bottom
    }

    /// The same bits, with the columns in reverse order.
    #[inline(always)]
    pub fn mirror(&self, bits: W) -> W {
        let (stride, first) = (self.height + 1, self.column[0] | (W::FIRST << self.height));
        let mut mirrored = W::NONE;
        for column in 0..self.game.columns() as u32 {
            mirrored = (mirrored << stride) | ((bits >> (column * stride)) & first);
        }
        mirrored
    }

    fn bit(&self, cell: Cell) -> W {
        W::FIRST << (cell.column as u32 * (self.height + 1) + self.height - 1 - cell.row as u32)
    }
}
