//! Why a book could not be read or planned.

use std::io;

/// Why a book could not be read or planned.
///
/// ```
/// use forcewin::{Book, BookError};
///
/// assert!(matches!(Book::read(&b"hello"[..]), Err(BookError::NotABook)));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The input could not be read.
    #[error("{0}")]
    Read(io::Error),
    /// The input does not start as a book does.
    #[error("it is not a forcewin book")]
    NotABook,
    /// The book has this version of the format, which came after this library.
    #[error("it has version {0} of the format, and needs a newer forcewin")]
    Newer(u16),
    /// The input ends before the book does.
    #[error("it is cut off")]
    CutOff,
    /// The book contradicts itself, in the way that the text says.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    /// The game has no gravity.
    #[error("only a game with gravity can have a book")]
    NoGravity,
    /// The book is, or would be, larger than the format allows.
    #[error("it is too large: a book has at most 50 plies and 4,000,000 positions")]
    TooLarge,
    /// The making of the book needs more memory than it may take, and at most so many bytes.
    #[error("its positions do not fit the memory, and may need up to {} MB", .0.div_ceil(1 << 20))]
    Memory(usize),
}
