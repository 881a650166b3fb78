//! The lines with which a side can still win, and what they say of a cell.

use forcewin::internal::Line;
use forcewin::{Cell, Player, Position};

/// The empty cells of each line that `player` could still win with.
pub(crate) fn live(position: &Position, player: Player) -> Vec<Vec<Cell>> {
    let live = Line::all(position.game()).filter(|line| line.is_live(position, player));
    live.map(|line| line.cells().filter(|&cell| position.stone(cell).is_none()).collect()).collect()
}

/// The legal moves, with those first that lie on the fullest live lines of these sides.
///
/// This is a guess at their worth, and proves nothing.
pub(crate) fn promising_moves(position: &Position, sides: &[Player]) -> Vec<Cell> {
    by_promise(position, sides, position.legal_moves().collect())
}

/// Sorts `moves` as [`promising_moves`] does. Those of equal promise keep their order.
pub(crate) fn by_promise(position: &Position, sides: &[Player], mut moves: Vec<Cell>) -> Vec<Cell> {
    let index = |cell: &Cell| position.game().index(*cell);
    let mut weights = vec![0.0; position.game().area()];
    for gaps in sides.iter().flat_map(|&side| live(position, side)) {
        gaps.iter().for_each(|cell| weights[index(cell)] += 0.25_f64.powi(gaps.len() as i32));
    }
    moves.sort_by(|a, b| weights[index(b)].total_cmp(&weights[index(a)]));
    moves
}

/// The empty cells on which `player` would win, playable or not.
pub fn winning_cells(position: &Position, player: Player) -> Vec<Cell> {
    position.game().cells().filter(|&cell| position.would_win(player, cell)).collect()
}
