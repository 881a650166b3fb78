//! Game records: `.psq`, SGF, PlayOK's text, Yixin's files, RenLib's libraries and RenjuNet's database.
//!
//! Each format is first taken down as a transcript, and only then replayed, because a record
//! may give its size or its rule after its moves.

pub mod playok;
pub mod psq;
pub mod renlib;
pub mod rif;
pub mod rule;
pub mod scanner;
pub mod sgf;
pub mod transcript;
pub mod yixin;

use crate::ReadError;

pub const LONGEST_RECORD: usize = 16 << 20;
/// For a record whose variations are wanted too. The page limits the files that it takes.
pub const LONGEST_TREE: usize = usize::MAX;

const SAVE_AGAIN: &str = "save or copy the whole file again";

fn too_long(line: usize) -> ReadError {
    ReadError::new(line, "this record is longer than 16 MB")
        .with_help("save the game without its comments and variations")
}

fn cut_off(line: usize, cause: &str) -> ReadError {
    ReadError::new(line, format!("the record is cut off: {cause}")).with_help(SAVE_AGAIN)
}

/// The error for a file that is `something` which forcewin does not read.
pub(super) fn unread(something: &str) -> ReadError {
    ReadError::new(1, format!("this is {something}, a format that forcewin does not read"))
        .with_help("save the game as SGF, .psq or .lib, or give its moves, such as h8i9h9")
}
