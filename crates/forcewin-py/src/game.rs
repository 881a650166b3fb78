//! Games, and the numbers that arrays give to their moves.

use forcewin::Cell;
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
        self.0.has_gravity()
    }

    #[getter]
    fn actions(&self) -> usize {
        actions(self.0)
    }
}

/// How many actions there are: the columns with gravity, and otherwise the cells. In Renju a pass
/// comes last.
pub fn actions(game: forcewin::Game) -> usize {
    if game.has_gravity() { game.columns() } else { game.area() + usize::from(game.is_renju()) }
}

pub fn action(game: forcewin::Game, cell: Cell) -> usize {
    match cell {
        Cell::PASS => game.area(),
        _ if game.has_gravity() => cell.column,
        _ => game.index(cell),
    }
}
