//! Ctrl-C, for which SIGTERM and SIGHUP count too.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

use forcewin::Monitor;

use crate::drafts;
use crate::exit::Status;

static HAS_NOTHING_TO_PRINT: AtomicBool = AtomicBool::new(false);

/// Lets Ctrl-C interrupt `monitor`, and hands that back.
///
/// The command then has `grace` to print what it knows. After that the process ends regardless,
/// because a thread that waits on a terminal or a pipe cannot be woken.
pub fn on_ctrl_c(monitor: Monitor, grace: Duration) -> Monitor {
    let searches = monitor.clone();
    set_handler(move || {
        searches.interrupt();
        if !HAS_NOTHING_TO_PRINT.load(Ordering::SeqCst) {
            thread::sleep(grace);
        }
        drafts::abandon();
        process::exit(Status::Interrupted.code().into());
    });
    monitor
}

/// Has Ctrl-C call `handler`, but leaves SIGHUP ignored if `nohup` has made it so.
pub fn set_handler(handler: impl FnMut() + Send + 'static) {
    let is_under_nohup = ignore_hangups();
    // If no handler can be set, Ctrl-C still ends the process, only without tidying up.
    let _ = ctrlc::set_handler(handler);
    if is_under_nohup {
        ignore_hangups();
    }
}

/// Ignores SIGHUP, and says whether it was ignored before.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore_hangups() -> bool {
    use nix::sys::signal::{SigHandler, Signal, signal};
    // SAFETY: this sets no function to be called, and calls none that was set.
    matches!(unsafe { signal(Signal::SIGHUP, SigHandler::SigIgn) }, Ok(SigHandler::SigIgn))
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}

/// Makes a write beyond the limit on a file's size fail with an error. The system would end the process
/// without a word. Unlike an ignored signal, a handler is not passed on to the programs that `stress` runs.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::new(AtomicBool::new(false)),
    );
}

/// Runs `wait`, during which Ctrl-C ends the process at once.
pub fn without_grace<T>(wait: impl FnOnce() -> T) -> T {
    HAS_NOTHING_TO_PRINT.store(true, Ordering::SeqCst);
    let result = wait();
    HAS_NOTHING_TO_PRINT.store(false, Ordering::SeqCst);
    result
}
