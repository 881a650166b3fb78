//! Why a run cannot go on.

use std::io;

use forcewin::{Position, Reason};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a run cannot go on. Nothing that it has recorded is lost.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A limit was reached.
    #[error("a limit was reached ({0})")]
    Stopped(Reason),
    /// The work folder cannot be read or written.
    #[error(transparent)]
    Folder(#[from] io::Error),
    /// The file for the proof took no more.
    #[error(transparent)]
    Output(io::Error),
    /// A part of a proof could not wait in a temporary file.
    #[error("cannot write a temporary file: {0}")]
    Temporary(io::Error),
    /// The system has refused a thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    /// Another run has the folder.
    #[error("another run is using it")]
    InUse,
    /// The folder is for this other position.
    #[error("it holds the work on another position: {} {}, {} to move", .0.game(), .0, .0.turn())]
    OtherPosition(Box<Position>),
    /// The folder holds the parts of another outline of the same position.
    #[error("it holds the work on another outline")]
    OtherOutline,
    /// This file of the folder is not as a run has left it.
    #[error("its file {0} is damaged, or from a later version")]
    Damaged(&'static str),
    /// The folder's tree needs more memory than was given.
    #[error("its tree needs more memory than was given")]
    TooLarge,
    /// What the outline says after the moves on this line is not so.
    #[error("line {0} of its outline is false")]
    False(usize),
}

/// Why a check gives no claim.
#[derive(Debug)]
pub enum Refusal {
    /// The file is wrong at this line.
    Invalid(usize, String),
    /// The input could not be read at this line.
    Unread(usize, String),
    /// The check ran out of memory at this line.
    Memory(usize),
    /// A limit was reached.
    Stopped(Reason),
    /// The work folder, or the system, has failed.
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}
