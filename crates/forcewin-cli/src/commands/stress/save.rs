//! Keeping the failing input.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::destination::{Destinations, cannot_write};
use crate::exit::Failure;
use crate::kind::Kind;
use crate::output::Output;
use crate::{input, report};

pub enum Destination {
    /// The file that the user named, and what to call it.
    Named(Output, String),
    /// A file that does not exist yet.
    New,
}

impl Destination {
    /// A path that cannot be written is refused before any time is spent.
    pub fn open(path: Option<&Path>, places: &Destinations) -> Result<Self, Failure> {
        let Some(path) = path else { return Ok(Self::New) };
        Ok(Self::Named(places.open(path, Kind::TestData)?, input::name_of(path)))
    }

    /// Gives the file's name, or else the trouble in words for the user.
    pub fn save(self, text: &str) -> Result<String, String> {
        let (written, name) = match self {
            Self::Named(mut output, name) => {
                (output.write_all(text.as_bytes()).and_then(|()| output.finish()), name)
            }
            Self::New => save_as_new(text),
        };
        written
            .map_err(|error| cannot_write(Kind::TestData, &name, &report::cause(&error)))
            .map(|()| name)
    }
}

fn save_as_new(text: &str) -> (io::Result<()>, String) {
    let (mut name, mut number) = (String::from("failure.in"), 1);
    loop {
        // The same failure, found again, needs no second file.
        let is_as_long = fs::metadata(&name).is_ok_and(|file| file.len() == text.len() as u64);
        if is_as_long && fs::read(&name).is_ok_and(|bytes| bytes == text.as_bytes()) {
            return (Ok(()), name);
        }
        match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            file => return (file.and_then(|mut file| file.write_all(text.as_bytes())), name),
        }
        name = format!("failure-{number}.in");
    }
}
