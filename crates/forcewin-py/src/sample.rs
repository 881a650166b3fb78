//! Random positions, as the cells of an array.

use forcewin::Monitor;
use forcewin_analysis::sample::samples;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::cells;
use crate::game::Game;
use crate::watch::watch;

#[pyfunction]
pub fn sample<'py>(
    py: Python<'py>,
    game: &Game,
    count: usize,
    stones: (usize, usize),
    seed: u64,
) -> PyResult<Bound<'py, PyByteArray>> {
    let monitor = Monitor::new();
    let work = || {
        let mut boards = Vec::new();
        let positions = samples(game.0, stones.0..=stones.1, seed).take(count);
        for position in positions.take_while(|_| !monitor.is_interrupted()) {
            boards.extend(cells::of(&position));
        }
        boards
    };
    Ok(PyByteArray::new(py, &watch(py, &monitor, || Ok(()), work)?))
}
