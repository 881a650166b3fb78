//! Why a proof was refused.

use std::fmt;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a proof was refused, and where. It displays as the cause alone, which quotes no text from
/// the proof but cells and numbers.
///
/// ```
/// let error = forcewin_check::check(&b"\nhello\n"[..], 1 << 20).unwrap_err();
/// assert_eq!(error.line(), 2);
/// assert_eq!(error.to_string(), "expected `forcewin-proof`");
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    line: usize,
    cause: Box<str>,
}

/// Whether a refusal is the proof's fault.
///
/// ```
/// use forcewin_check::{ErrorKind, check};
///
/// assert_eq!(check(&b""[..], 1 << 20).unwrap_err().kind(), ErrorKind::Invalid);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not a proof of its claim.
    Invalid,
    /// The input could not be read.
    Read,
    /// The proof needs more memory than was given, or than the system grants.
    Memory,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, line: usize, cause: impl fmt::Display) -> Self {
        Self { kind, line, cause: cause.to_string().into() }
    }

    /// Whether the proof is wrong, or could not be checked.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line at fault, counted from 1 at the start of the input.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
