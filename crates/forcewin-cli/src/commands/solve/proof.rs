//! `--proof`: the one position, and the file that its proof goes to.

use std::ffi::OsString;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use forcewin::{Answer, Position, ProofError, Question, Reason, Solver};
use same_file::Handle;

use super::source::Job;
use crate::exit::Failure;
use crate::output::Output;
use crate::{input, report};

/// The first job, if it is bad input or there is no other.
pub fn only_job(mut jobs: impl Iterator<Item = Job>) -> Result<Job, Failure> {
    let refuse = |found| Err(Failure::Other(format!("--proof takes one position, but {found}")));
    match jobs.next() {
        None => refuse("the input holds none"),
        Some(Err(bad)) => Ok(Err(bad)),
        Some(only) => match jobs.next() {
            None => Ok(only),
            Some(Err(bad)) => Ok(Err(bad)),
            Some(Ok(_)) => refuse("the input holds several; solve each by itself"),
        },
    }
}

pub struct ProofFile {
    name: String,
    output: Output,
    is_gzip: bool,
}

impl ProofFile {
    pub fn create(path: &Path, inputs: &[OsString]) -> Result<Self, Failure> {
        let name = input::name_of(path);
        let refuse = |cause: &str| Failure::Other(cannot_write(&name, cause));
        if path.as_os_str() == "-" {
            return Err(refuse("name a file, or /dev/stdout for standard output"));
        } else if is_input(path, inputs) {
            return Err(refuse("it is the input file"));
        }
        let output = Output::create(path).map_err(|error| refuse(&report::cause(&error)))?;
        let is_gzip = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        Ok(Self { name, output, is_gzip })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_stdout(&self) -> bool {
        self.output.is_stdout()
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
        let answer = if self.is_gzip {
            let mut packer = GzEncoder::new(&mut self.output, Compression::fast());
            let answer = solver.prove(position, question, &mut packer)?;
            packer.try_finish().map_err(ProofError::Write)?;
            answer
        } else {
            solver.prove(position, question, &mut self.output)?
        };
        self.output.finish().map_err(ProofError::Write)?;
        Ok(answer)
    }
}

/// Why an answer comes without its proof, given what stopped the work.
pub fn excuse(stopped: Option<Reason>) -> &'static str {
    match stopped {
        None => "no proof was written: there is no such win, so there is nothing to prove",
        Some(Reason::Time) => "no proof was written: time ran out; raise --time",
        Some(Reason::Nodes) => "no proof was written: the node limit was reached; raise --nodes",
        Some(Reason::Memory) => "no proof was written: the system refused memory",
        Some(_) => "no proof was written: the search was interrupted",
    }
}

/// The error for a proof that the file called `name` did not take.
pub fn unwritten(name: &str, error: &ProofError) -> String {
    match error {
        ProofError::Write(error) => cannot_write(name, &report::cause(error)),
        other => cannot_write(name, &other.to_string()),
    }
}

fn cannot_write(name: &str, cause: &str) -> String {
    format!("cannot write the proof to {name}: {cause}")
}

fn is_input(path: &Path, inputs: &[OsString]) -> bool {
    let reads_stdin = inputs.is_empty() || inputs.iter().any(|input| input == input::STDIN);
    let files = inputs.iter().map(Path::new).filter(|input| input.is_file()).map(Handle::from_path);
    let mut sources = files.chain(reads_stdin.then(Handle::stdin)).flatten();
    // Opening a pipe only to compare it could wait for ever.
    path.is_file()
        && Handle::from_path(path).is_ok_and(|proof| sources.any(|source| source == proof))
}

/// A file's name as a shell would have it typed.
fn quoted(name: &str) -> String {
    let is_bare = |c: char| c.is_alphanumeric() || "._-+,:/".contains(c);
    let name = if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
    if name.chars().all(is_bare) { name } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
