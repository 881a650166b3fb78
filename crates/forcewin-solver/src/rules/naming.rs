//! Finding a move by its name or its column.

use super::{Cell, Facts, Game, Move, MoveError, Position};

/// Why a name or a column stands for no legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FindMoveError {
    /// Nothing on the board of this game is called so.
    #[error("the board has no such place, only {}", span(*.0))]
    NoSuchPlace(Game),
    /// A column is a move only with gravity.
    #[error("a column alone is no move without gravity")]
    NoGravity,
    /// The column has no empty cell.
    #[error("the column is full")]
    ColumnFull,
    /// The place exists, but no stone may go there.
    #[error(transparent)]
    Illegal(MoveError),
}

impl Position {
    /// The move that [`Game::move_name`] calls `name`, in either case, if it can be [played](Self::play).
    ///
    /// ```
    /// use forcewin::{Cell, Game, Position};
    ///
    /// assert_eq!(Position::new(Game::GOMOKU).move_named("h8")?, Cell::new(7, 7));
    /// assert_eq!(Position::new(Game::CONNECT4).move_named("4")?, Cell::new(5, 3));
    /// # Ok::<(), forcewin::FindMoveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`FindMoveError`].
    pub fn move_named(&self, name: &str) -> Result<Move, FindMoveError> {
        let game = self.game();
        let (name, unknown) = (name.to_ascii_lowercase(), FindMoveError::NoSuchPlace(game));
        if game.has_gravity() {
            let column = (0..game.columns()).find(|column| (column + 1).to_string() == name);
            return self.move_in_column(column.ok_or(unknown)?).map(Move::Stone);
        }
        let named = game.move_at(&name).filter(|&mv| mv != Move::Pass || Facts::of(game).may_pass);
        let mv = named.ok_or(unknown)?;
        self.play(mv).map(|_| mv).map_err(FindMoveError::Illegal)
    }

    /// The side to move and the [closing moves](Self::closing_moves): `x`, or `o after pass`.
    pub fn turn_in_words(&self) -> String {
        let names = self.closing_moves().into_iter().map(|mv| self.game().coordinates(mv));
        match Vec::from_iter(names).join(" ") {
            names if names.is_empty() => self.turn().to_string(),
            names => format!("{} after {names}", self.turn()),
        }
    }

    /// With gravity, the cell on which a stone lands in `column`, counted from 0 as in [`Cell`].
    ///
    /// ```
    /// use forcewin::{Cell, Game, Position};
    ///
    /// let position = Position::new(Game::CONNECT4).play(Cell::new(5, 0))?;
    /// assert_eq!(position.move_in_column(0)?, Cell::new(4, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`FindMoveError`].
    pub fn move_in_column(&self, column: usize) -> Result<Cell, FindMoveError> {
        let game = self.game();
        if !game.has_gravity() {
            return Err(FindMoveError::NoGravity);
        } else if column >= game.columns() {
            return Err(FindMoveError::NoSuchPlace(game));
        } else if self.is_over() {
            return Err(FindMoveError::Illegal(MoveError::GameOver));
        }
        let mut upwards = (0..game.rows()).rev().map(|row| Cell::new(row, column));
        upwards.find(|&cell| self.stone(cell).is_none()).ok_or(FindMoveError::ColumnFull)
    }
}

/// `a1 to d4`
fn span(game: Game) -> String {
    let corners = [Cell::new(game.rows() - 1, 0), Cell::new(0, game.columns() - 1)];
    corners.map(|cell| game.move_name(cell)).join(" to ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{all_games, for_each_case};

    #[test]
    fn a_name_is_found_exactly_if_a_legal_move_has_it() {
        for game in all_games() {
            for_each_case(game, |case| {
                for name in game.cells().map(|cell| game.move_name(cell)) {
                    let legal = case.position.legal_moves().find(|&at| game.move_name(at) == name);
                    assert_eq!(case.position.move_named(&name.to_uppercase()).ok(), legal);
                }
            });
        }
    }

    #[test]
    fn each_refusal_names_its_cause() {
        let full = crate::testing::columns("111111");
        assert_eq!(full.move_named("1"), Err(FindMoveError::ColumnFull));
        let beyond = full.move_in_column(7).unwrap_err();
        assert_eq!(beyond.to_string(), "the board has no such place, only 1 to 7");
        assert_eq!(Position::new(Game::GOMOKU).move_in_column(0), Err(FindMoveError::NoGravity));
    }
}
