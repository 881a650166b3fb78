//! Moves of a player who does not think.

use fastrand::Rng;
use forcewin::{Cell, Position};

/// A block if one is needed, or else any cell within two of a stone, or of the centre on an empty board.
pub fn near_move(position: &Position, random: &mut Rng) -> Cell {
    let game = position.game();
    let mut stones = Vec::from_iter(game.cells().filter(|&cell| position.stone(cell).is_some()));
    if stones.is_empty() {
        stones.push(Cell::new(game.rows() / 2, game.columns() / 2));
    }
    let is_near = |cell: &Cell| {
        stones.iter().any(|it| it.row.abs_diff(cell.row).max(it.column.abs_diff(cell.column)) <= 2)
    };
    let near =
        Vec::from_iter(position.legal_moves().filter_map(forcewin::Move::cell).filter(is_near));
    let block = near.iter().find(|&&cell| position.would_win(position.turn().opponent(), cell));
    *block.or(random.choice(&near)).expect("a cell near a stone is free")
}
