//! The ways in which a command ends.

use std::io;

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

/// Why a command could not go on.
#[derive(Debug)]
pub enum Failure {
    /// Standard output took no more.
    Output(io::Error),
    /// Anything else, in words for the user.
    Other(String),
}

impl Failure {
    /// Tells the user, unless the output's reader has simply seen enough, as `head` does.
    pub fn report(self) -> Status {
        let cause = match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Status::Answered;
            }
            Self::Output(error) => format!("cannot write the output: {}", report::cause(&error)),
            Self::Other(cause) => cause,
        };
        report::print(&report::error(&cause, None));
        Status::BadInput
    }
}
