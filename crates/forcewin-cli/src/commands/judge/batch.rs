//! Reading, judging and printing boards a batch at a time.
//!
//! A 4x4 board takes tens of nanoseconds, so the clock, the locks and the system calls are paid
//! for once a batch, never once a board.

use std::io::{self, Read, Write};

use forcewin::notation::{Case, JudgeReader, ReadError};
use forcewin::{Cell, Reason, Solver};

use crate::report;

/// Why the answers end before the input does.
pub enum Halt {
    Malformed(ReadError),
    Unsolved { reason: Reason, line: usize },
    Output(io::Error),
}

/// The boards of the input.
pub struct Boards<R> {
    reader: JudgeReader<R>,
    finished: bool,
}

impl<R: Read> Boards<R> {
    pub fn new(reader: JudgeReader<R>) -> Self {
        Self { reader, finished: false }
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Shows `visit` up to `size` boards, until it fails. Only the first is waited for, because
    /// whoever writes the input may want its answer before sending more.
    pub fn batch(
        &mut self,
        size: usize,
        mut visit: impl FnMut(&Case) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        for _ in 0..size {
            // A case is large, and moving it would cost more than reading it.
            match self.reader.next() {
                Some(Ok(ref case)) => visit(case)?,
                Some(Err(error)) => return Err(Halt::Malformed(error)),
                None => self.finished = true,
            }
            if self.finished || !self.reader.has_buffered_case() {
                break;
            }
        }
        Ok(())
    }
}

/// All that there is to say about a batch.
#[derive(Default)]
pub struct Replies {
    text: Vec<u8>,
    /// The lines of the boards on which the game was already over.
    finished: Vec<usize>,
    /// Why the batch ends early, if it does.
    pub halt: Option<Halt>,
}

impl Replies {
    /// Adds the answer for one board.
    #[inline]
    pub fn judge(&mut self, case: &Case, solver: &mut Solver) -> Result<(), Halt> {
        let unsolved = |reason| Halt::Unsolved { reason, line: case.line };
        if solver.watched_by().is_interrupted() {
            return Err(unsolved(Reason::Interrupted));
        }
        match &case.position {
            Some(position) => self.push(solver.first_win(position).map_err(unsolved)?),
            None => {
                self.finished.push(case.line);
                self.push(None);
            }
        }
        Ok(())
    }

    /// Prints the batch and leaves it empty, ready for the next. Warnings name `source`; without one,
    /// none are given.
    pub fn print(&mut self, source: Option<&str>) -> Result<(), Halt> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(&self.text).and_then(|()| stdout.flush()).map_err(Halt::Output)?;
        if let Some(source) = source.filter(|_| !self.finished.is_empty()) {
            let warning = |line| format!("{source}:{line}: the game on this board is already over");
            let warnings = self.finished.iter().map(|line| report::warning(&warning(line)));
            report::print(&String::from_iter(warnings));
        }
        self.text.clear();
        self.finished.clear();
        self.halt.take().map_or(Ok(()), Err)
    }

    #[inline(always)]
    fn push(&mut self, win: Option<Cell>) {
        match win {
            None => self.text.extend_from_slice(b"#####\n"),
            Some(Cell { row: row @ ..10, column: column @ ..10 }) => {
                let [row, column] = [b'0' + row as u8, b'0' + column as u8];
                self.text.extend_from_slice(&[b'(', row, b',', column, b')', b'\n']);
            }
            Some(Cell { row, column }) => {
                writeln!(self.text, "({row},{column})").expect("a vector takes every write");
            }
        }
    }
}
