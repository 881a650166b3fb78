//! Random positions, as the cells of an array.

use forcewin::Position;
use forcewin::internal::SolverPool;
use forcewin_analysis::play::Level;
use forcewin_analysis::sample::{played, samples};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::game::Game;
use crate::watch::watch;
use crate::words::refuse;
use crate::{cells, settings};

#[pyfunction]
pub fn sample<'py>(
    py: Python<'py>,
    game: &Game,
    count: usize,
    stones: (usize, usize),
    seed: u64,
    level: Option<usize>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (level, solver) =
        (level.map(Level::new).transpose().map_err(refuse)?, settings::solver(None, None));
    let monitor = solver.watched_by();
    let work = || {
        let positions: Box<dyn Iterator<Item = Position>> = match level {
            None => Box::new(samples(game.0, stones.0..=stones.1, seed).take(count)),
            Some(level) => {
                let pool = &mut SolverPool::new(&solver, solver.thread_limit());
                Box::new(
                    played::sample(pool, (game.0, level), count, stones.0..=stones.1, seed)
                        .into_iter(),
                )
            }
        };
        let mut boards = Vec::new();
        for position in positions.take_while(|_| !monitor.is_interrupted()) {
            boards.extend(cells::of(&position));
        }
        boards
    };
    Ok(PyByteArray::new(py, &watch(py, monitor, || Ok(()), work)?))
}
