//! Writing a proof to a file, and checking one.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use forcewin::{Answer, Monitor, Position, ProofError, Reason, Solver};
use forcewin_cli::{Kind, Output};
use forcewin_run::{Check, Error, Limits, Refusal};
use forcewin_view::gzip;
use pyo3::exceptions::{PyMemoryError, PyTimeoutError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::question::Question;
use crate::watch::watch;
use crate::{run, settings};

/// The path for a proof, and whether any file there may be replaced.
pub type Destination = (PathBuf, bool);

fn create((path, force): &Destination) -> io::Result<Output> {
    Output::create(path, Kind::Proof, *force, "force=True")
}

/// The answer, with the reason if no proof was written.
pub fn write(
    solver: &mut Solver,
    position: &Position,
    question: &forcewin::Question,
    destination: &Destination,
) -> io::Result<(Answer, Option<String>)> {
    let mut file = create(destination)?;
    match solver.prove(position, question, &mut file) {
        Ok(answer) => file.finish().map(|()| (answer, None)),
        Err(ProofError::Unproved(answer)) => {
            let reason = answer.stopped.unwrap_or(Reason::NoSuchWin);
            Ok((*answer, Some(reason.to_string())))
        }
        Err(ProofError::Write(error)) => Err(error),
        Err(other) => Err(io::Error::other(other.to_string())),
    }
}

/// Removes the unfinished files of threads that will not get to do so.
#[pyfunction]
pub fn abandon_outputs() {
    forcewin_cli::abandon_outputs();
}

/// The keys of `forcewin verify --json`. Of the `limits`, only the time counts.
#[pyfunction]
pub fn verify<'py>(
    py: Python<'py>,
    path: PathBuf,
    memory: Option<usize>,
    threads: Option<usize>,
    limits: &Question,
    work: Option<PathBuf>,
    emit: Option<Destination>,
) -> PyResult<Bound<'py, PyDict>> {
    let (monitor, limits) = (Monitor::new(), Limits::new(limits.0.time, None));
    let solver = settings::solver(memory, threads).monitor(monitor.clone());
    let unread = |error: io::Error| {
        io::Error::new(error.kind(), format!("cannot read the proof {path:?}: {error}"))
    };
    let check = || {
        let mut source = Source { file: File::open(&path).map_err(unread)?, failure: None };
        let mut file = emit.as_ref().map(create).transpose()?;
        let emit = file.as_mut().map(|file| file as _);
        let check = Check { limits, work: work.as_deref(), emit, ..Check::new(solver) };
        let checked = check.run(gzip::unpacked(&mut source)?);
        match (source.failure, file, checked) {
            (Some(error), ..) => Err(unread(error)),
            (_, Some(file), Ok(claim)) => file.finish().map(|()| Ok(claim)),
            (_, _, Err(Refusal::Failed(Error::Output(error)))) => Err(error),
            (_, _, checked) => Ok(checked),
        }
    };
    let checked = watch(py, &monitor, || Ok(()), check)??;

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
        Err(Refusal::Stopped(Reason::Time)) => {
            return Err(PyTimeoutError::new_err(
                "time ran out before the proof was checked; raise time=",
            ));
        }
        Err(Refusal::Stopped(_)) => {
            return Err(PyMemoryError::new_err("the system refused memory"));
        }
        Err(Refusal::Failed(error)) => return Err(run::failure(&work.unwrap_or_default(), &error)),
    }
    Ok(dict)
}

/// A file that keeps a read error aside and just ends, so that the error is not blamed on the proof.
struct Source {
    file: File,
    failure: Option<io::Error>,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).or_else(|error| {
            self.failure = Some(error);
            Ok(0)
        })
    }
}
