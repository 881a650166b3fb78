//! A long run whose jobs are done elsewhere. Jobs and reports cross over as lines of text.

use std::path::PathBuf;
use std::time::Instant;

use forcewin::{Question, Reason};
use forcewin_analysis::tree::KeptTree;
use forcewin_run::{Error, Job, Report, Via};
use forcewin_view::answer;
use pyo3::exceptions::{PyMemoryError, PyOSError};
use pyo3::prelude::*;

use crate::position::Position;
use crate::settings;
use crate::words::refuse;

#[pyclass]
pub struct Run {
    /// None once it is closed, which unlocks the folder.
    run: Option<forcewin_run::Run>,
    folder: PathBuf,
    started: Instant,
}

#[pymethods]
impl Run {
    #[new]
    fn new(
        position: &Position,
        folder: PathBuf,
        memory: Option<usize>,
        job_nodes: Option<u64>,
        ways: Vec<PyRef<'_, Position>>,
    ) -> PyResult<Self> {
        let mut via = Via::default();
        if let Some(index) = ways.into_iter().position(|way| !via.add(&position.0, &way.0)) {
            return Err(refuse(format!("via[{index}] does not follow from the position")));
        }
        let solver = settings::solver(memory, Some(1));
        let opened = forcewin_run::Run::open(&position.0, Some(&folder), solver);
        let (run, _) = opened.map_err(|error| failure(&folder, &error))?;
        let run = Some(job_nodes.into_iter().fold(run.via(via), forcewin_run::Run::job_nodes));
        Ok(Self { run, folder, started: Instant::now() })
    }

    fn next_job(&mut self, worker: usize) -> PyResult<Option<String>> {
        let run = self.open()?;
        Ok(run.next_job(worker).map(|job| job.write(run.position().game())))
    }

    fn record(&mut self, line: &str) -> PyResult<()> {
        let run = self.open()?;
        let report = Report::read(line, run.position())
            .ok_or_else(|| refuse("a worker has sent no report"))?;
        run.record(report).map_err(|error| failure(&self.folder, &error))
    }

    /// Whether it is settled, its damaged lines, and how far it has got.
    fn state(&mut self) -> PyResult<(bool, usize, Option<String>)> {
        let run = self.open()?;
        let progress = run.progress().map(|progress| progress.to_string());
        Ok((run.outcome().is_some(), run.damaged_lines(), progress))
    }

    /// The command's JSON. If it is not settled, its time has run out.
    fn answer(&mut self) -> PyResult<String> {
        let (elapsed, run) = (self.started.elapsed(), self.open()?);
        let mut found = run.answer(run.outcome().is_none().then_some(Reason::Time));
        found.elapsed = elapsed;
        Ok(answer::json(run.position(), &Question::new(), &found))
    }

    fn close(&mut self) {
        self.run = None;
    }
}

impl Run {
    fn open(&mut self) -> PyResult<&mut forcewin_run::Run> {
        self.run.as_mut().ok_or_else(|| refuse("the run is closed"))
    }
}

/// Does the job on this line, and gives the line of its report.
pub fn work(
    worker: (&mut forcewin::Solver, &mut KeptTree),
    root: &forcewin::Position,
    line: &str,
) -> PyResult<String> {
    let job = Job::read(line, root).ok_or_else(|| refuse("that is no job of this run"))?;
    match job.work(root, worker, &Question::new(), false) {
        (Some(report), _) => Ok(report.write(root.game())),
        _ => Err(PyMemoryError::new_err("the system refused memory")),
    }
}

pub fn failure(folder: &std::path::Path, error: &Error) -> PyErr {
    let text = format!("cannot use the work folder {folder:?}: {error}");
    match error {
        Error::Temporary(_) | Error::Thread(_) => PyOSError::new_err(error.to_string()),
        Error::Folder(_) | Error::InUse => PyOSError::new_err(text),
        Error::TooLarge => PyMemoryError::new_err(format!("{text}; raise memory=")),
        _ => refuse(text),
    }
}
