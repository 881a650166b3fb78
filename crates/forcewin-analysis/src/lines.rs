//! Where stones can go, and where they would complete a line.

use forcewin::{Cell, Player, Position};

/// The legal moves but for a pass.
pub fn stone_moves(position: &Position) -> impl Iterator<Item = Cell> {
    position.legal_moves().filter(|&cell| cell != Cell::PASS)
}

/// The empty cells on which `player` would win, playable or not.
pub fn winning_cells(position: &Position, player: Player) -> Vec<Cell> {
    position.game().cells().filter(|&cell| position.would_win(player, cell)).collect()
}
