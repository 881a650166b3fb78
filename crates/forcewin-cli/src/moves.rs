//! The move that a name stands for.

use forcewin::{Cell, Position};

/// The legal move among the `cells` that have some name, or why there is none. With gravity, a
/// column's name fits all its cells.
pub fn among(position: &Position, cells: impl Iterator<Item = Cell>) -> Result<Cell, String> {
    let (game, cells) = (position.game(), Vec::from_iter(cells));
    if let Some(&cell) = cells.iter().find(|&&cell| position.play(cell).is_ok()) {
        return Ok(cell);
    }
    let is_column = game.has_gravity() && cells.len() == game.rows();
    Err(match cells.first().and_then(|&cell| position.play(cell).err()) {
        Some(_) if is_column && !position.is_over() => "the column is full".into(),
        Some(error) => error.to_string(),
        None => {
            let corners = [Cell::new(game.rows() - 1, 0), Cell::new(0, game.columns() - 1)];
            let [first, last] = corners.map(|cell| game.move_name(cell));
            format!("the board has no such place, only {first} to {last}")
        }
    })
}
