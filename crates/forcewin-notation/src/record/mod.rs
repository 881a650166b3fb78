//! Game records: `.psq`, SGF, PlayOK's text, Yixin's files, RenLib's libraries and RenjuNet's database.
//!
//! Each format is first taken down as a transcript, and only then replayed, because a record
//! may give its size or its rule after its moves.

mod playok;
mod psq;
mod renlib;
mod rif;
mod rule;
mod scanner;
mod sgf;
mod transcript;
mod yixin;

pub(super) use playok::{read as read_playok, tag};
pub(super) use psq::read as read_psq;
pub use renlib::GAME_LABEL as LIBRARY_GAME_LABEL;
pub(super) use renlib::{Library, MARK as LIBRARY_MARK};
pub(super) use rif::Database;
pub use rule::sgf_rule;
pub(super) use sgf::{find as find_sgf, read as read_sgf};
pub(super) use yixin::{opens_sav, read_pos, read_sav};

use crate::ReadError;

const LONGEST_RECORD: usize = 16 << 20;

const SAVE_AGAIN: &str = "save or copy the whole file again";

fn too_long(line: usize) -> ReadError {
    ReadError::new(line, "this record is longer than 16 MB")
        .with_help("save the game without its comments and variations")
}

fn cut_off(line: usize, cause: &str) -> ReadError {
    ReadError::new(line, format!("the record is cut off: {cause}")).with_help(SAVE_AGAIN)
}
