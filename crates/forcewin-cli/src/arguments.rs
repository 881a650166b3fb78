//! The command line, on its way to the parser.

use std::ffi::OsString;
use std::process;

use clap::Parser;
use forcewin_view::words;

use crate::exit::Status;
use crate::report;

/// Parses the command line, or prints help or a usage error and exits.
pub fn parse<Cli: Parser>(arguments: Vec<OsString>) -> Cli {
    let arguments: Vec<OsString> = arguments.into_iter().map(shield_board).collect();
    Cli::try_parse_from(&arguments).unwrap_or_else(|error| {
        // clap quotes a bad argument as it is, so let it find the same fault in a harmless copy.
        let harmless = arguments.iter().map(|argument| words::plain(&argument.to_string_lossy()));
        match Cli::try_parse_from(harmless) {
            Err(error) => error.exit(),
            Ok(_) => report::print(&report::error(&error.kind().to_string(), None)),
        }
        process::exit(Status::BadInput.code().into())
    })
}

/// Indents a board such as `---/-x-/---`, which would otherwise be taken for an option.
fn shield_board(argument: OsString) -> OsString {
    let only_cells = |text: &str| text.chars().all(|c| "-_.xoXO0/|, ".contains(c));
    match argument.to_str() {
        Some(text) if text.starts_with('-') && text.contains('/') && only_cells(text) => {
            format!(" {text}").into()
        }
        _ => argument,
    }
}
