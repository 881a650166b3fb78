//! The ways in which Python gives a move.

use forcewin::internal::Facts;
use forcewin::{Cell, FindMoveError, Move, Position};
use pyo3::prelude::*;

use crate::game::actions;
use crate::words::refuse;

#[derive(FromPyObject)]
pub enum GivenMove {
    Name(String),
    Action(usize),
    /// The row and the column.
    Place(usize, usize),
}

impl GivenMove {
    /// This move, if it is legal in `position`.
    pub fn find(&self, position: &Position) -> PyResult<Move> {
        let game = position.game();
        let check = |mv: Move| position.play(mv).map(|_| mv).map_err(FindMoveError::Illegal);
        let found = match *self {
            Self::Name(ref name) => position.move_named(name.trim()),
            Self::Place(row, column) => check(Cell::new(row, column).into()),
            Self::Action(action) if action >= actions(game) => {
                let last = actions(game) - 1;
                let hint = "; a column's name, which counts from 1, is a string";
                let hint = if Facts::of(game).stones_fall { hint } else { "" };
                return Err(refuse(format!("the actions are 0 to {last}{hint}")));
            }
            Self::Action(column) if Facts::of(game).stones_fall => {
                position.move_in_column(column).map(Move::Stone)
            }
            Self::Action(index) => check(game.nth_move(index)),
        };
        found.map_err(refuse)
    }
}
