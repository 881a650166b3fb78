//! The kinds of file that forcewin writes, and which of them may replace an earlier one.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use forcewin::{Book, BookError};
use forcewin_view::{gzip, picture};

use crate::report;

/// A file shows within so many bytes whether it is forcewin's own.
const START_BYTES: u64 = 32 << 10;

/// What an output is to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole proof.
    Proof,
    /// A proof without its easy parts.
    Outline,
    /// An opening book.
    Book,
    /// An SVG picture.
    Picture,
    /// A record or a library.
    Variations,
    /// Boards, puzzles or their answers.
    TestData,
}

impl Kind {
    /// What a sentence calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Proof => "the proof",
            Self::Outline => "the outline",
            Self::Book => "the book",
            Self::Picture => "the picture",
            Self::Variations => "the variations",
            Self::TestData => "the data",
        }
    }

    /// Says why no such file can go to `path`.
    pub(crate) fn refusal(self, path: &Path, cause: &str) -> String {
        format!("cannot write {} to {}: {cause}", self.name(), report::name_of(path))
    }

    /// Whether the file at `path` is forcewin's own and of this kind. Records and test data never count,
    /// as their owner may have edited them.
    pub(crate) fn is_that_of(self, path: &Path) -> bool {
        let mut start = Vec::new();
        // A file that cannot be read, or is cut off, is judged by what has come.
        let _ = File::open(path).and_then(|mut file| {
            gzip::unpacked(&mut file)?.take(START_BYTES).read_to_end(&mut start)
        });
        let is_proof = || start.starts_with(b"forcewin-proof ");
        match self {
            Self::Proof => is_proof() && !forcewin_run::is_outline(&start),
            Self::Outline => is_proof() && forcewin_run::is_outline(&start),
            Self::Book => !matches!(Book::read(&start[..]), Err(BookError::NotABook)),
            Self::Picture => picture::is_own(&String::from_utf8_lossy(&start)),
            Self::Variations | Self::TestData => false,
        }
    }
}
