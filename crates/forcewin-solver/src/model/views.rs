//! What each side sees along the four lines through each cell.
//!
//! A side's *view* of a line is, in each of its two directions, which of the next four cells hold
//! his stones, up to the first that is the edge or the other side's. Mirror images are one view.

use crate::rules::Game;

const SEEN: usize = 4;
/// The views in one direction: 1, 2, 4, 8 and 16 for none to four open cells.
const HALVES: usize = (2 << SEEN) - 1;
/// How many views there are.
pub const VIEWS: usize = HALVES * (HALVES + 1) / 2;

/// The next four cells in one direction: four bits for the mover's stones, counting outwards, and
/// then four for the other side's. Beyond the edge both are set.
type Ray = u8;

/// Each side's view along a ray.
static HALF: [[u8; 2]; 256] = {
    let (mut table, mut ray) = ([[0; 2]; 256], 0);
    while ray < 256 {
        table[ray] = [half(ray % 16, ray / 16), half(ray / 16, ray % 16)];
        ray += 1;
    }
    table
};

const fn half(own: usize, closed: usize) -> u8 {
    let open = (1 << (closed | 16).trailing_zeros()) - 1;
    (open + (own & open)) as u8
}

const fn stones_of(half: usize) -> usize {
    half + 1 - (1 << (half + 1).ilog2())
}

/// Marks a view that makes its cell worth judging.
const NOTABLE: u16 = 1 << 15;

/// For each side and pair of halves, the view's row of weights.
static ROW: [[[u16; 32]; 32]; 2] = {
    let (mut table, mut index) = ([[[0; 32]; 32]; 2], 0_usize);
    while index < 2 * HALVES * HALVES {
        let (side, one, other) = (index % 2, index / 2 % HALVES, index / 2 / HALVES);
        let (low, high) = if one < other { (one, other) } else { (other, one) };
        let row = (side * VIEWS + high * (high + 1) / 2 + low) as u16;
        table[side][one][other] = if is_notable(side, one, other) { row | NOTABLE } else { row };
        index += 1;
    }
    table
};

/// Whether a view has room for a five, and two stones or a near one.
const fn is_notable(side: usize, one: usize, other: usize) -> bool {
    let has_room = (one + 1).ilog2() + (other + 1).ilog2() >= 4;
    let (one, other) = (stones_of(one), stones_of(other));
    let near = if side == 0 { 0b111 } else { 0b11 };
    has_room && ((one | other) & near != 0 || one.count_ones() + other.count_ones() > 1)
}

/// Room for any board with its margin. With a power of two, a mask does for the check of an index.
const PLACES: usize = 1024;

/// The rays of a whole board. It has a margin, so that every cell has all its neighbours.
pub(super) struct Field {
    places: Vec<u16>,
    /// From a place to the next along each line.
    steps: [usize; 4],
    /// For each place and line, the ray ahead and the one behind.
    rays: Box<[[[Ray; 2]; 4]; PLACES]>,
}

impl Field {
    /// The rays of an empty board.
    pub fn new(game: Game) -> Self {
        let stride = game.columns() + SEEN;
        let first = SEEN * stride + SEEN;
        let places = game.cells().map(|cell| (first + cell.row * stride + cell.column) as u16);
        let steps = [1, stride - 1, stride, stride + 1];
        let rays = Box::new([[[Ray::MAX; 2]; 4]; PLACES]);
        let mut field = Self { places: places.collect(), steps, rays };
        (0..game.area()).for_each(|cell| field.flip(cell, 0x11));
        field
    }

    /// Puts a stone of a side on a cell, or takes it off. The mover is side 0.
    #[inline(always)]
    pub fn toggle(&mut self, side: usize, cell: usize) {
        self.flip(cell, 1 << (SEEN * side));
    }

    /// The rows of weights for a cell's views, and whether it is worth judging.
    #[inline(always)]
    pub fn views(&self, cell: usize) -> ([u16; 8], bool) {
        let (mut views, mut marks) = ([0; 8], 0);
        for (line, &[ahead, behind]) in self.rays[self.place(cell)].iter().enumerate() {
            for side in 0..2 {
                let half = |ray: Ray| usize::from(HALF[usize::from(ray)][side]) % 32;
                let row = ROW[side][half(ahead)][half(behind)];
                (views[2 * line + side], marks) = (row & !NOTABLE, marks | row);
            }
        }
        (views, marks & NOTABLE != 0)
    }

    /// Flips the bits for a cell in every ray that has it. `bits` are those for a neighbour.
    #[inline(always)]
    fn flip(&mut self, cell: usize, bits: Ray) {
        let place = self.place(cell);
        for (line, step) in self.steps.into_iter().enumerate() {
            for far in 0..SEEN {
                self.rays[(place - (far + 1) * step) % PLACES][line][0] ^= bits << far;
                self.rays[(place + (far + 1) * step) % PLACES][line][1] ^= bits << far;
            }
        }
    }

    #[inline(always)]
    fn place(&self, cell: usize) -> usize {
        usize::from(self.places[cell]) % PLACES
    }
}
