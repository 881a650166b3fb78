//! Turning and mirroring the board.

use super::{Cell, Game, Move, Placement, Player, Position};

/// A map of the board onto itself that keeps every position's value: it may swap rows with columns,
/// and then flip either.
#[derive(Clone, Copy)]
pub struct Symmetry {
    swaps: bool,
    flips_rows: bool,
    flips_columns: bool,
}

impl Symmetry {
    /// The symmetries that keep the rules of `game`. The first leaves the board as it is.
    pub fn all(game: Game) -> impl Iterator<Item = Self> {
        let every = (0..8).map(|bits| Self {
            swaps: bits & 4 != 0,
            flips_rows: bits & 2 != 0,
            flips_columns: bits & 1 != 0,
        });
        every.filter(move |symmetry| match game.placement() {
            // Down has to stay down.
            Placement::LowestInColumn => !symmetry.swaps && !symmetry.flips_rows,
            Placement::AnyEmptyCell => !symmetry.swaps || game.rows() == game.columns(),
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

    /// The image of a move.
    pub fn apply(self, game: Game, mv: Move) -> Move {
        mv.cell().map_or(Move::Pass, |cell| self.cell(game, cell).into())
    }

    /// Every image of a position, itself first.
    pub fn images(position: &Position) -> impl Iterator<Item = Position> {
        Self::all(position.game()).map(|symmetry| symmetry.position(position))
    }

    /// The image of a position.
    pub fn position(self, position: &Position) -> Position {
        position.mapped(|cell| self.cell(position.game(), cell))
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        let (flips_rows, flips_columns) = (self.flips_columns, self.flips_rows);
        if self.swaps { Self { swaps: true, flips_rows, flips_columns } } else { self }
    }

    /// The image that a position shares with all its images, and with no other position.
    pub fn canonical(position: &Position) -> Position {
        Self::to_canonical(position).1
    }

    /// A symmetry that gives the [canonical](Self::canonical) image, and that image.
    pub fn to_canonical(position: &Position) -> (Self, Position) {
        let images =
            Self::all(position.game()).map(|symmetry| (symmetry, symmetry.position(position)));
        let stones = |image: &Position| [Player::X, Player::O].map(|side| *image.stones_of(side));
        images.min_by_key(|(_, image)| stones(image)).expect("a position is its own image")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn an_inverse_undoes_its_symmetry() {
        let (game, cell) = (Game::GOMOKU, Cell::new(1, 4));
        assert!(Symmetry::all(game).all(|it| it.inverse().cell(game, it.cell(game, cell)) == cell));
    }

    #[test]
    fn opening_moves_fall_into_the_known_classes() {
        let oblong = Game::new(4, 3, 3).unwrap();
        for (game, classes) in [(Game::TICTACTOE, 3), (oblong, 4), (Game::CONNECT4, 4)] {
            let empty = Position::new(game);
            let keys: HashSet<_> = empty
                .legal_moves()
                .map(|cell| Symmetry::canonical(&empty.play(cell).unwrap()))
                .collect();
            assert_eq!(keys.len(), classes, "{game}");
        }
    }
}
