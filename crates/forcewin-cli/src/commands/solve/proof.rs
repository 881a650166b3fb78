//! `--proof`: the one position, and the file that its proof goes to.

use std::ffi::OsString;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use forcewin::{Answer, Position, ProofError, Question, Reason, Solver};
use same_file::Handle;

use crate::exit::Failure;
use crate::output::Output;
use crate::source::Job;
use crate::{input, report};

const CONTENT: &str = "the proof";

/// The first job, if it is bad input or there is no other, as `option` demands.
pub fn only_job(mut jobs: impl Iterator<Item = Job>, option: &str) -> Result<Job, Failure> {
    let refuse = |found| Err(Failure::Other(format!("{option} takes one position, but {found}")));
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
        let (name, output) = (input::name_of(path), open(path, inputs, CONTENT)?);
        let is_gzip = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        Ok(Self { name, output, is_gzip })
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

/// Opens a file for `content`, such as "the proof", unless that would destroy an input.
pub fn open(path: &Path, inputs: &[OsString], content: &str) -> Result<Output, Failure> {
    let refuse = |cause: &str| Failure::Other(cannot_write(content, &input::name_of(path), cause));
    if path.as_os_str() == "-" {
        return Err(refuse("name a file, or /dev/stdout for standard output"));
    } else if is_input(path, inputs) {
        return Err(refuse("it is the input file"));
    }
    Output::create(path).map_err(|error| refuse(&report::cause(&error)))
}

/// Why an answer comes without its proof, given what stopped the work.
pub fn excuse(stopped: Option<Reason>) -> String {
    let cause = stopped.map_or("there is no such win, so there is nothing to prove", limit);
    format!("no proof was written: {cause}")
}

/// What stopped the work, and the way out.
pub fn limit(reason: Reason) -> &'static str {
    match reason {
        Reason::Time => "time ran out; raise --time",
        Reason::Nodes => "the node limit was reached; raise --nodes",
        Reason::Memory => "the system refused memory",
        _ => "the search was interrupted",
    }
}

/// The error for a proof that the file called `name` did not take.
pub fn unwritten(name: &str, error: &ProofError) -> String {
    match error {
        ProofError::Write(error) => cannot_write(CONTENT, name, &report::cause(error)),
        other => cannot_write(CONTENT, name, &other.to_string()),
    }
}

pub fn cannot_write(content: &str, name: &str, cause: &str) -> String {
    format!("cannot write {content} to {name}: {cause}")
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
