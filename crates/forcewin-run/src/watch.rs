//! Reading a long text within the limits of a check.

use std::io::{self, BufRead, BufReader, Read, Write};

use forcewin::{Monitor, Reason};
use forcewin_check::{Claim, ErrorKind};

use crate::{Error, Limits, Refusal};

const BUFFER: usize = 1 << 16;

/// What may end the reading early.
pub struct Watch<'a> {
    pub limits: &'a Limits,
    pub monitor: Monitor,
}

struct Watched<'a, 'out, R> {
    input: R,
    watch: &'a Watch<'a>,
    copy: Option<&'out mut (dyn Write + Send)>,
    /// Why reading has failed, if that is no fault of the input.
    refusal: Option<Refusal>,
}

impl Watch<'_> {
    /// Hands `input` to the checker, and what the checker reads to `copy`.
    pub fn check(
        &self,
        input: impl Read,
        memory: usize,
        copy: Option<&mut (dyn Write + Send)>,
    ) -> Result<Claim, Refusal> {
        self.read(input, copy, |text| {
            forcewin_check::check(text, memory).map_err(|error| match error.kind() {
                ErrorKind::Read => Refusal::Unread(error.line(), error.to_string()),
                ErrorKind::Memory => Refusal::Memory(error.line()),
                _ => Refusal::Invalid(error.line(), error.to_string()),
            })
        })
    }

    /// Hands `input` to `reader`, and what that reads to `copy`.
    pub fn read<T>(
        &self,
        input: impl Read,
        copy: Option<&mut (dyn Write + Send)>,
        reader: impl FnOnce(&mut dyn BufRead) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut watched = Watched { input, watch: self, copy, refusal: None };
        let result = reader(&mut BufReader::with_capacity(BUFFER, &mut watched));
        watched.refusal.map_or(result, Err)
    }
}

impl<R: Read> Read for Watched<'_, '_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.refusal = Some(if self.watch.monitor.is_interrupted() {
            Refusal::Stopped(Reason::Interrupted)
        } else if self.watch.limits.is_time_up() {
            Refusal::Stopped(Reason::Time)
        } else {
            let count = self.input.read(buffer)?;
            match self.copy.as_mut().map_or(Ok(()), |copy| copy.write_all(&buffer[..count])) {
                Ok(()) => return Ok(count),
                Err(error) => Error::Output(error).into(),
            }
        });
        Err(io::ErrorKind::Other.into())
    }
}
