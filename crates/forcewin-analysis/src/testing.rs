//! Random positions, and their values by plain minimax.

use forcewin::{Game, Position};
use forcewin_minimax::{Minimax, Renju, Rules, Value};

use crate::lines::stone_moves;

const GAMES: [&str; 9] = [
    "3,3,3",
    "4,3,3",
    "4,4,4",
    "5,4,4",
    "6,2,3,exact",
    "4,4,3,gravity",
    "5,4,4,gravity",
    "5,3,3,gravity,exact",
    "7,1,5,renju",
];

/// So many positions of each of several games, with up to ten empty cells. A few are over.
pub fn positions(count: usize) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(1568);
    GAMES.repeat(count).into_iter().map(move |name| {
        let game: Game = name.parse().unwrap();
        let mut position = Position::new(game);
        for left in (0..game.cells().count().saturating_sub(random.usize(..=10))).rev() {
            let children = stone_moves(&position).map(|cell| position.play(cell).unwrap());
            let children: Vec<_> = children.filter(|next| left == 0 || !next.is_over()).collect();
            position = random.choice(children).unwrap_or(position);
        }
        position
    })
}

pub fn value(position: &Position) -> Value {
    let game = position.game();
    let (columns, rows, k) = (game.columns(), game.rows(), game.k());
    let rules = Rules { columns, rows, k, gravity: game.has_gravity(), exact: game.is_exact() };
    let board = position.to_string().replace('/', "");
    let (board, turn) = (board.as_bytes(), position.turn().to_string().as_bytes()[0]);
    match position.closing_moves().len() {
        _ if !game.is_renju() => Minimax::new(rules).value(board, turn),
        _ if position.final_foul().is_some() => Value::Loss(0),
        2 => Value::Draw,
        passes => Renju::new(columns, rows).value(board, turn, passes == 1),
    }
}
