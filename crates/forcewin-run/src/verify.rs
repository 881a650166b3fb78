//! Handing a proof, or an outline with its gaps filled, to the checker. Only the checker is trusted.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use forcewin::internal::search_thread;
use forcewin::{Reason, Solver};
use forcewin_check::Claim;

use crate::fill::Part;
use crate::outline::{Flaw, HEAD_LINES, Lines, MARK};
use crate::{Error, Limits, Outline, Progress};

/// An outline's head ends within so many bytes.
const HEAD_BYTES: u64 = 32 << 10;

/// How many parts may wait for the checker.
const WAITING: usize = 8;

/// Why there is no claim.
#[derive(Debug)]
pub enum Refusal {
    /// The file is wrong at this line.
    Invalid(usize, String),
    /// The input could not be read at this line.
    Unread(usize, String),
    /// The check ran out of memory at this line.
    Memory(usize),
    /// A limit was reached while an outline was being filled.
    Stopped(Reason),
    /// The system has refused what filling an outline needs.
    System(String),
}

/// Checks a proof or an outline within the memory of `solver`, whose threads fill an outline's gaps.
pub fn verify(
    mut input: impl BufRead,
    solver: Solver,
    limits: &Limits,
    show: &(dyn Fn(Progress) + Sync),
) -> Result<Claim, Refusal> {
    let mut start = Vec::new();
    // The checker meets a failure to read again, and knows its line.
    let failure = (&mut input).take(HEAD_BYTES).read_to_end(&mut start).err();
    let is_outline = is_outline(&start);
    let mut input = Cursor::new(start).chain(BufReader::new(Failing(failure))).chain(input);
    if !is_outline {
        return forcewin_check::check(input, solver.memory_limit())
            .map_err(|error| refusal(&error));
    }
    let room = Outline::room(&solver);
    let outline = Outline::read(&mut input, room / 2).map_err(|flaw| match flaw {
        Flaw::At(line, cause) => Refusal::Invalid(line, cause.into()),
        Flaw::TooLarge(line) => Refusal::Memory(line),
        Flaw::Read(line, error) => Refusal::Unread(line, error.to_string()),
    })?;
    check_filled(&outline, &solver.beside(room + room / 2), room, limits, show)
}

fn is_outline(mut start: &[u8]) -> bool {
    let mut lines = Lines { input: &mut start, number: 0 };
    let last = std::iter::from_fn(|| lines.next().ok()?).nth(HEAD_LINES - 1);
    last.is_some_and(|line| line.starts_with(MARK))
}

fn check_filled(
    outline: &Outline,
    solver: &Solver,
    memory: usize,
    limits: &Limits,
    show: &(dyn Fn(Progress) + Sync),
) -> Result<Claim, Refusal> {
    let (sender, parts) = mpsc::sync_channel(WAITING);
    let (filled, checked) = thread::scope(|scope| {
        let check = move || {
            forcewin_check::check(
                BufReader::with_capacity(1 << 16, Joined { parts, present: None }),
                memory,
            )
        };
        let checker = search_thread().spawn_scoped(scope, check)?;
        let keep = move |part| {
            sender.send(part).map_err(|_| Error::Output(io::ErrorKind::BrokenPipe.into()))
        };
        let filled = outline.fill(vec![false; outline.parts()], solver, limits, &keep, show);
        drop(keep);
        Ok((filled, checker.join().expect("the checker does not panic")))
    })
    .map_err(|error: io::Error| Refusal::System(format!("cannot start a thread: {error}")))?;
    match filled {
        // The lines of the filled proof are not the outline's, so the claim's line stands for them.
        Ok(()) | Err(Error::Output(_)) => checked.map_err(|error| match refusal(&error) {
            Refusal::Invalid(_, cause) => {
                Refusal::Invalid(HEAD_LINES - 1, format!("once it is filled, {cause}"))
            }
            Refusal::Unread(_, cause) => Refusal::System(cause),
            _ => Refusal::Memory(HEAD_LINES - 1),
        }),
        Err(Error::False(line)) => {
            let cause = "the search refutes what the outline says here, with the hints and leads that follow from it";
            Err(Refusal::Invalid(line, cause.into()))
        }
        Err(Error::Stopped(reason)) => Err(Refusal::Stopped(reason)),
        Err(error) => Err(Refusal::System(error.to_string())),
    }
}

fn refusal(error: &forcewin_check::Error) -> Refusal {
    match error.kind() {
        forcewin_check::ErrorKind::Read => Refusal::Unread(error.line(), error.to_string()),
        forcewin_check::ErrorKind::Memory => Refusal::Memory(error.line()),
        _ => Refusal::Invalid(error.line(), error.to_string()),
    }
}

/// An input that gives an error, if it has one, and then ends.
struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// The parts of a proof, one after the other.
struct Joined {
    parts: Receiver<Part>,
    present: Option<Part>,
}

impl Read for Joined {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(part) = &mut self.present
                && let count @ 1.. = part.text.read(buffer)?
            {
                return Ok(count);
            }
            self.present = self.parts.recv().ok();
            if self.present.is_none() {
                return Ok(0);
            }
        }
    }
}
