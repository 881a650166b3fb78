//! Renju: Black's fouls, found by counting runs, and minimax with passes.

use std::collections::{BTreeSet, HashMap};

use crate::{Value, opponent};

const BLACK: u8 = b'x';
const EMPTY: u8 = b'.';

/// Rows down and columns to the right.
type Direction = (isize, isize);

const DIRECTIONS: [Direction; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Solves positions of Renju on one board, and remembers every one that it has seen.
///
/// Black is `b'x'`. He wins with exactly five and may not play a foul, while White wins with five
/// or more. Either side may pass. Two passes in a row draw, and so does a full board.
///
/// ```
/// use forcewin_minimax::{Renju, Value};
///
/// let mut renju = Renju::new(7, 1);
/// assert!(renju.is_foul(b"x.x.x.x", 3));
/// assert_eq!(renju.value(b"xxx.xx.", b'x', false), Value::Draw);
/// assert_eq!(renju.value(b"ooo.oo.", b'o', false), Value::Win(1));
/// ```
pub struct Renju {
    columns: usize,
    rows: usize,
    /// A map for each side to move, without and with a pass just before.
    values: [[HashMap<Vec<u8>, Value>; 2]; 2],
}

impl Renju {
    /// A solver that has seen nothing yet.
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows, values: Default::default() }
    }

    /// Whether Black may not play on the empty `cell`.
    pub fn is_foul(&self, board: &[u8], cell: usize) -> bool {
        assert_eq!(board.len(), self.columns * self.rows, "the board does not fit the game");
        let board = &with_black(board, cell);
        if self.wins_through(board, cell) {
            return false;
        }
        let is_overline = DIRECTIONS.iter().any(|&along| self.run(board, cell, along).count() > 5);
        let fours: usize = DIRECTIONS.iter().map(|&along| self.fours(board, cell, along)).sum();
        let threes = DIRECTIONS.iter().filter(|&&along| self.has_real_three(board, cell, along));
        is_overline || fours >= 2 || threes.count() >= 2
    }

    /// How the game ends for `turn`: `Loss(0)` if the other side has won already. With
    /// `after_pass` the last move was a pass, so that another draws. A pass counts as a ply.
    pub fn value(&mut self, board: &[u8], turn: u8, after_pass: bool) -> Value {
        if self.has_won(board, opponent(turn)) {
            return Value::Loss(0);
        }
        self.search(&mut board.to_vec(), turn, after_pass)
    }

    /// Every legal stone in board order and then the pass, as `None`, each with its value for
    /// `turn`. A finished game has no move.
    pub fn moves(
        &mut self,
        board: &[u8],
        turn: u8,
        after_pass: bool,
    ) -> Vec<(Option<usize>, Value)> {
        if self.has_won(board, opponent(turn)) {
            return Vec::new();
        }
        self.try_moves(&mut board.to_vec(), turn, after_pass)
    }

    /// The value of a board that nobody has won.
    fn search(&mut self, board: &mut [u8], turn: u8, after_pass: bool) -> Value {
        let (side, passes) = (usize::from(turn == BLACK), usize::from(after_pass));
        if let Some(&value) = self.values[side][passes].get(board) {
            return value;
        }
        let values = self.try_moves(board, turn, after_pass).into_iter().map(|(_, value)| value);
        let value = values.max().unwrap_or(Value::Draw);
        self.values[side][passes].insert(board.to_vec(), value);
        value
    }

    fn try_moves(
        &mut self,
        board: &mut [u8],
        turn: u8,
        after_pass: bool,
    ) -> Vec<(Option<usize>, Value)> {
        let mut moves = Vec::new();
        if !board.contains(&EMPTY) {
            return moves;
        }
        for cell in 0..board.len() {
            if board[cell] != EMPTY || (turn == BLACK && self.is_foul(board, cell)) {
                continue;
            }
            board[cell] = turn;
            let value = if self.wins_through(board, cell) {
                Value::Win(1)
            } else {
                self.search(board, opponent(turn), false).one_ply_earlier()
            };
            board[cell] = EMPTY;
            moves.push((Some(cell), value));
        }
        let pass = if after_pass {
            Value::Draw
        } else {
            self.search(board, opponent(turn), true).one_ply_earlier()
        };
        moves.push((None, pass));
        moves
    }

    fn has_won(&self, board: &[u8], side: u8) -> bool {
        assert_eq!(board.len(), self.columns * self.rows, "the board does not fit the game");
        (0..board.len()).any(|cell| board[cell] == side && self.wins_through(board, cell))
    }

    /// Whether the stone on `cell` is part of a winning run.
    fn wins_through(&self, board: &[u8], cell: usize) -> bool {
        let mut lengths = DIRECTIONS.iter().map(|&along| self.run(board, cell, along).count());
        lengths.any(|length| length == 5 || (length > 5 && board[cell] != BLACK))
    }

    /// How many sets of four black stones, with the one on `cell`, lack one to be exactly five.
    fn fours(&self, board: &[u8], cell: usize, along: Direction) -> usize {
        let four = |fifth: usize| {
            let mut run: BTreeSet<_> = self.run(&with_black(board, fifth), cell, along).collect();
            (run.len() == 5 && run.remove(&fifth)).then_some(run)
        };
        self.ends(board, cell, along).filter_map(four).collect::<BTreeSet<_>>().len()
    }

    /// Whether a legal move that does not win makes a straight four with the stone on `cell`.
    fn has_real_three(&self, board: &[u8], cell: usize, along: Direction) -> bool {
        self.ends(board, cell, along).any(|fourth| {
            let next = &with_black(board, fourth);
            self.is_straight_four(next, cell, along)
                && !self.wins_through(next, fourth)
                && !self.is_foul(board, fourth)
        })
    }

    /// Whether `cell` is one of four adjacent stones that make exactly five at either end.
    fn is_straight_four(&self, board: &[u8], cell: usize, along: Direction) -> bool {
        let makes_five = |&end: &usize| self.run(&with_black(board, end), cell, along).count() == 5;
        self.run(board, cell, along).count() == 4
            && self.ends(board, cell, along).filter(makes_five).count() == 2
    }

    /// The stone on `cell`, and those like it that adjoin it without a gap on either side.
    fn run(&self, board: &[u8], cell: usize, along: Direction) -> impl Iterator<Item = usize> {
        let alike = move |&other: &usize| board[other] == board[cell];
        self.rays(cell, along).into_iter().flat_map(move |ray| ray.take_while(alike)).chain([cell])
    }

    /// The empty cells next to that run: no other stone can lengthen it.
    fn ends(&self, board: &[u8], cell: usize, along: Direction) -> impl Iterator<Item = usize> {
        let ends = self.rays(cell, along).map(|mut ray| ray.find(|&end| board[end] != board[cell]));
        ends.into_iter().flatten().filter(|&end| board[end] == EMPTY)
    }

    /// The cells on either side of `cell`, from the nearest to the edge.
    fn rays(&self, cell: usize, (down, right): Direction) -> [impl Iterator<Item = usize>; 2] {
        [1, -1].map(move |sign| {
            (1..).map_while(move |steps| {
                let row = (cell / self.columns).checked_add_signed(sign * steps * down)?;
                let column = (cell % self.columns).checked_add_signed(sign * steps * right)?;
                (row < self.rows && column < self.columns).then_some(row * self.columns + column)
            })
        })
    }
}

fn with_black(board: &[u8], cell: usize) -> Vec<u8> {
    assert_eq!(board[cell], EMPTY, "the cell is not empty");
    let mut next = board.to_vec();
    next[cell] = BLACK;
    next
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_fours_may_share_a_row() {
        for (row, is_foul) in
            [("x.x*x.x", true), ("xx.*x.xx", true), ("xxx.*.xxx", true), (".xx*x.", false)]
        {
            let (board, cell) = (row.replace('*', "."), row.find('*').unwrap());
            assert_eq!(Renju::new(row.len(), 1).is_foul(board.as_bytes(), cell), is_foul, "{row}");
        }
    }

    #[test]
    fn black_passes_if_every_empty_cell_is_a_foul() {
        assert_eq!(Renju::new(6, 1).moves(b"xxx.xx", b'x', false), [(None, Value::Draw)]);
    }

    #[test]
    fn a_pass_is_a_ply_and_a_second_one_draws() {
        let mut renju = Renju::new(6, 1);
        assert_eq!(renju.moves(b".xxxx.", b'o', false)[2], (None, Value::Loss(2)));
        assert_eq!(renju.value(b".xxxx.", b'o', true), Value::Draw);
    }

    #[test]
    fn a_finished_game_has_no_move() {
        let mut renju = Renju::new(6, 1);
        assert_eq!(renju.value(b"xxxxx.", b'o', false), Value::Loss(0));
        assert_eq!(renju.moves(b"xxxxx.", b'o', false), []);
        assert_eq!(renju.moves(b"xxxxxx", b'o', false), []);
    }
}
