//! Game records: `.psq`, SGF, PlayOK's text and RenLib's libraries.
//!
//! Each format is first taken down as a transcript, and only then replayed, because a record
//! may give its size or its rule after its moves.

mod playok;
mod psq;
mod renlib;
mod rule;
mod scanner;
mod sgf;
mod transcript;

pub(super) use playok::{read as read_playok, tag};
pub(super) use psq::read as read_psq;
pub(super) use renlib::{Library, MARK as LIBRARY_MARK};
pub(super) use sgf::{find as find_sgf, read as read_sgf};

use super::ReadError;

const LONGEST_RECORD: usize = 16 << 20;

fn too_long(line: usize) -> ReadError {
    ReadError::new(line, "this record is longer than 16 MB")
        .with_help("save the game without its comments and variations")
}

fn cut_off(line: usize, cause: &str) -> ReadError {
    ReadError::new(line, format!("the record is cut off: {cause}"))
        .with_help("save or copy the whole file again")
}
