//! What is behind one Python `Solver`.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use forcewin::Book;
use forcewin::internal::{SolverPool, cores};
use forcewin_analysis::defend::defend;
use forcewin_analysis::explain::{Request, explain};
use forcewin_analysis::puzzles::Puzzles;
use forcewin_analysis::review::review_in_steps;
use forcewin_view::answer;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::cells::Encoding;
use crate::game::Game;
use crate::label::Batch;
use crate::position::Position;
use crate::question::Question;
use crate::record::Record;
use crate::watch::watch;
use crate::words::refuse;
use crate::{proof, run, shown};

#[pyclass]
pub struct Solver {
    /// It never searches, and only hands its settings and its monitor to the pool.
    whole: forcewin::Solver,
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
        Ok(Self { pool: SolverPool::new(&whole, 1), whole })
    }

    fn solve(
        &mut self,
        position: &Position,
        question: &Question,
        proof: Option<proof::Destination>,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<(String, Option<String>)> {
        let (position, question) = (&position.0, &question.0);
        let (found, excuse) = self.search(tick, |solver| match proof {
            None => Ok((solver.solve(position, question), None)),
            Some(file) => proof::write(solver, position, question, &file),
        })??;
        Ok((answer::json(position, question, &found), excuse))
    }

    fn work(&mut self, root: &Position, job: &str, tick: &Bound<'_, PyAny>) -> PyResult<String> {
        self.search(tick, |solver| run::work(solver, &root.0, job))?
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

    fn explain(
        &mut self,
        position: &Position,
        tried: Option<usize>,
        depth: Option<usize>,
        limits: &Question,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<(String, String, String)> {
        let request = Request::new().tried(tried.map(|index| position.0.game().nth_move(index)));
        let request = request.depth(depth).time(limits.0.time).nodes(limits.0.nodes);
        let work = |solver: &mut forcewin::Solver| {
            explain(solver, &position.0, &request).map(|found| shown::explanation(&found))
        };
        self.search(tick, work)?.map_err(refuse)
    }

    fn defend(
        &mut self,
        position: &Position,
        question: &Question,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<(String, String)> {
        let found = self.search(tick, |solver| defend(solver, &position.0, &question.0))?;
        Ok(shown::defences(&found.map_err(refuse)?))
    }

    fn review(
        &mut self,
        record: &Record,
        question: &Question,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<(String, String)> {
        let found = self.search_in_steps(tick, |solver, step_done| {
            review_in_steps(solver, &record.start, &record.moves, &question.0, step_done)
        })?;
        Ok(shown::review(&found.map_err(refuse)?, record.line))
    }

    fn puzzles(
        &mut self,
        kind: (PyRef<'_, Game>, usize, bool),
        count: usize,
        seed: u64,
        limits: &Question,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<(Vec<shown::ShownPuzzle>, Option<String>)> {
        let (game, moves, is_unique) = (kind.0.0, kind.1, kind.2);
        self.search_in_steps(tick, |solver, step_done| {
            let mut source =
                Puzzles::new(game, moves).seed(seed).unique(is_unique).time(limits.0.time);
            let mut found = Vec::new();
            while found.len() < count && !solver.watched_by().is_interrupted() {
                let made = found.len();
                match source.find(solver) {
                    Ok(puzzle) => found.push(shown::puzzle(&puzzle, made)),
                    Err(end) => return (found, Some(shown::shortage(end, made))),
                }
                step_done();
            }
            (found, None)
        })
    }
}

impl Solver {
    fn label_batch<'py>(
        &mut self,
        batch: &Batch<'_>,
        tick: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let threads = batch.room_for_threads(&self.whole);
        PyBytes::new_with(tick.py(), batch.bytes(), |records| {
            self.run(threads, tick, || batch.done() as u64, |pool| batch.run(pool, records))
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

    /// Like [`Self::search`], but `tick` gets how often `work` has called its second argument.
    fn search_in_steps<T: Send>(
        &mut self,
        tick: &Bound<'_, PyAny>,
        work: impl FnOnce(&mut forcewin::Solver, &mut dyn FnMut()) -> T + Send,
    ) -> PyResult<T> {
        let steps = AtomicU64::new(0);
        let step_done = &mut || _ = steps.fetch_add(1, Relaxed);
        self.run(1, tick, || steps.load(Relaxed), |pool| work(&mut pool.solvers()[0], step_done))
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
