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

use super::word::Word;
use crate::bits::{BitSet, Bits};
use crate::rules::{Cell, Facts, Game, Player, Position};

/// As the `K` of [`Columns`], a length of run that is known only at run time.
pub(crate) const ANY_K: usize = Game::MAX_SIDE;

/// The masks of one game.
#[derive(Clone, Copy)]
pub(crate) struct Columns<W, const K: usize> {
    pub game: Game,
    pub height: u32,
    pub cells: W,
    pub bottom: W,
    /// The cells with an even number of cells above them: the top row, the third from the top, and
    /// so on.
    pub upper: W,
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

impl<W: Word> Stacks<W> {
    /// The position after a move on `cell`, which leaves its player these `threats`.
    #[inline(always)]
    pub fn after(&self, cell: W, threats: W) -> Self {
        Self {
            own: self.all ^ self.own,
            all: self.all | cell,
            own_threats: self.their_threats & !cell,
            their_threats: threats,
        }
    }
}

impl<W: Word, const K: usize> Columns<W, K> {
    /// The masks of `game`, unless it does not fit. They take any run of K or more for a win.
    pub fn new(game: Game) -> Option<Self> {
        let height = game.rows() as u32;
        let fits = game.columns() as u32 * (height + 1) <= W::BITS && (K == game.k() || K == ANY_K);
        if !fits || !Facts::of(game).stones_fall {
            return None;
        }
        let none = W::NONE;
        let mut masks = Self { game, height, cells: none, bottom: none, upper: none };
        for cell in game.cells() {
            let bit = masks.bit(cell);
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
            let (stones, mut word) = (position.stones_of(player).resize::<Bits<2>>(), W::NONE);
            let mut rest = u128::from(stones.0[1]) << 64 | u128::from(stones.0[0]);
            for _ in 0..self.height {
                let (mut row, mut bit) = (rest as u32, W::FIRST);
                word = word << 1;
                for _ in 0..self.game.columns() {
                    word = word | bit.only_if(row & 1 == 1);
                    (row, bit) = (row >> 1, bit << (self.height + 1));
                }
                rest >>= self.game.columns();
            }
            word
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
        cells.each().map(|cell| self.cell(cell))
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
        (moves & !(their_threats >> 1)).only_if(blocks.rest() == W::NONE)
    }

    /// The position after a move on `cell`, and the safe moves in it.
    #[inline(always)]
    pub fn play(&self, stacks: &Stacks<W>, cell: W) -> (Stacks<W>, W) {
        let all = stacks.all | cell;
        let their_threats = self.completions(stacks.own | cell) & self.cells & !all;
        (stacks.after(cell, their_threats), self.safe_moves(all, their_threats))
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

    /// The first cells of the runs among these cells, along a row and along the two diagonals.
    #[inline(always)]
    pub fn sideways_runs(&self, cells: W) -> [W; 3] {
        let [row, falling, rising] = self.sideways();
        [
            self.run_starts(cells, row),
            self.run_starts(cells, falling),
            self.run_starts(cells, rising),
        ]
    }

    /// All cells of the columns that have one of these `marks`, at most one each.
    #[inline(always)]
    pub fn columns_of(&self, marks: W) -> W {
        let spare_bits = (self.cells + marks) & !self.cells;
        spare_bits - (spare_bits >> self.height)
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
    pub fn mirror(&self, mut bits: W) -> W {
        let (stride, mut mirrored) = (self.height + 1, W::NONE);
        for _ in 0..self.game.columns() {
            mirrored = (mirrored << stride) | (bits & ((W::FIRST << stride) - W::FIRST));
            bits = bits >> stride;
        }
        mirrored
    }

    fn bit(&self, cell: Cell) -> W {
        W::at(cell.column as u32 * (self.height + 1) + self.height - 1 - cell.row as u32)
    }
}
