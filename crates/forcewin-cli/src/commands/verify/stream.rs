//! A proof's bytes, on their way from the input to the checker.

use std::io::{self, IsTerminal, Read};
use std::time::Instant;

use indicatif::{HumanBytes, ProgressBar};

use crate::{progress, report};

/// The input, with a line on the terminal that shows how much of it has been read.
pub struct Source {
    bytes: Box<dyn Read + Send>,
    size: Option<u64>,
    read: u64,
    /// When reading began, if progress is wanted.
    started: Option<Instant>,
    line: Option<ProgressBar>,
    /// What the system said if it failed to read, which is no fault of the proof.
    pub failure: Option<String>,
}

impl Source {
    pub fn new(bytes: Box<dyn Read + Send>, size: Option<u64>, is_typed: bool) -> Self {
        let started = (io::stderr().is_terminal() && !is_typed).then(Instant::now);
        Self { bytes, size, read: 0, started, line: None, failure: None }
    }

    fn show_progress(&mut self) {
        if self.started.is_some_and(|started| started.elapsed() >= progress::DELAY) {
            let total = self.size.map(|size| format!(" of {}", HumanBytes(size)));
            let message = format!("{}{}", HumanBytes(self.read), total.unwrap_or_default());
            let line = self.line.get_or_insert_with(|| progress::line("Checking: {wide_msg}"));
            line.set_message(message);
        }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.bytes.read(buffer);
        self.failure = result.as_ref().err().map(report::cause);
        let count = result?;
        self.read += count as u64;
        self.show_progress();
        Ok(count)
    }
}
