//! Opening a file that the user has named for a result.

use std::ffi::OsString;
use std::path::Path;

use same_file::Handle;

use crate::exit::Failure;
use crate::output::Output;
use crate::{input, report};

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
