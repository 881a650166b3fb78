//! A proof's bytes, on their way from the input to the checker.

use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::time::{Duration, Instant};

use flate2::bufread::MultiGzDecoder;
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};

use crate::report;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const BUFFER: usize = 1 << 16;

/// A check that ends sooner than this shows no progress.
const DELAY: Duration = Duration::from_millis(500);

/// The text in `source`, unpacked if it is gzip.
pub fn unpacked<'a>(source: &'a mut Source) -> io::Result<Box<dyn BufRead + 'a>> {
    // A pipe may deliver the first two bytes one at a time.
    let mut start = Vec::new();
    source.take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
    let is_gzip = start == GZIP_MAGIC;
    let bytes = BufReader::with_capacity(BUFFER, Cursor::new(start).chain(source));
    Ok(if is_gzip {
        Box::new(BufReader::with_capacity(BUFFER, MultiGzDecoder::new(bytes)))
    } else {
        Box::new(bytes)
    })
}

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
        if self.started.is_some_and(|started| started.elapsed() >= DELAY) {
            let total = self.size.map(|size| format!(" of {}", HumanBytes(size)));
            let message = format!("{}{}", HumanBytes(self.read), total.unwrap_or_default());
            self.line.get_or_insert_with(new_line).set_message(message);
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

fn new_line() -> ProgressBar {
    let style =
        ProgressStyle::with_template("Checking: {wide_msg}").expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}
