//! A position in the form that minimax reads, and the bridge to the library's types.

use std::fmt;

use forcewin::{Cell, Game, Move, Player, Position};
use forcewin_minimax::{Rules, opponent};

#[derive(Clone)]
pub struct Setup {
    pub rules: Rules,
    pub board: Vec<u8>,
    pub turn: u8,
}

impl Setup {
    pub fn position(&self) -> Position {
        position(self.rules, &self.board, self.turn)
    }

    pub fn stones(&self) -> usize {
        stones(&self.board)
    }

    pub fn play(&mut self, mv: Move) {
        let cell = mv.cell().unwrap();
        self.board[cell.row * self.rules.columns + cell.column] = self.turn;
        self.turn = opponent(self.turn);
    }

    /// The same position turned or mirrored in every way that the rules allow, and with the
    /// colours swapped. Each comes with the original cell for each of its cells.
    pub fn images(&self) -> Vec<(Self, Vec<usize>)> {
        let Rules { columns, rows, gravity, .. } = self.rules;
        let symmetries = if gravity { 2 } else { 8 };
        let mut images = Vec::new();
        for symmetry in 0..symmetries {
            let [mirror, flip, transpose] = [1, 2, 4].map(|bit| symmetry & bit != 0);
            let origin = |index: usize| {
                let (row, column) = if transpose {
                    (index % rows, index / rows)
                } else {
                    (index / columns, index % columns)
                };
                let row = if flip { rows - 1 - row } else { row };
                let column = if mirror { columns - 1 - column } else { column };
                row * columns + column
            };
            let origins: Vec<_> = (0..self.board.len()).map(origin).collect();
            let (columns, rows) = if transpose { (rows, columns) } else { (columns, rows) };
            let rules = Rules { columns, rows, ..self.rules };
            let board: Vec<_> = origins.iter().map(|&origin| self.board[origin]).collect();
            let swap = |&stone: &u8| if stone == b'.' { stone } else { opponent(stone) };
            let swapped = board.iter().map(swap).collect();
            images.push((Self { rules, board, turn: self.turn }, origins.clone()));
            images.push((Self { rules, board: swapped, turn: opponent(self.turn) }, origins));
        }
        images
    }
}

/// The arguments with which `forcewin solve` repeats a failure.
impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.position();
        write!(f, "--game {} --turn {} {position}", position.game(), position.turn())
    }
}

pub fn position(rules: Rules, board: &[u8], turn: u8) -> Position {
    let mut game = Game::new(rules.columns, rules.rows, rules.k).unwrap();
    if rules.gravity {
        game = game.with_gravity();
    }
    if rules.exact {
        game = game.with_exact();
    }
    let player = |side| if side == b'x' { Player::X } else { Player::O };
    let stones = (0..board.len())
        .filter(|&index| board[index] != b'.')
        .map(|index| (cell(rules, index), player(board[index])));
    Position::from_stones(game, stones, Some(player(turn))).unwrap()
}

pub fn cell(rules: Rules, index: usize) -> Cell {
    Cell::new(index / rules.columns, index % rules.columns)
}

pub fn stones(board: &[u8]) -> usize {
    board.iter().filter(|&&stone| stone != b'.').count()
}
