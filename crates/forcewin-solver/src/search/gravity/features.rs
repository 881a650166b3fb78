//! What the order of moves sees of a node and of each of its moves, on a board of any size.
//!
//! A *feature* is a few small counts taken together. Each of its values has a row of weights.

use super::batch::{Batch, LANES};
use super::node::{Node, Test};
use crate::board::{Columns, Word};

/// The rows of a node's features.
const NODE_ROWS: u64 = 64 + 64 + 162;
/// The rows of a node's features and of a move's together.
pub const ROWS: usize = NODE_ROWS as usize + 64 + 64 + 128 + 64 + 128 + 128;

/// Gives out the rows of features, one feature after another.
struct Rows {
    first: u64,
}

impl Rows {
    /// The row of the next feature. Each count comes with its number of values, and a larger count
    /// is taken as the last value.
    #[inline(always)]
    fn of<const N: usize>(&mut self, counts: [(i64, u64); N]) -> u64 {
        let (mut row, mut rows) = (0, 1);
        for (count, values) in counts {
            row = row * values + count.min(values as i64 - 1) as u64;
            rows *= values;
        }
        self.first += rows;
        self.first - rows + row
    }
}

/// Whether there are any such cells, as a count.
#[inline(always)]
fn any<W: Word>(cells: W) -> (i64, u64) {
    ((cells != W::NONE).into(), 2)
}

/// How many such cells there are, of which so many `values` are told apart.
#[inline(always)]
fn count<W: Word>(cells: W, values: u64) -> (i64, u64) {
    (cells.count().into(), values)
}

/// What all the moves of one node are judged by.
pub(super) struct Scene<W> {
    /// The rows of the node's own features.
    pub rows: [u64; 3],
    parity: (i64, u64),
    /// The cells that fall to the mover if the board fills up in turn.
    ours: W,
    /// The cells that no threat of the other side is likely to cut off.
    reachable: W,
    /// The first cells of the sideways lines that are live for the mover, that are live for the
    /// other side, and that are empty.
    lines: [[W; 3]; 3],
}

impl<W: Word> Scene<W> {
    #[inline(always)]
    pub fn new<const K: usize>(
        columns: &Columns<W, K>,
        Node { stacks, .. }: &Node<W>,
        test: Test,
    ) -> Self {
        let (free, parity) = (columns.cells & !stacks.all, ((test.empty & 1).into(), 2));
        let ours = if parity.0 == 1 { columns.upper } else { !columns.upper };
        let (own, theirs) = (stacks.own_threats, stacks.their_threats);
        let few = |threats: W| count(threats, 3);
        let mut next = Rows { first: 0 };
        let rows = [
            next.of([(test.stones().into(), 16), (test.is_attack().into(), 2), parity]),
            next.of([((columns.k() == 4).into(), 2), ((test.empty >> 1).into(), 32)]),
            next.of([
                few(own & ours),
                few(own & !ours),
                few(theirs & ours),
                few(theirs & !ours),
                parity,
            ]),
        ];
        debug_assert_eq!(next.first, NODE_ROWS);
        let lines = [
            columns.sideways_runs(free | stacks.own),
            columns.sideways_runs(columns.cells & !stacks.own),
            columns.sideways_runs(free),
        ];
        let reachable = columns.up_to(theirs & !ours) & !(theirs << 1);
        Self { rows, parity, ours, reachable, lines }
    }

    /// The rows of each feature of the moves.
    #[inline(always)]
    pub fn look<const K: usize>(
        &self,
        columns: &Columns<W, K>,
        node: &Node<W>,
        batch: &Batch<W>,
    ) -> [[u64; LANES]; 6] {
        let mut rows = [[0; LANES]; 6];
        for lane in 0..LANES {
            for (rows, row) in rows.iter_mut().zip(self.of_a_move(columns, node, batch, lane)) {
                rows[lane] = row;
            }
        }
        rows
    }

    #[inline(always)]
    fn of_a_move<const K: usize>(
        &self,
        columns: &Columns<W, K>,
        Node { stacks, last, .. }: &Node<W>,
        batch: &Batch<W>,
        lane: usize,
    ) -> [u64; 6] {
        let (cell, threats) = (batch.cell[lane], batch.threats[lane]);
        let mut through = [W::NONE; 3];
        for (direction, step) in columns.sideways().into_iter().enumerate() {
            let starts = (1..columns.k()).fold(cell, |starts, _| starts | (starts >> step));
            for (through, lines) in through.iter_mut().zip(&self.lines) {
                // Lines of two directions may start on the cell itself, so their marks are set apart.
                let lines = starts & lines[direction];
                *through = *through | [lines << 1, lines << 2, lines][direction];
            }
        }
        let [own, theirs, blank] = through;

        let above = columns.columns_of(cell) & !(stacks.all | cell);
        let (mine, below) = (stacks.own & (cell >> 1), stacks.all & (cell >> 1));
        let repeats = !(stacks.own ^ (stacks.own << 1)) & (stacks.all << 1);
        let playable = columns.playable(stacks.all | cell);
        let lasting = threats & !stacks.own_threats & !playable;
        let (good, other) =
            (lasting & self.reachable & self.ours, lasting & self.reachable & !self.ours);
        let mut next = Rows { first: NODE_ROWS };
        let rows = [
            next.of([count(own ^ blank, 8), count(blank, 8)]),
            next.of([count(theirs ^ blank, 8), count(batch.replies[lane], 8)]),
            next.of([
                count(above, 8),
                any(mine),
                any(below & repeats),
                any(below & *last),
                self.parity,
            ]),
            next.of([
                any(stacks.own_threats & (cell << 1)),
                any(threats & above & (cell << 2)),
                any(threats & above),
                any(stacks.their_threats & above & (cell << 2)),
                any(stacks.their_threats & above),
                any(cell & self.ours),
            ]),
            next.of([
                any(good),
                any(other),
                any(lasting.rest()),
                any(lasting & !self.reachable),
                any(lasting & (playable << 1)),
                any(threats & (threats >> 1)),
                any(threats & playable),
            ]),
            next.of([
                count(batch.open[lane], 16),
                self.parity,
                any(cell & self.ours),
                any(threats & playable),
            ]),
        ];
        debug_assert_eq!(next.first as usize, ROWS);
        rows
    }
}
