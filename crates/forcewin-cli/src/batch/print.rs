//! Writing the responses as they become ready.

use std::io::{self, BufWriter, Write};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};
use std::{iter, mem, thread};

use anstream::AutoStream;
use forcewin::Monitor;

use super::Response;
use super::pool::Responses;
use crate::exit::Status;
use crate::{progress, report};

/// How often to look for Ctrl-C.
const TICK: Duration = Duration::from_millis(50);

/// A pause after each write, in which quick answers pile up to share the next one.
const BREATH: Duration = Duration::from_micros(100);

/// Prints every response, or after Ctrl-C those to the positions that were under way.
pub fn responses(mut pool: Responses, monitor: &Monitor, is_text: bool) -> io::Result<Status> {
    // Responses carry colour only where it is wanted, so none needs stripping here.
    let mut out = BufWriter::with_capacity(1 << 16, AutoStream::always(io::stdout().lock()));
    let (mut has_printed, mut status) = (false, Status::Answered);
    // Prints `first` and the responses that are ready after it, for one tick at most.
    let mut print_ready = |first: Response, pool: &mut Responses| {
        let started = Instant::now();
        let more = || (started.elapsed() < TICK).then(|| pool.next(Duration::ZERO).ok())?;
        for response in iter::once(first).chain(iter::from_fn(more)) {
            status = status.max(response.status);
            if !response.output.is_empty() {
                if mem::replace(&mut has_printed, true) && is_text {
                    out.write_all(b"\n")?;
                }
                out.write_all(response.output.as_bytes())?;
            }
            if !response.complaint.is_empty() {
                out.flush()?;
                report::print(&response.complaint);
            }
        }
        out.flush()
    };
    loop {
        match pool.next(TICK) {
            Ok(first) => {
                progress::suspend(|| print_ready(first, &mut pool)).map_err(report::unwritten)?;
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
    Ok(status)
}
