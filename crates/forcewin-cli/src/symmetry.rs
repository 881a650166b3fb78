//! Turning and mirroring the board.

use forcewin::{Cell, Game, Position};

/// One way to turn or mirror a board: swap rows with columns, and then flip either.
#[derive(Clone, Copy)]
pub struct Symmetry {
    swaps: bool,
    flips_rows: bool,
    flips_columns: bool,
}

impl Symmetry {
    /// Those that keep the rules of `game`. The first leaves the board as it is.
    pub fn all(game: Game) -> impl Iterator<Item = Self> {
        let every = (0..8).map(|bits| Self {
            swaps: bits & 4 != 0,
            flips_rows: bits & 2 != 0,
            flips_columns: bits & 1 != 0,
        });
        every.filter(move |symmetry| match game.has_gravity() {
            true => !symmetry.swaps && !symmetry.flips_rows,
            false => !symmetry.swaps || game.rows() == game.columns(),
        })
    }

    /// Where a cell goes.
    pub fn cell(self, game: Game, Cell { row, column }: Cell) -> Cell {
        let (row, column) = if self.swaps { (column, row) } else { (row, column) };
        Cell::new(
            if self.flips_rows { game.rows() - 1 - row } else { row },
            if self.flips_columns { game.columns() - 1 - column } else { column },
        )
    }

    fn position(self, position: &Position) -> Position {
        let game = position.game();
        let stones = game.cells().filter_map(|at| Some((self.cell(game, at), position.stone(at)?)));
        Position::from_stones(game, stones, Some(position.turn()))
            .expect("a symmetry keeps the rules")
    }
}

/// Every image of a position, itself first.
pub fn images(position: &Position) -> impl Iterator<Item = Position> {
    Symmetry::all(position.game()).map(|symmetry| symmetry.position(position))
}

/// Text that two positions of a game share exactly if one is an image of the other.
pub fn key(position: &Position) -> String {
    let least = images(position).map(|image| image.to_string()).min();
    format!("{} {}", least.unwrap_or_default(), position.turn())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn opening_moves_fall_into_the_known_classes() {
        let oblong = Game::new(4, 3, 3).unwrap();
        for (game, classes) in [(Game::TICTACTOE, 3), (oblong, 4), (Game::CONNECT4, 4)] {
            let empty = Position::new(game);
            let keys: HashSet<_> =
                empty.legal_moves().map(|cell| key(&empty.play(cell).unwrap())).collect();
            assert_eq!(keys.len(), classes, "{game}");
        }
    }
}
