//! What each side sees along the four lines through each cell.
//!
//! A side's *view* of a line is, in each of its two directions, which of the next four cells hold
//! his stones, up to the first that is the edge or the other side's. Mirror images are one view.

use super::layout::REACH;
use crate::rules::Game;

const SEEN: usize = 4;
/// The views in one direction: 1, 2, 4, 8 and 16 for none to four open cells.
const HALVES: usize = (2 << SEEN) - 1;
/// How many views there are.
pub const VIEWS: usize = HALVES * (HALVES + 1) / 2;

/// The view in one direction, by the cells that are closed and those that are the side's own.
const HALF: [[u8; 16]; 16] = {
    let (mut table, mut index) = ([[0; 16]; 16], 0_usize);
    while index < 256 {
        let (closed, own) = (index / 16, index % 16);
        let open = (1 << (closed | 16).trailing_zeros()) - 1;
        table[closed][own] = (open + (own & open)) as u8;
        index += 1;
    }
    table
};

/// Marks a view that makes its cell worth judging.
const NOTABLE: u16 = 1 << 15;

/// For each side and pair of halves, the view's first row of weights.
static ROW: [[[u16; 32]; 32]; 2] = {
    let (mut table, mut index) = ([[[0; 32]; 32]; 2], 0_usize);
    while index < 2 * HALVES * HALVES {
        let (side, one, other) = (index % 2, index / 2 % HALVES, index / 2 / HALVES);
        let (low, high) = if one < other { (one, other) } else { (other, one) };
        let stones = [stones_of(one), stones_of(other)];
        let is_notable = match side {
            0 => (stones[0] | stones[1]) & 0b111 != 0,
            _ => {
                (stones[0] | stones[1]) & 1 != 0 || (stones[0] << SEEN | stones[1]).count_ones() > 1
            }
        };
        let row = 3 * (side * VIEWS + high * (high + 1) / 2 + low) as u16;
        table[side][one][other] = if is_notable { row | NOTABLE } else { row };
        index += 1;
    }
    table
};

const fn stones_of(half: usize) -> usize {
    half + 1 - (1 << (half + 1).ilog2())
}

/// One line through one place. Bits 0 to 3 count outwards in one direction, and 4 to 7 in the other.
#[derive(Clone, Copy, Default)]
struct Line {
    stones: [u8; 2],
    edge: u8,
}

/// The views of a whole board. It has a margin, so that every cell has all its neighbours.
#[derive(Clone)]
pub struct Field {
    places: Vec<u16>,
    steps: [usize; 4],
    lines: Vec<[Line; 4]>,
    rows: Vec<[[u16; 2]; 4]>,
}

impl Field {
    /// The views of an empty board.
    pub fn new(game: Game) -> Self {
        let stride = game.columns() + SEEN;
        let first = SEEN * stride + SEEN;
        let places = Vec::from_iter(
            game.cells().map(|cell| (first + cell.row * stride + cell.column) as u16),
        );
        let size = 2 * first + game.rows() * stride;
        let mut is_edge = vec![true; size];
        places.iter().for_each(|&place| is_edge[usize::from(place)] = false);
        let (lines, rows) = (vec![[Line::default(); 4]; size], vec![[[0; 2]; 4]; size]);
        let mut field = Self { places, steps: [1, stride - 1, stride, stride + 1], lines, rows };
        for place in (0..size).filter(|&place| !is_edge[place]) {
            for (direction, step) in field.steps.into_iter().enumerate() {
                for (near, bit) in neighbours(place, step) {
                    field.lines[place][direction].edge |= u8::from(is_edge[near]) << (bit ^ SEEN);
                }
                field.refresh(place, direction);
            }
        }
        field
    }

    /// How many places there are, with the margin.
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    /// The place of a cell.
    #[inline(always)]
    pub fn place(&self, cell: usize) -> usize {
        self.places[cell].into()
    }

    /// From a place to the next, along each line.
    #[inline(always)]
    pub fn steps(&self) -> [usize; 4] {
        const { assert!(REACH <= SEEN) };
        self.steps
    }

    /// Puts a stone of a side on a cell or takes it off. The attacker is side 0. `changed` hears of
    /// each place that sees it, in the margin too.
    #[inline(always)]
    pub fn toggle(&mut self, side: usize, cell: usize, mut changed: impl FnMut(usize)) {
        let place = self.place(cell);
        for (direction, step) in self.steps.into_iter().enumerate() {
            for (near, bit) in neighbours(place, step) {
                self.lines[near][direction].stones[side] ^= 1 << bit;
                self.refresh(near, direction);
                changed(near);
            }
        }
    }

    /// The first row of weights for each line through a place, and for each side.
    #[inline(always)]
    pub fn rows(&self, place: usize) -> [[usize; 2]; 4] {
        let mut rows = [[0; 2]; 4];
        for (to, from) in rows.as_flattened_mut().iter_mut().zip(self.rows[place].as_flattened()) {
            *to = usize::from(from & !NOTABLE);
        }
        rows
    }

    /// Whether a place is near enough to the stones for a move there to be judged.
    #[inline(always)]
    pub fn is_notable(&self, place: usize) -> bool {
        self.rows[place].as_flattened().iter().fold(0, |any, row| any | row) & NOTABLE != 0
    }

    #[inline(always)]
    fn refresh(&mut self, place: usize, direction: usize) {
        let Line { stones, edge } = self.lines[place][direction];
        for side in 0..2 {
            let (own, closed) = (usize::from(stones[side]), usize::from(stones[1 - side] | edge));
            let (one, other) = (HALF[closed % 16][own % 16], HALF[closed / 16][own / 16]);
            self.rows[place][direction][side] =
                ROW[side][usize::from(one) % 32][usize::from(other) % 32];
        }
    }
}

/// The places that see `place` along a line, each with the bit under which it does.
#[inline(always)]
fn neighbours(place: usize, step: usize) -> [(usize, usize); 2 * SEEN] {
    let mut near = [(0, 0); 2 * SEEN];
    for far in 0..SEEN {
        near[far] = (place - (far + 1) * step, far);
        near[far + SEEN] = (place + (far + 1) * step, far + SEEN);
    }
    near
}
