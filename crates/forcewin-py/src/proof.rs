//! Writing a proof to a file, and checking one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use forcewin::{Answer, Monitor, Position, ProofError, Question, Reason, Solver};
use forcewin_check::ErrorKind;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::watch::watch;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const BUFFER: usize = 1 << 16;

/// The answer, with the reason if the file holds no whole proof.
pub fn write(
    solver: &mut Solver,
    position: &Position,
    question: &Question,
    path: &Path,
    is_gzip: bool,
) -> io::Result<(Answer, Option<String>)> {
    let file = File::create(path)?;
    let proved = if is_gzip {
        let mut packer = GzEncoder::new(file, Compression::fast());
        let proved = solver.prove(position, question, &mut packer);
        packer.try_finish().map(|()| proved)?
    } else {
        solver.prove(position, question, file)
    };
    match proved {
        Ok(answer) => Ok((answer, None)),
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
pub fn verify(py: Python<'_>, path: PathBuf, memory: Option<usize>) -> PyResult<Bound<'_, PyDict>> {
    let monitor = Monitor::new();
    let memory = memory.unwrap_or_else(Solver::default_memory);
    let checked = watch(
        py,
        &monitor,
        || Ok(()),
        || {
            let mut source = Source { file: File::open(path)?, monitor: &monitor, failure: None };
            let mut bytes = BufReader::with_capacity(BUFFER, &mut source);
            let checked = if bytes.fill_buf().is_ok_and(|start| start.starts_with(&GZIP_MAGIC)) {
                forcewin_check::check(
                    BufReader::with_capacity(BUFFER, MultiGzDecoder::new(bytes)),
                    memory,
                )
            } else {
                forcewin_check::check(bytes, memory)
            };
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
            dict.set_item("outcome", claim.outcome())?;
        }
        Err(error) if error.kind() == ErrorKind::Memory => {
            return Err(PyMemoryError::new_err(format!(
                "line {}: {error}; raise memory=",
                error.line()
            )));
        }
        Err(error) => {
            dict.set_item("line", error.line())?;
            dict.set_item("error", error.to_string())?;
        }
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
