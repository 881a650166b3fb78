//! Where lines can be completed.

use forcewin::{Cell, Player, Position};

/// The empty cells on which `player` would win, playable or not.
pub fn winning_cells(position: &Position, player: Player) -> Vec<Cell> {
    position.game().cells().filter(|&cell| position.would_win(player, cell)).collect()
}
