//! Whole small games, with plain minimax's word on each position, for the tests of the shortcuts.

use forcewin_minimax::{Minimax, Rules, Value};

use crate::bits::{BitSet, Bits};
use crate::board::{Board, Fixed, Geometry};
use crate::rules::{Game, Player, Position};
use crate::system::Portable;

pub(crate) type Small = Fixed<Portable, 1, 1, 5>;

pub(crate) fn game(columns: usize, rows: usize, k: usize) -> Game {
    Game::new(columns, rows, k).unwrap()
}

/// Games without gravity that minimax solves in a moment.
pub(crate) fn open_games() -> Vec<Game> {
    let plain = [game(3, 3, 3), game(4, 3, 3), game(5, 2, 3), game(6, 2, 4), game(10, 1, 3)];
    let exact = [game(4, 3, 3), game(10, 1, 3), game(9, 1, 2)].map(Game::with_exact);
    plain.into_iter().chain(exact).collect()
}

/// Games of every rule.
pub(crate) fn all_games() -> Vec<Game> {
    let gravity = game(4, 4, 3).with_gravity();
    open_games().into_iter().chain([gravity, gravity.with_exact()]).collect()
}

/// One position, and the reference for its game.
pub(crate) struct Case<'a> {
    pub geometry: &'a Geometry<Small>,
    pub position: Position,
    cells: &'a [u8],
    minimax: &'a mut Minimax,
}

impl Case<'_> {
    pub fn board(&self, attacker: Player) -> Board<Small> {
        Board::new(self.geometry, &self.position, attacker)
    }

    pub fn value(&mut self) -> Value {
        self.minimax.value(self.cells, byte(self.position.turn()))
    }

    pub fn moves(&mut self) -> Vec<(usize, Value)> {
        self.minimax.moves(self.cells, byte(self.position.turn()))
    }

    /// Whether `attacker` wins with at most this many more stones.
    pub fn wins(&mut self, attacker: Player, stones: usize) -> bool {
        self.wins_after(None, attacker, stones)
    }

    /// The same, if the side to move has to begin with the move `first`.
    pub fn wins_after(&mut self, first: Option<usize>, attacker: Player, stones: usize) -> bool {
        let value = match first {
            Some(first) => self.moves().into_iter().find(|&(cell, _)| cell == first).unwrap().1,
            None => self.value(),
        };
        is_win(value, attacker == self.position.turn(), stones)
    }

    /// Whether `attacker` wins, once `owner` has been given these `extra` stones.
    pub fn wins_with(&mut self, extra: Bits<1>, owner: Player, attacker: Player) -> bool {
        let mut cells = self.cells.to_vec();
        extra.iter().for_each(|cell| cells[cell] = byte(owner));
        if rules(self.position.game()).has_won(&cells, byte(owner)) {
            return owner == attacker;
        }
        let turn = self.position.turn();
        is_win(self.minimax.value(&cells, byte(turn)), attacker == turn, cells.len())
    }
}

fn is_win(value: Value, for_mover: bool, stones: usize) -> bool {
    match value {
        Value::Win(plies) => for_mover && plies < 2 * stones,
        Value::Loss(plies) => !for_mover && plies <= 2 * stones,
        Value::Draw => false,
    }
}

fn rules(game: Game) -> Rules {
    let (gravity, exact) = (game.has_gravity(), game.is_exact());
    Rules { columns: game.columns(), rows: game.rows(), k: game.k(), gravity, exact }
}

/// Visits every position of `game` that can arise and is not over.
pub(crate) fn for_each_case(game: Game, mut visit: impl FnMut(&mut Case<'_>)) {
    let rules = rules(game);
    let geometry = &Geometry::new(game, Portable).unwrap();
    let mut minimax = Minimax::new(rules);
    rules.for_each_reachable(|cells, _| {
        let stones = game.cells().zip(cells).filter(|(_, stone)| **stone != b'.');
        let stones =
            stones.map(|(at, &stone)| (at, if stone == b'x' { Player::X } else { Player::O }));
        let position = Position::from_stones(game, stones, None).unwrap();
        if !position.is_over() {
            visit(&mut Case { geometry, position, cells, minimax: &mut minimax });
        }
    });
}

fn byte(player: Player) -> u8 {
    if player == Player::X { b'x' } else { b'o' }
}

/// The game of Connect Four with these columns, counted from 1.
pub(crate) fn columns(digits: &str) -> Position {
    played(Game::CONNECT4, digits.split("").filter(|digit| !digit.is_empty()))
}

/// The position after the moves with these names.
pub(crate) fn played<'a>(game: Game, names: impl IntoIterator<Item = &'a str>) -> Position {
    let play = |position: Position, name| position.play(position.move_named(name).unwrap());
    names.into_iter().try_fold(Position::new(game), play).unwrap()
}
