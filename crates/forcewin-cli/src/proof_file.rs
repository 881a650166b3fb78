//! The file that a proof or an outline goes to.

use std::io::{self, Write};
use std::path::Path;

use forcewin::{Answer, Position, ProofError, Question, Reason, Solver};
use forcewin_view::gzip::{self, Packer};

use crate::destination::{Destinations, cannot_write};
use crate::exit::Failure;
use crate::kind::Kind;
use crate::output::Output;
use crate::{input, limits, report};

pub struct ProofFile {
    name: String,
    kind: Kind,
    out: Packer<Output>,
}

impl ProofFile {
    pub fn create(path: &Path, destinations: &Destinations, kind: Kind) -> Result<Self, Failure> {
        let out = Packer::new(destinations.open(path, kind)?, gzip::is_wanted(path));
        Ok(Self { name: input::name_of(path), kind, out })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn output(&self) -> &Output {
        self.out.inner()
    }

    /// The line of text output that says where it went.
    pub fn receipt(&self) -> String {
        let (name, content) = (&self.name, self.kind.name());
        if self.output().is_kept() {
            format!(
                "# Wrote {content} to {name}. Check it with: forcewin verify {}\n",
                quoted(name)
            )
        } else {
            format!("# Wrote {content} to {name}.\n")
        }
    }

    pub fn prove(
        mut self,
        solver: &mut Solver,
        position: &Position,
        question: &Question,
    ) -> Result<Answer, ProofError> {
        let answer = solver.prove(position, question, &mut self)?;
        self.finish().map(|()| answer).map_err(ProofError::Write)
    }

    /// Puts the file in its place.
    pub fn finish(self) -> io::Result<()> {
        self.out.finish()?.finish()
    }
}

impl Write for ProofFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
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
        ProofError::Write(error) => cannot_write(Kind::Proof, name, &report::cause(error)),
        other => cannot_write(Kind::Proof, name, &other.to_string()),
    }
}

/// A file's name as a shell would have it typed.
fn quoted(name: &str) -> String {
    let is_bare = |c: char| c.is_alphanumeric() || "._-+,:/".contains(c);
    let name = if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
    if name.chars().all(is_bare) { name } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
