//! `judge --strict`: the answers and the check of the input, from one pass over it.

use std::io::{self, PipeWriter, Read, Write};
use std::thread;

use forcewin::Game;
use forcewin::notation::StrictCheck;
use forcewin_view::words::counted;

use super::batch::Halt;
use super::run::{Judge, conclude};
use crate::exit::Status;
use crate::input::Input;
use crate::report;

/// Standard input can be read only once, so the check gets a copy through a pipe as it is read.
pub fn run(input: Input, judge: Judge) -> io::Result<Status> {
    let failure = |what: &str, error| report::cannot(&format!("{what} {}", input.name), &error);
    let (copied, copy) = io::pipe().map_err(|error| failure("check", error))?;
    let (source, game) = (input.name.clone(), judge.game);
    let checker = thread::Builder::new()
        .spawn(move || report_departures(copied, &source, game))
        .map_err(|error| failure("check", error))?;

    let mut tee = Tee { bytes: input.bytes, copy: Some(copy), error: None };
    let ending = judge.answer(&mut tee, None);
    if matches!(ending, Err(Halt::Unsolved { .. } | Halt::Output(_))) {
        return conclude(ending, &input.name);
    }
    tee.finish().map_err(|error| failure("read", error))?;

    let departures = checker.join().expect("the check does not panic");
    if departures == 0 {
        return conclude(ending, &input.name);
    }
    let mut summary = counted(departures, "departure", "departures");
    summary += " from the problem's statement";
    if let Err(Halt::Malformed(error)) = ending {
        summary += &format!("; the answers stop at line {}", error.line());
    }
    report::print(&report::error(&summary, None));
    Ok(Status::CheckFailed)
}

fn report_departures(bytes: impl Read, source: &str, game: Game) -> usize {
    let print = |departure: &_| report::print(&(report::read_error(source, departure) + "\n"));
    StrictCheck::new(bytes, game).inspect(print).count()
}

/// Copies all that is read, for as long as anyone reads the copy.
struct Tee<R> {
    bytes: R,
    copy: Option<PipeWriter>,
    /// A failure to read, which is no fault of the text.
    error: Option<io::Error>,
}

impl<R: Read> Tee<R> {
    /// Copies the rest: the answers end at `$` or at a malformed board, but the check goes on.
    fn finish(mut self) -> io::Result<()> {
        let mut buffer = vec![0; 1 << 16];
        while self.copy.is_some() {
            // The end of the input and an error both close the copy.
            let _ = self.read(&mut buffer);
        }
        self.error.map_or(Ok(()), Err)
    }
}

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.bytes.read(buffer) {
            Ok(count) => {
                self.copy.take_if(|copy| count == 0 || copy.write_all(&buffer[..count]).is_err());
                Ok(count)
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Err(error),
            Err(error) => {
                self.copy = None;
                Err(self.error.insert(error).kind().into())
            }
        }
    }
}
