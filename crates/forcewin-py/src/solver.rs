//! What is behind one Python `Solver`.

use std::path::PathBuf;

use forcewin::Book;
use forcewin::internal::{SolverPool, cores};
use forcewin_view::answer;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::cells::Encoding;
use crate::game::Game;
use crate::label::Batch;
use crate::position::Position;
use crate::proof;
use crate::question::Question;
use crate::watch::watch;
use crate::words::refuse;

#[pyclass]
pub struct Solver {
    /// It never searches, and only hands its settings and its monitor to the pool.
    whole: forcewin::Solver,
    threads: usize,
    /// One solver with all the threads, or one for each thread.
    pool: SolverPool,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        memory: Option<usize>,
        threads: Option<usize>,
        built_in: bool,
        book: Option<&[u8]>,
    ) -> PyResult<Self> {
        let book = book.map(Book::read).transpose().map_err(refuse)?;
        let memory = memory.unwrap_or_else(forcewin::Solver::default_memory);
        let threads = threads.unwrap_or_else(cores);
        let whole = forcewin::Solver::new().memory(memory).threads(threads);
        let whole = if built_in { whole } else { whole.book(book) };
        Ok(Self { pool: SolverPool::new(&whole, 1), whole, threads })
    }

    fn solve(
        &mut self,
        position: &Position,
        question: &Question,
        proof: Option<(PathBuf, PathBuf)>,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<(String, Option<String>)> {
        let (position, question) = (&position.0, &question.0);
        let (found, excuse) = self.search(tick, |solver| match proof {
            None => Ok((solver.solve(position, question), None)),
            Some((file, name)) => proof::write(solver, position, question, &file, &name),
        })??;
        Ok((answer::json(position, question, &found), excuse))
    }

    fn label<'py>(
        &mut self,
        cells: &[u8],
        encoding: (PyRef<'py, Game>, Option<String>, bool),
        question: &Question,
        tick: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (game, turn, is_relative) = encoding;
        let encoding = Encoding::new(&game, turn.as_deref(), is_relative)?;
        let area = game.0.area();
        let read = |index: usize| encoding.read(&cells[index * area..][..area]).ok();
        self.label_batch(&Batch::new(game.0, cells.len() / area, &read, &question.0), tick)
    }

    fn label_positions<'py>(
        &mut self,
        positions: Vec<Py<Position>>,
        game: &Game,
        question: &Question,
        tick: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let read = |index: usize| Some(positions[index].get().0.clone());
        self.label_batch(&Batch::new(game.0, positions.len(), &read, &question.0), tick)
    }
}

impl Solver {
    fn label_batch<'py>(
        &mut self,
        batch: &Batch<'_>,
        tick: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        PyBytes::new_with(tick.py(), batch.bytes(), |records| {
            self.run(self.threads, tick, || batch.done() as u64, |pool| batch.run(pool, records))
        })
    }

    /// Runs `work` with one solver that has all the threads. `tick` gets the nodes.
    fn search<T: Send>(
        &mut self,
        tick: &Bound<'_, PyAny>,
        work: impl FnOnce(&mut forcewin::Solver) -> T + Send,
    ) -> PyResult<T> {
        let monitor = self.whole.watched_by().clone();
        self.run(1, tick, || monitor.nodes(), |pool| work(&mut pool.solvers()[0]))
    }

    /// Runs `work` with so many solvers, which keep their tables if there were as many before.
    /// `tick` gets the `progress`.
    fn run<T: Send>(
        &mut self,
        solvers: usize,
        tick: &Bound<'_, PyAny>,
        progress: impl Fn() -> u64,
        work: impl FnOnce(&mut SolverPool) -> T + Send,
    ) -> PyResult<T> {
        if self.pool.solvers().len() != solvers {
            self.pool = SolverPool::new(&self.whole, solvers);
        }
        let monitor = self.whole.watched_by();
        monitor.reset();
        watch(tick.py(), monitor, || tick.call1((progress(),)).map(drop), || work(&mut self.pool))
    }
}
