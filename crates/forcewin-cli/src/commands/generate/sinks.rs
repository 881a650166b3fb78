//! Where the boards and the answers go.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::exit::Failure;
use crate::output::Output;
use crate::{input, report};

pub struct Sinks {
    pub boards: Sink,
    pub answers: Option<Sink>,
}

pub enum Sink {
    Stdout,
    File { output: BufWriter<Output>, name: String },
}

impl Sinks {
    pub fn open(boards: &Path, answers: Option<&Path>) -> Result<Self, Failure> {
        let (boards, answers) = (Sink::open(boards)?, answers.map(Sink::open).transpose()?);
        if answers.as_ref().is_some_and(|answers| answers.collides_with(&boards)) {
            let cause = "the boards and the answers would go to the same place; \
                         give --output and --answers different files";
            return Err(Failure::Other(cause.into()));
        }
        Ok(Self { boards, answers })
    }

    /// Puts the files in their places, but neither unless both have been written.
    pub fn finish(self) -> Result<(), Failure> {
        let mut written = Vec::new();
        for sink in [Some(self.boards), self.answers] {
            if let Some(Sink::File { output, name }) = sink {
                let output = output.into_inner().map_err(|error| failure(&name, error.error()))?;
                written.push((output, name));
            }
        }
        written
            .into_iter()
            .try_for_each(|(output, name)| output.finish().map_err(|error| failure(&name, &error)))
    }
}

impl Sink {
    fn open(path: &Path) -> Result<Self, Failure> {
        if path.as_os_str() == input::STDIN {
            return Ok(Self::Stdout);
        }
        let name = input::name_of(path);
        match Output::create(path) {
            Ok(output) if output.is_stdout() => Ok(Self::Stdout),
            Ok(output) => Ok(Self::File { output: BufWriter::new(output), name }),
            Err(error) => Err(failure(&name, &error)),
        }
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self, Self::Stdout)
    }

    pub fn write(&mut self, text: &str) -> Result<(), Failure> {
        match self {
            Self::Stdout => anstream::stdout().write_all(text.as_bytes()).map_err(Failure::Output),
            Self::File { output, name } => {
                // Colour is for terminals.
                write!(output, "{}", anstream::adapter::strip_str(text))
                    .map_err(|error| failure(name, &error))
            }
        }
    }

    fn collides_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File { output, .. }, Self::File { output: other, .. }) => {
                output.get_ref().collides_with(other.get_ref())
            }
            _ => self.is_stdout() && other.is_stdout(),
        }
    }
}

fn failure(name: &str, error: &io::Error) -> Failure {
    Failure::Other(format!("cannot write {name}: {}", report::cause(error)))
}
