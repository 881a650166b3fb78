//! The solvers behind one Python `Solver`.

use std::num::NonZero;
use std::path::PathBuf;
use std::{mem, thread};

use forcewin::{Book, Monitor, Solver};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::label::Batch;
use crate::position::{Encoding, Game, Position, refuse};
use crate::question::Question;
use crate::watch::watch;
use crate::{answer, proof};

#[pyclass]
pub struct Crew {
    memory: usize,
    threads: usize,
    /// The book to use in place of the built-in ones, which may be none.
    book: Option<Option<Book>>,
    /// One solver with all the threads, or one for each thread. They share out the memory.
    solvers: Vec<Solver>,
}

#[pymethods]
impl Crew {
    #[new]
    fn new(
        memory: Option<usize>,
        threads: Option<usize>,
        built_in: bool,
        book: Option<&[u8]>,
    ) -> PyResult<Self> {
        let book = book.map(Book::read).transpose().map_err(refuse)?;
        Ok(Self {
            memory: memory.unwrap_or_else(Solver::default_memory),
            threads: threads
                .unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get)),
            book: (!built_in).then_some(book),
            solvers: Vec::new(),
        })
    }

    fn solve<'py>(
        &mut self,
        position: &Position,
        question: &Question,
        proof: Option<(PathBuf, bool)>,
        tick: &Bound<'py, PyAny>,
    ) -> PyResult<(Bound<'py, PyDict>, Option<String>)> {
        let (py, monitor) = (tick.py(), self.muster(1));
        let (solver, position) = (&mut self.solvers[0], &position.0);
        let tick = || tick.call1((monitor.nodes(),)).map(drop);
        let (answer, excuse) = watch(py, &monitor, tick, || match proof {
            None => Ok((solver.solve(position, &question.inner), None)),
            Some((path, is_gzip)) => {
                proof::write(solver, position, &question.inner, &path, is_gzip)
            }
        })??;
        Ok((answer::to_dict(py, position, question, &answer)?, excuse))
    }

    fn label<'py>(
        &mut self,
        cells: &[u8],
        encoding: (PyRef<'py, Game>, Option<String>, bool),
        question: &Question,
        tick: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (py, (game, turn, is_relative)) = (tick.py(), encoding);
        let batch =
            Batch::new(cells, Encoding::new(&game, turn.as_deref(), is_relative)?, question);
        let monitor = self.muster(self.threads);
        let tick = || tick.call1((batch.done(),)).map(drop);
        PyBytes::new_with(py, batch.bytes(), |records| {
            Ok(watch(py, &monitor, tick, || batch.run(&mut self.solvers, &monitor, records))??)
        })
    }
}

impl Crew {
    /// Readies so many solvers, with their tables if there were as many before, under a new monitor.
    fn muster(&mut self, count: usize) -> Monitor {
        if self.solvers.len() != count {
            let new = |_| {
                let solver =
                    Solver::new().memory(self.memory / count).threads(self.threads / count);
                match &self.book {
                    Some(book) => solver.book(book.clone()),
                    None => solver,
                }
            };
            self.solvers = (0..count).map(new).collect();
        }
        let monitor = Monitor::new();
        for solver in &mut self.solvers {
            *solver = mem::take(solver).monitor(monitor.clone());
        }
        monitor
    }
}
