//! Long work without the GIL, which Ctrl-C can still stop.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, panic, thread};

use forcewin::Monitor;
use pyo3::prelude::*;

/// How often Python gets to see its signals.
const TICK: Duration = Duration::from_millis(50);

/// As much as a main thread has: a search recurses once for each cell of the board.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on a thread of its own, and `tick` now and then on this one. An exception from that
/// or from a signal handler interrupts `monitor`, and is raised once the work has stopped.
pub fn watch<T: Send>(
    py: Python<'_>,
    monitor: &Monitor,
    tick: impl Fn() -> PyResult<()>,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let (alive, mut ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = spawn(scope, move || {
            let _alive = alive;
            work()
        })?;
        let mut watched = Ok(());
        while watched.is_ok() {
            let ended = &mut ended;
            if py.detach(move || ended.recv_timeout(TICK)) != Err(RecvTimeoutError::Timeout) {
                break;
            }
            watched = py.check_signals().and_then(|()| tick()).inspect_err(|_| monitor.interrupt());
        }
        let result =
            py.detach(|| worker.join()).unwrap_or_else(|cause| panic::resume_unwind(cause));
        watched.map(|()| result)
    })
}

/// Starts a thread that will search.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<thread::ScopedJoinHandle<'scope, T>> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)
}
