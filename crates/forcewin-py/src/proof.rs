//! Writing a proof to a file, and checking one.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use forcewin::internal::cores;
use forcewin::{Answer, Monitor, Position, ProofError, Question, Reason, Solver};
use forcewin_run::{Limits, Refusal};
use forcewin_view::gzip::{self, Packer};
use pyo3::exceptions::{PyMemoryError, PyOSError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::watch::watch;

/// The answer, with the reason if `file` holds no whole proof. The `name` that the file will get
/// tells whether to pack it.
pub fn write(
    solver: &mut Solver,
    position: &Position,
    question: &Question,
    file: &Path,
    name: &Path,
) -> io::Result<(Answer, Option<String>)> {
    let mut out = Packer::new(File::create(file)?, gzip::is_wanted(name));
    match solver.prove(position, question, &mut out) {
        Ok(answer) => out.finish().map(|_| (answer, None)),
        Err(ProofError::Unproved(answer)) => {
            let reason = answer.stopped.unwrap_or(Reason::NoSuchWin);
            Ok((*answer, Some(reason.to_string())))
        }
        Err(ProofError::Write(error)) => Err(error),
        Err(other) => Err(io::Error::other(other.to_string())),
    }
}

/// The keys of `forcewin verify --json`.
#[pyfunction]
pub fn verify(
    py: Python<'_>,
    path: PathBuf,
    memory: Option<usize>,
    threads: Option<usize>,
) -> PyResult<Bound<'_, PyDict>> {
    let monitor = Monitor::new();
    let memory = memory.unwrap_or_else(Solver::default_memory);
    let solver = Solver::new()
        .memory(memory)
        .threads(threads.unwrap_or_else(cores))
        .monitor(monitor.clone());
    let checked = watch(
        py,
        &monitor,
        || Ok(()),
        || {
            let mut source = Source { file: File::open(path)?, monitor: &monitor, failure: None };
            let checked = forcewin_run::verify(
                gzip::unpacked(&mut source)?,
                solver,
                &Limits::new(None, None),
                &drop,
            );
            source.failure.map_or(Ok(checked), Err)
        },
    )??;

    let dict = PyDict::new(py);
    dict.set_item("valid", checked.is_ok())?;
    match checked {
        Ok(claim) => {
            dict.set_item("game", claim.game())?;
            dict.set_item("board", claim.board())?;
            dict.set_item("turn", claim.turn())?;
            dict.set_item("last_moves", Some(claim.after()).filter(|last| !last.is_empty()))?;
            dict.set_item("outcome", claim.outcome())?;
        }
        Err(Refusal::Invalid(line, cause) | Refusal::Unread(line, cause)) => {
            dict.set_item("line", line)?;
            dict.set_item("error", cause)?;
        }
        Err(Refusal::Memory(line)) => {
            let cause = "the proof needs more memory than the checker was given";
            return Err(PyMemoryError::new_err(format!("line {line}: {cause}; raise memory=")));
        }
        Err(Refusal::Stopped(_)) => {
            return Err(PyMemoryError::new_err("the system refused memory"));
        }
        Err(Refusal::System(cause)) => return Err(PyOSError::new_err(cause)),
    }
    Ok(dict)
}

/// A file that ends early at an interrupt or a failure to read, which is no fault of the proof.
struct Source<'a> {
    file: File,
    monitor: &'a Monitor,
    failure: Option<io::Error>,
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.monitor.is_interrupted() {
            return Ok(0);
        }
        self.file.read(buffer).or_else(|error| {
            self.failure = Some(error);
            Ok(0)
        })
    }
}
