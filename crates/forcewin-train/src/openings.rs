//! The games and the first moves that training starts from.

use fastrand::Rng;
use forcewin::{Cell, Game, Move};

/// Mostly Gomoku. The model knows a board only by its edges, so smaller ones teach it the rest.
pub fn any_game(random: &mut Rng, is_renju: bool) -> Game {
    let [columns, rows] =
        if random.u8(..8) == 0 { [(); 2].map(|()| random.usize(10..=15)) } else { [15; 2] };
    let game = Game::new(columns, rows, 5).expect("it is within the limits");
    match random.u8(..4) {
        _ if is_renju => Game::renju(columns, rows).expect("it is within the limits"),
        0 => game.with_exact(),
        _ => game,
    }
}

/// A few stones around any point but the very edge, and now and then one far from them.
pub fn opening(game: Game, random: &mut Rng) -> Vec<Move> {
    let mut middle = |size: usize| (random.usize(2..size - 2) + random.usize(2..size - 2)) / 2;
    let centre = Cell::new(middle(game.rows()), middle(game.columns()));
    let (length, mut moves) = (random.usize(2..=7), Vec::new());
    while moves.len() < length {
        let reach = random.choice([1, 2, 2, 3, 3, 7]).unwrap_or(1);
        let mut near = |at: usize| (at + random.usize(..=2 * reach)).wrapping_sub(reach);
        let cell = Cell::new(near(centre.row), near(centre.column));
        if game.contains(cell) && !moves.contains(&cell.into()) {
            moves.push(cell.into());
        }
    }
    moves
}
