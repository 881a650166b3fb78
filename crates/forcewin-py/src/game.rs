//! Games, and the numbers that arrays give to their moves.

use forcewin::Move;
use forcewin::internal::Facts;
use pyo3::prelude::*;

use crate::words::refuse;

#[pyclass(frozen)]
pub struct Game(pub forcewin::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        name.parse().map(Self).map_err(refuse)
    }

    #[getter]
    fn name(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn columns(&self) -> usize {
        self.0.columns()
    }

    #[getter]
    fn rows(&self) -> usize {
        self.0.rows()
    }

    #[getter]
    fn gravity(&self) -> bool {
        Facts::of(self.0).stones_fall
    }

    #[getter]
    fn actions(&self) -> usize {
        actions(self.0)
    }
}

/// How many actions there are: the columns with gravity, and otherwise the cells. In Renju a pass
/// comes last.
pub fn actions(game: forcewin::Game) -> usize {
    let Facts { stones_fall, may_pass, .. } = Facts::of(game);
    if stones_fall { game.columns() } else { game.area() + usize::from(may_pass) }
}

pub fn action(game: forcewin::Game, mv: Move) -> usize {
    match mv {
        Move::Stone(cell) if Facts::of(game).stones_fall => cell.column,
        _ => game.index(mv),
    }
}
