//! The lines with which a side can still win, and what they say of a cell.

use forcewin::{Cell, Player, Position};

/// The empty cells of each line that `player` could still win with.
pub fn live(position: &Position, player: Player) -> Vec<Vec<Cell>> {
    let game = position.game();
    let k = game.k() as isize;
    let gaps_of = |start: Cell, (down, right): (isize, isize)| {
        let at = |steps: isize| {
            let row = start.row.checked_add_signed(down * steps)?;
            let column = start.column.checked_add_signed(right * steps)?;
            (row < game.rows() && column < game.columns()).then_some(Cell::new(row, column))
        };
        let holds = |cell: Cell, side: Player| position.stone(cell) == Some(side);
        let mut cells: Vec<Cell> = (0..k).map(at).collect::<Option<_>>()?;
        let is_blocked = cells.iter().any(|&cell| holds(cell, player.opponent()));
        let is_spoilt =
            game.is_exact() && [-1, k].into_iter().filter_map(at).any(|cell| holds(cell, player));
        cells.retain(|&cell| !holds(cell, player));
        (!is_blocked && !is_spoilt).then_some(cells)
    };
    let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
    game.cells().flat_map(|start| directions.map(|way| gaps_of(start, way))).flatten().collect()
}

/// The legal moves, with those first that lie on the fullest live lines of these sides.
///
/// This is a guess at their worth, and proves nothing.
pub fn promising_moves(position: &Position, sides: &[Player]) -> Vec<Cell> {
    by_promise(position, sides, position.legal_moves().collect())
}

/// Sorts `moves` as [`promising_moves`] does. Those of equal promise keep their order.
pub fn by_promise(position: &Position, sides: &[Player], mut moves: Vec<Cell>) -> Vec<Cell> {
    let columns = position.game().columns();
    let index = |cell: &Cell| cell.row * columns + cell.column;
    let mut weights = vec![0.0; columns * position.game().rows()];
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
