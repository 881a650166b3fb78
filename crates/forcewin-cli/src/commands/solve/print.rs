//! Writing the responses as they become ready.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

use anstream::AutoStream;
use forcewin::Monitor;

use super::pool::Responses;
use super::response::Response;
use crate::exit::Status;
use crate::{progress, report};

/// How often to look for Ctrl-C.
const TICK: Duration = Duration::from_millis(50);

/// A pause after each write, in which quick answers pile up to share the next one.
const BREATH: Duration = Duration::from_micros(100);

/// Prints every response, or after Ctrl-C those to the positions that were under way.
pub fn responses(mut pool: Responses, monitor: &Monitor, is_text: bool) -> io::Result<Status> {
    // Responses carry colour only where it is wanted, so none needs stripping here.
    let out = BufWriter::with_capacity(1 << 16, AutoStream::always(io::stdout().lock()));
    let mut printer = Printer { out, is_text, has_printed: false, status: Status::Answered };
    loop {
        match pool.next(TICK) {
            Ok(first) => {
                progress::suspend(|| printer.print_ready(first, &mut pool))
                    .map_err(report::unwritten)?;
                progress::done(monitor, pool.delivered);
                thread::sleep(BREATH);
            }
            Err(RecvTimeoutError::Timeout) if pool.is_idle() => progress::rest(),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if monitor.is_interrupted() && pool.is_idle() {
            break;
        }
    }
    progress::rest();
    if monitor.is_interrupted() {
        return Ok(Status::Interrupted);
    }
    if pool.delivered == 0 {
        report::warn("the input holds no position");
    }
    Ok(printer.status)
}

struct Printer<W> {
    out: W,
    is_text: bool,
    has_printed: bool,
    status: Status,
}

impl<W: Write> Printer<W> {
    /// Prints `first` and the responses that are ready after it, for one tick at most.
    fn print_ready(&mut self, first: Response, pool: &mut Responses) -> io::Result<()> {
        let started = Instant::now();
        self.print(&first)?;
        while started.elapsed() < TICK
            && let Ok(response) = pool.next(Duration::ZERO)
        {
            self.print(&response)?;
        }
        self.out.flush()
    }

    fn print(&mut self, response: &Response) -> io::Result<()> {
        self.status = self.status.max(response.status);
        if !response.output.is_empty() {
            if self.is_text && self.has_printed {
                self.out.write_all(b"\n")?;
            }
            self.has_printed = true;
            self.out.write_all(response.output.as_bytes())?;
        }
        if let Some(complaint) = &response.complaint {
            self.out.flush()?;
            report::print(complaint);
        }
        Ok(())
    }
}
