//! The command `forcewin`, for a process that runs nothing else.

use std::ffi::OsString;
use std::{panic, process};

use pyo3::prelude::*;

#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    // The command is written for panics that abort: its other threads could wait for ever.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        process::abort()
    }));
    py.detach(|| forcewin_cli::run(arguments))
}
