//! The `forcewin` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    forcewin_cli::run(std::env::args_os().collect()).into()
}
