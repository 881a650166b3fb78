//! Where stones can go, and where they would complete a line.

use forcewin::{Cell, Move, Player, Position};

/// The cells of the legal moves.
pub fn stone_moves(position: &Position) -> impl Iterator<Item = Cell> {
    position.legal_moves().filter_map(Move::cell)
}

/// The cells on which `player` would win at once, were it his turn.
pub fn wins_at_once(position: &Position, player: Player) -> Vec<Move> {
    let mut wins = winning_moves(position, player);
    wins.retain(|&mv| position.play(mv).is_ok());
    wins
}

/// The same, whether or not a stone can rest there yet.
pub fn winning_moves(position: &Position, player: Player) -> Vec<Move> {
    position
        .game()
        .cells()
        .filter(|&cell| position.would_win(player, cell))
        .map(Move::Stone)
        .collect()
}

/// The same stones with the other side to move, in a game that nobody has won.
pub(crate) fn passed(position: &Position) -> Position {
    position.with_turn(position.turn().opponent()).expect("nobody has won")
}
