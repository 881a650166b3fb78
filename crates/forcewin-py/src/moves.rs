//! The ways in which Python gives a move.

use forcewin::{Cell, FindMoveError, Position};
use pyo3::prelude::*;

use crate::game::actions;
use crate::words::refuse;

#[derive(FromPyObject)]
pub enum Move {
    Name(String),
    Action(usize),
    /// The row and the column.
    Place(usize, usize),
}

impl Move {
    /// The cell of this move, if it is legal in `position`.
    pub fn find(&self, position: &Position) -> PyResult<Cell> {
        let game = position.game();
        let check = |cell| position.play(cell).map(|_| cell).map_err(FindMoveError::Illegal);
        let found = match *self {
            Self::Name(ref name) => position.move_named(name.trim()),
            Self::Place(row, column) => check(Cell::new(row, column)),
            Self::Action(action) if action >= actions(game) => {
                let last = actions(game) - 1;
                let hint = "; a column's name, which counts from 1, is a string";
                let hint = if game.has_gravity() { hint } else { "" };
                return Err(refuse(format!("the actions are 0 to {last}{hint}")));
            }
            Self::Action(column) if game.has_gravity() => position.move_in_column(column),
            Self::Action(index) if index == game.area() => check(Cell::PASS),
            Self::Action(index) => check(game.cell(index)),
        };
        found.map_err(refuse)
    }
}
