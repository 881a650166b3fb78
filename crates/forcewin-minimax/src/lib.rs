//! Plain minimax: the reference against which forcewin's engine is tested.
//!
//! It has its own rules, prunes nothing and knows no shortcut, so that it cannot share a mistake
//! with the engine. A board is a slice of `b'.'`, `b'x'` and `b'o'`, row by row from the top, and
//! a side is `b'x'` or `b'o'`.
//!
//! ```
//! use forcewin_minimax::{Minimax, Rules, Value};
//!
//! let rules = Rules { columns: 3, rows: 3, k: 3, gravity: false, exact: false };
//! let mut minimax = Minimax::new(rules);
//! assert_eq!(minimax.value(b".........", b'x'), Value::Draw);
//! assert_eq!(minimax.value(b"xo.......", b'x'), Value::Win(5));
//! ```

mod memo;
mod renju;
mod rules;
mod value;

use memo::Memo;
pub use renju::Renju;
pub use rules::{Rules, opponent};
pub use value::Value;

/// Solves the positions of one game, and remembers every one that it has seen.
pub struct Minimax {
    rules: Rules,
    values: Memo<Value>,
}

impl Minimax {
    /// A solver that has seen nothing yet.
    pub fn new(rules: Rules) -> Self {
        Self { rules, values: Memo::new(rules) }
    }

    /// How the game ends for `turn`: `Loss(0)` if the other side has won already.
    pub fn value(&mut self, board: &[u8], turn: u8) -> Value {
        if self.rules.has_won(board, opponent(turn)) {
            return Value::Loss(0);
        }
        self.search(&mut board.to_vec(), turn)
    }

    /// Every legal move in board order, with its value for `turn`. A finished game has none.
    pub fn moves(&mut self, board: &[u8], turn: u8) -> Vec<(usize, Value)> {
        if self.rules.has_won(board, opponent(turn)) {
            return Vec::new();
        }
        let rules = self.rules;
        let mut scratch = board.to_vec();
        (0..board.len())
            .filter(|&cell| rules.is_playable(board, cell))
            .map(|cell| (cell, self.try_move(&mut scratch, turn, cell)))
            .collect()
    }

    /// Whether `maker` wins the Maker-Breaker game, in which the other side's runs count for
    /// nothing.
    pub fn can_force_line(&mut self, board: &[u8], turn: u8, maker: u8) -> bool {
        let mut memo = Memo::hashed();
        self.rules.has_won(board, maker) || self.makes(&mut board.to_vec(), turn, maker, &mut memo)
    }

    /// The value of a board that nobody has won.
    fn search(&mut self, board: &mut [u8], turn: u8) -> Value {
        if let Some(value) = self.values.get(board, turn) {
            return value;
        }
        let mut best = None;
        for cell in 0..board.len() {
            if self.rules.is_playable(board, cell) {
                best = best.max(Some(self.try_move(board, turn, cell)));
            }
        }
        let value = best.unwrap_or(Value::Draw);
        self.values.insert(board, turn, value);
        value
    }

    fn try_move(&mut self, board: &mut [u8], turn: u8, cell: usize) -> Value {
        board[cell] = turn;
        let value = if self.rules.wins_through(board, cell) {
            Value::Win(1)
        } else {
            self.search(board, opponent(turn)).one_ply_earlier()
        };
        board[cell] = b'.';
        value
    }

    /// [`Self::can_force_line`] for a board on which the maker has no run yet.
    fn makes(&self, board: &mut [u8], turn: u8, maker: u8, memo: &mut Memo<bool>) -> bool {
        if let Some(makes) = memo.get(board, turn) {
            return makes;
        }
        let moves: Vec<_> =
            (0..board.len()).filter(|&cell| self.rules.is_playable(board, cell)).collect();
        let makes_after = |&cell: &usize| {
            board[cell] = turn;
            let makes = (turn == maker && self.rules.wins_through(board, cell))
                || self.makes(board, opponent(turn), maker, memo);
            board[cell] = b'.';
            makes
        };
        let makes = if turn == maker {
            moves.iter().any(makes_after)
        } else {
            !moves.is_empty() && moves.iter().all(makes_after)
        };
        memo.insert(board, turn, makes);
        makes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICTACTOE: Rules = Rules { columns: 3, rows: 3, k: 3, gravity: false, exact: false };

    #[test]
    fn tictactoe_has_its_known_number_of_positions() {
        let mut positions = 0;
        TICTACTOE.for_each_reachable(|_, _| positions += 1);
        assert_eq!(positions, 5478);
    }

    #[test]
    fn the_first_player_can_force_a_line_in_tictactoe_but_the_second_cannot() {
        let mut minimax = Minimax::new(TICTACTOE);
        assert!(minimax.can_force_line(b".........", b'x', b'x'));
        assert!(!minimax.can_force_line(b".........", b'x', b'o'));
    }

    #[test]
    fn an_overline_wins_unless_the_rule_is_exact() {
        let rules = Rules { columns: 17, rows: 1, ..TICTACTOE };
        let board = b"xx.xoxoxoxoxoxoxo";
        assert_eq!(Minimax::new(rules).value(board, b'x'), Value::Win(1));
        assert_eq!(Minimax::new(Rules { exact: true, ..rules }).value(board, b'x'), Value::Draw);
    }

    #[test]
    fn stones_fall_with_gravity() {
        let moves = Minimax::new(Rules { gravity: true, ..TICTACTOE }).moves(b"...o..xx.", b'o');
        assert_eq!(moves.iter().map(|&(cell, _)| cell).collect::<Vec<_>>(), [0, 4, 8]);
    }
}
