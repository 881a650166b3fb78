//! Files and standard input.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::Path;

use crate::exit::fail;
use crate::report;

/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// An open source of text.
pub struct Input {
    /// What messages call it.
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
    /// Whether a person is typing it.
    pub is_typed: bool,
}

impl Input {
    /// Opens a file, or standard input for `-`. The error is in words for the user.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.as_os_str() == STDIN {
            let is_typed = io::stdin().is_terminal();
            return Ok(Self { name: "<stdin>".into(), bytes: Box::new(io::stdin()), is_typed });
        }
        let name = report::name_of(path);
        if path.is_dir() {
            return fail(format!("{name} is a directory, not a file"));
        }
        match File::open(path) {
            Ok(file) => Ok(Self { name, bytes: Box::new(file), is_typed: false }),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fail(format!("no such file: {name}"))
            }
            Err(error) => Err(report::cannot(&format!("open {name}"), &error)),
        }
    }
}
