//! The ways in which a command ends: with a [`Status`], or with an error in words for the user.

use std::io;
use std::path::Path;

use forcewin_run::Error;

use crate::report;

/// How a run went. Where several apply, the greatest is the one to report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Answered,
    LimitReached,
    CheckFailed,
    BadInput,
    Interrupted,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::CheckFailed => 1,
            Self::BadInput => 2,
            Self::LimitReached => 3,
            Self::Interrupted => 130,
        }
    }
}

/// Ends a command with this `cause`.
pub fn fail<T>(cause: impl Into<String>) -> io::Result<T> {
    Err(io::Error::other(cause.into()))
}

/// Why a long run or a check with this work `folder` could not go on.
pub fn run_failure(error: Error, folder: Option<&Path>) -> io::Error {
    let cause = match error {
        Error::Output(error) => return error,
        Error::Temporary(_) | Error::Thread(_) => return io::Error::other(error),
        Error::Folder(error) => report::cause(&error),
        Error::TooLarge => format!("{error}; raise --memory"),
        _ => error.to_string(),
    };
    let folder = folder.map(report::name_of).unwrap_or_default();
    io::Error::other(format!("cannot use the work folder {folder}: {cause}"))
}

/// Whether the reader of standard output has simply seen enough, as `head` does.
pub fn is_unwanted(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Tells the user why a command could not go on.
pub fn report_failure(error: io::Error) -> Status {
    if is_unwanted(&error) {
        return Status::Answered;
    }
    report::print(&report::error(&error.to_string(), None));
    Status::BadInput
}
