//! `--proof`: the file that a proof goes to.

use std::ffi::OsString;
use std::path::Path;

use forcewin::{Answer, Position, ProofError, Question, Reason, Solver};
use forcewin_view::gzip;

use crate::destination::{cannot_write, open};
use crate::exit::Failure;
use crate::output::Output;
use crate::{input, limits, report};

const CONTENT: &str = "the proof";

pub struct ProofFile {
    name: String,
    output: Output,
    is_gzip: bool,
}

impl ProofFile {
    pub fn create(path: &Path, inputs: &[OsString]) -> Result<Self, Failure> {
        let (name, output) = (input::name_of(path), open(path, inputs, CONTENT)?);
        Ok(Self { name, output, is_gzip: gzip::is_wanted(path) })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn output(&self) -> &Output {
        &self.output
    }

    /// The line of text output that says where the proof went.
    pub fn receipt(&self) -> String {
        let name = &self.name;
        if self.output.is_kept() {
            format!(
                "# Wrote the proof to {name}. Check it with: forcewin verify {}\n",
                quoted(name)
            )
        } else {
            format!("# Wrote the proof to {name}.\n")
        }
    }

    pub fn write(
        mut self,
        solver: &mut Solver,
        position: &Position,
        question: &Question,
    ) -> Result<Answer, ProofError> {
        let answer = gzip::prove(solver, position, question, &mut self.output, self.is_gzip)?;
        self.output.finish().map_err(ProofError::Write)?;
        Ok(answer)
    }
}

/// Why an answer comes without its proof, given what stopped the work.
pub fn excuse(stopped: Option<Reason>) -> String {
    let cause =
        stopped.map_or("there is no such win, so there is nothing to prove".into(), limits::advice);
    format!("no proof was written: {cause}")
}

/// The error for a proof that the file called `name` did not take.
pub fn unwritten(name: &str, error: &ProofError) -> String {
    match error {
        ProofError::Write(error) => cannot_write(CONTENT, name, &report::cause(error)),
        other => cannot_write(CONTENT, name, &other.to_string()),
    }
}

/// A file's name as a shell would have it typed.
fn quoted(name: &str) -> String {
    let is_bare = |c: char| c.is_alphanumeric() || "._-+,:/".contains(c);
    let name = if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
    if name.chars().all(is_bare) { name } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
