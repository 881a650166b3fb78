//! The ways in which a command ends.

use std::path::Path;
use std::{fmt, io};

use forcewin_run::Error;

use crate::{input, report};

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

/// Why a command could not go on.
#[derive(Debug)]
pub enum Failure {
    /// Standard output took no more.
    Output(io::Error),
    /// Anything else, in words for the user.
    Other(String),
}

impl Failure {
    /// Why a long run or a check with this work `folder` could not go on.
    pub fn of_a_run(error: Error, folder: Option<&Path>) -> Self {
        let cause = match error {
            Error::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Self::Output(error);
            }
            Error::Output(_) | Error::Temporary(_) | Error::Thread(_) => {
                return Self::Other(error.to_string());
            }
            Error::Folder(error) => report::cause(&error),
            Error::TooLarge => format!("{error}; raise --memory"),
            _ => error.to_string(),
        };
        let folder = folder.map(input::name_of).unwrap_or_default();
        Self::Other(format!("cannot use the work folder {folder}: {cause}"))
    }

    /// Tells the user, unless the output's reader has simply seen enough, as `head` does.
    pub fn report(self) -> Status {
        if matches!(&self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return Status::Answered;
        }
        report::print(&report::error(&self.to_string(), None));
        Status::BadInput
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Output(error) => write!(f, "cannot write the output: {}", report::cause(error)),
            Self::Other(cause) => f.write_str(cause),
        }
    }
}
