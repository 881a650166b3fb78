//! Reading, judging and printing boards a batch at a time.
//!
//! A 4x4 board takes tens of nanoseconds, so the clock, the locks and the system calls are paid
//! for once a batch, never once a board.

use std::io::{self, Read, Write};
use std::iter;
use std::time::{Duration, Instant};

use forcewin::notation::{Case, JudgeReader, ReadError};
use forcewin::{Cell, Monitor, Reason, Solver};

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

    /// Up to `size` boards. Only the first is waited for, because whoever writes the input may
    /// want its answer before sending more.
    pub fn batch(&mut self, size: usize) -> impl Iterator<Item = Result<Case, ReadError>> {
        let mut taken = 0;
        iter::from_fn(move || {
            if taken == size || (taken > 0 && !self.reader.has_buffered_case()) {
                return None;
            }
            taken += 1;
            let case = self.reader.next();
            self.finished = case.is_none();
            case
        })
    }
}

/// The size of a thread's next batch: large while boards are easy, and one when they are hard.
pub struct Pace {
    size: usize,
    largest: usize,
}

impl Pace {
    const TARGET: Duration = Duration::from_millis(2);

    /// The most boards that all threads together hold, which bounds the memory for them.
    const BOARDS_IN_HAND: usize = 8192;

    pub fn new(threads: usize) -> Self {
        Self { size: 1, largest: (Self::BOARDS_IN_HAND / threads).max(1) }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Runs `batch` with the present size, and sets the next size by the time that it took.
    pub fn time(&mut self, batch: impl FnOnce(usize)) {
        let started = Instant::now();
        batch(self.size);
        let room = Self::TARGET.div_duration_f64(started.elapsed()).min(2.0);
        self.size = ((self.size as f64 * room) as usize).clamp(1, self.largest);
    }
}

/// All that there is to say about a batch.
#[derive(Default)]
pub struct Verdicts {
    text: Vec<u8>,
    /// The lines of the boards on which the game was already over.
    finished: Vec<usize>,
    halt: Option<Halt>,
}

impl Verdicts {
    /// Adds the answers for `cases`, as far as the first that has none.
    pub fn judge(
        &mut self,
        cases: impl Iterator<Item = Result<Case, ReadError>>,
        solver: &mut Solver,
        monitor: &Monitor,
    ) {
        self.halt = self.try_judge(cases, solver, monitor).err();
    }

    fn try_judge(
        &mut self,
        cases: impl Iterator<Item = Result<Case, ReadError>>,
        solver: &mut Solver,
        monitor: &Monitor,
    ) -> Result<(), Halt> {
        for case in cases {
            // A position is large, and borrowing it spares a copy.
            let case = case.as_ref().map_err(|error| Halt::Malformed(error.clone()))?;
            let unsolved = |reason| Halt::Unsolved { reason, line: case.line };
            if monitor.is_interrupted() {
                return Err(unsolved(Reason::Interrupted));
            }
            match &case.position {
                Some(position) => self.push(solver.first_win(position).map_err(unsolved)?),
                None => {
                    self.finished.push(case.line);
                    self.push(None);
                }
            }
        }
        Ok(())
    }

    #[inline]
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

/// Prints answers and warnings.
#[derive(Clone, Copy)]
pub struct Printer<'a> {
    source: Option<&'a str>,
}

impl<'a> Printer<'a> {
    /// Warnings name `source`. Without one, none are given.
    pub fn new(source: Option<&'a str>) -> Self {
        Self { source }
    }

    /// Prints a batch and leaves it empty, ready for the next.
    pub fn print(self, verdicts: &mut Verdicts) -> Result<(), Halt> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(&verdicts.text).and_then(|()| stdout.flush()).map_err(Halt::Output)?;
        if let Some(source) = self.source
            && !verdicts.finished.is_empty()
        {
            let warn = |line| {
                report::warning(&format!("{source}:{line}: the game on this board is already over"))
            };
            report::print(&verdicts.finished.iter().map(warn).collect::<String>());
        }
        verdicts.text.clear();
        verdicts.finished.clear();
        verdicts.halt.take().map_or(Ok(()), Err)
    }
}
