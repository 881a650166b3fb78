//! Long runs in miniature: jobs of a few nodes make deep trees of small games.

mod checks;
mod folders;
mod outlines;
mod steering;
mod values;

use std::fs;
use std::path::Path;

use forcewin::{Position, Solver, notation};
use forcewin_run::{Check, Error, Limits, Refusal, Run};
use tempfile::TempDir;

fn position(game: &str, text: &str) -> Position {
    notation::parse(text, Some(game.parse().unwrap()), None).unwrap()
}

fn no_limits() -> Limits {
    Limits::new(None, None)
}

fn solver(threads: usize) -> Solver {
    Solver::new().memory(64 << 20).threads(threads)
}

fn open(position: &Position, folder: Option<&Path>, job_nodes: u64) -> Result<Run, Error> {
    Run::open(position, folder, solver(1)).map(|(run, _)| run.job_nodes(job_nodes))
}

fn settled(position: &Position, folder: Option<&Path>, job_nodes: u64, threads: usize) -> Run {
    let mut run = open(position, folder, job_nodes).unwrap();
    run.search(&solver(threads), &no_limits(), &drop).unwrap();
    run
}

fn proof(run: &mut Run) -> String {
    let mut proof = Vec::new();
    run.prove(&solver(2), &no_limits(), &mut proof, &drop).unwrap();
    String::from_utf8(proof).unwrap()
}

/// The board and the outcome of the claim that a proof or an outline is checked to prove.
fn verify(text: &str) -> Result<(String, String), Refusal> {
    let claim = Check::new(solver(2)).run(text.as_bytes())?;
    Ok((claim.board().into(), claim.outcome().into()))
}

/// A copy of a folder, which may be named from `tests/data`.
fn copy_of(folder: impl AsRef<Path>) -> TempDir {
    let (copy, data) =
        (TempDir::new().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data"));
    for file in fs::read_dir(Path::new(data).join(folder)).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}
