//! Ctrl-C.

use std::time::Duration;
use std::{process, thread};

use forcewin::Monitor;

use crate::exit::Status;

/// Returns a monitor that Ctrl-C interrupts.
///
/// The command then has `grace` to print what it knows. After that the process ends regardless,
/// because a thread that waits on a terminal or a pipe cannot be woken.
pub fn on_ctrl_c(grace: Duration) -> Monitor {
    let monitor = Monitor::new();
    let searches = monitor.clone();
    // If no handler can be set, Ctrl-C still ends the process, only less politely.
    let _ = ctrlc::set_handler(move || {
        searches.interrupt();
        thread::sleep(grace);
        process::exit(Status::Interrupted.code().into());
    });
    monitor
}
