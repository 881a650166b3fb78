//! Where the boards and the answers go.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use crate::destination::{Destinations, cannot_write};
use crate::exit::Failure;
use crate::kind::Kind;
use crate::output::Output;
use crate::{input, report};

pub struct Sinks {
    pub boards: Sink,
    pub answers: Option<Sink>,
}

pub enum Sink {
    /// With `is_optional`, the work goes on when the reader has seen enough.
    Stdout {
        is_optional: bool,
    },
    File {
        output: BufWriter<Output>,
        name: String,
    },
}

impl Sinks {
    pub fn open(
        boards: &Path,
        answers: Option<&Path>,
        places: &Destinations,
    ) -> Result<Self, Failure> {
        let open = |path| Sink::open(path, places);
        let (mut boards, mut answers) = (open(boards)?, answers.map(open).transpose()?);
        if answers.as_ref().is_some_and(|answers| answers.collides_with(&boards)) {
            let cause = "the boards and the answers would go to the same place; \
                         give --output and --answers different files";
            return Err(Failure::Other(cause.into()));
        }
        // The other sink is a file, which has to be whole however little of this one is read.
        if let Some(answers) = &mut answers {
            for sink in [&mut boards, answers] {
                if let Sink::Stdout { is_optional } = sink {
                    *is_optional = true;
                }
            }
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
    const STDOUT: Self = Self::Stdout { is_optional: false };

    fn open(path: &Path, places: &Destinations) -> Result<Self, Failure> {
        if path.as_os_str() == input::STDIN {
            return Ok(Self::STDOUT);
        }
        Ok(match places.open(path, Kind::TestData)? {
            output if output.is_stdout() => Self::STDOUT,
            output => Self::File { output: BufWriter::new(output), name: input::name_of(path) },
        })
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self, Self::Stdout { .. })
    }

    pub fn write(&mut self, text: &str) -> Result<(), Failure> {
        match self {
            Self::Stdout { is_optional } => match anstream::stdout().write_all(text.as_bytes()) {
                Err(error) if *is_optional && error.kind() == ErrorKind::BrokenPipe => Ok(()),
                written => written.map_err(Failure::Output),
            },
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
    Failure::Other(cannot_write(Kind::TestData, name, &report::cause(error)))
}
