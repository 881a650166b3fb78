//! Which moves are legal, and which win.

use crate::memo::Memo;

/// A k-in-a-row game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The board's width.
    pub columns: usize,
    /// The board's height.
    pub rows: usize,
    /// The length of a winning run.
    pub k: usize,
    /// Whether stones fall to the lowest free cell of their column.
    pub gravity: bool,
    /// Whether a run longer than `k` fails to win.
    pub exact: bool,
}

/// The other side.
pub fn opponent(side: u8) -> u8 {
    if side == b'x' { b'o' } else { b'x' }
}

impl Rules {
    /// Whether `side` has a winning run.
    pub fn has_won(&self, board: &[u8], side: u8) -> bool {
        assert_eq!(board.len(), self.columns * self.rows, "the board does not fit the game");
        (0..board.len()).any(|cell| board[cell] == side && self.wins_through(board, cell))
    }

    /// Whether a stone may go on `cell`, if the game is not over.
    pub fn is_playable(&self, board: &[u8], cell: usize) -> bool {
        board[cell] == b'.' && !(self.gravity && board.get(cell + self.columns) == Some(&b'.'))
    }

    /// Whether the stone on `cell` is part of a winning run.
    pub fn wins_through(&self, board: &[u8], cell: usize) -> bool {
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|(down, right)| {
            let run =
                self.alike(board, cell, down, right) + 1 + self.alike(board, cell, -down, -right);
            if self.exact { run == self.k } else { run >= self.k }
        })
    }

    /// Visits each position that can arise in play once, finished ones too, with its side to move.
    pub fn for_each_reachable(&self, mut visit: impl FnMut(&[u8], u8)) {
        let mut board = vec![b'.'; self.columns * self.rows];
        self.walk(&mut board, b'x', &mut Memo::new(*self), &mut visit);
    }

    /// How many stones like the one on `cell` follow it without a gap in one direction.
    fn alike(&self, board: &[u8], cell: usize, down: isize, right: isize) -> usize {
        let (mut row, mut column) = (cell / self.columns, cell % self.columns);
        let mut count = 0;
        loop {
            // A step off the top or the left wraps round to a huge number.
            (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            let on_board = row < self.rows && column < self.columns;
            if !on_board || board[row * self.columns + column] != board[cell] {
                return count;
            }
            count += 1;
        }
    }

    fn walk(
        &self,
        board: &mut [u8],
        turn: u8,
        seen: &mut Memo<()>,
        visit: &mut impl FnMut(&[u8], u8),
    ) {
        if seen.get(board, turn).is_some() {
            return;
        }
        seen.insert(board, turn, ());
        visit(board, turn);
        if self.has_won(board, opponent(turn)) {
            return;
        }
        for cell in 0..board.len() {
            if self.is_playable(board, cell) {
                board[cell] = turn;
                self.walk(board, opponent(turn), seen, visit);
                board[cell] = b'.';
            }
        }
    }
}
