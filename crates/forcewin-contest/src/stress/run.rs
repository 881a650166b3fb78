//! What the search for a failure needs of the front end, which runs the program and has the terminal.

use std::io;
use std::time::Duration;

/// Someone's solution, and the user who is waiting.
pub trait Host {
    /// Runs the program on this input.
    fn run(&self, input: String, limit: Option<Duration>) -> Result<Run, Halt>;

    /// Says what is going on.
    fn show(&self, status: String);

    /// Says that the program is spared some boards.
    fn warn(&self, spared: Spared);
}

/// The boards that a slow program is not given.
pub enum Spared {
    /// All those with at most so many stones, on which it ran out of time.
    UpTo(usize),
    /// Some of the aimed ones, as no count of boards was asked for.
    SomeAimed,
}

/// Why nothing can be said about the program.
pub enum Halt {
    Unstarted(io::Error),
    Interrupted,
}

pub struct Run {
    pub end: End,
    pub out: Capture,
    pub err: Capture,
    pub has_read: bool,
    pub elapsed: Duration,
}

#[derive(Clone)]
pub enum End {
    Succeeded,
    Crashed(Crash),
    TimedOut(Duration),
    /// It was stopped for the size of its output.
    Flooded,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Crash {
    Code(i32),
    Signal(String),
}

/// What was written to a stream.
#[derive(Default)]
pub struct Capture {
    /// The beginning of standard output, or the end of standard error.
    pub kept: Vec<u8>,
    pub total: usize,
    pub is_flooded: bool,
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Unstarted(error)
    }
}

impl Capture {
    pub fn lines(&self) -> Vec<String> {
        String::from_utf8_lossy(&self.kept).lines().map(String::from).collect()
    }
}
