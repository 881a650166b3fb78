//! Opening a file that the user has named for a result.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use same_file::Handle;

use crate::exit::Failure;
use crate::output::Output;
use crate::{input, report};

/// A file that has been opened for a result, which comes later and all at once.
pub struct Draft {
    name: String,
    content: &'static str,
    output: Output,
}

impl Draft {
    /// See [`open`].
    pub fn open(path: &Path, inputs: &[OsString], content: &'static str) -> Result<Self, Failure> {
        Ok(Self { name: input::name_of(path), content, output: open(path, inputs, content)? })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn output(&self) -> &Output {
        &self.output
    }

    pub fn save(self, bytes: &[u8]) -> Result<(), Failure> {
        let Self { name, content, mut output } = self;
        let is_stdout = output.is_stdout();
        output.write_all(bytes).and_then(|()| output.finish()).map_err(|error| match is_stdout {
            true => Failure::Output(error),
            false => Failure::Other(cannot_write(content, &name, &report::cause(&error))),
        })
    }
}

/// Refuses outputs of which one would replace another. Each comes after the option that names it.
pub fn keep_apart<'a>(
    outputs: impl Iterator<Item = (&'static str, &'a Output)>,
) -> Result<(), Failure> {
    let mut earlier: Vec<(&str, &Output)> = Vec::new();
    for (option, output) in outputs {
        if let Some((other, _)) = earlier.iter().find(|(_, other)| other.collides_with(output)) {
            return Err(Failure::Other(format!("{other} and {option} need a file each")));
        }
        earlier.push((option, output));
    }
    Ok(())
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

pub fn cannot_write(content: &str, name: &str, cause: &str) -> String {
    format!("cannot write {content} to {name}: {cause}")
}

/// Whether `path` is one of the files among `inputs`, or else the one on standard input.
pub fn is_input(path: &Path, inputs: &[OsString]) -> bool {
    let reads_stdin = inputs.is_empty() || inputs.iter().any(|input| input == input::STDIN);
    let files = inputs.iter().map(Path::new).filter(|input| input.is_file()).map(Handle::from_path);
    let mut sources = files.chain(reads_stdin.then(Handle::stdin)).flatten();
    // Opening a pipe only to compare it could wait for ever.
    path.is_file() && Handle::from_path(path).is_ok_and(|file| sources.any(|source| source == file))
}
