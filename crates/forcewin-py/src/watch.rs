//! Long work without the GIL, which Ctrl-C can still stop.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use forcewin::Monitor;
use forcewin::internal::search_thread;
use pyo3::prelude::*;

/// How often Python gets to see its signals.
const TICK: Duration = Duration::from_millis(50);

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
        let worker = search_thread().spawn_scoped(scope, move || {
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
