//! What a whole input is, by its first bytes or its file's name.

use std::io::Read;
use std::path::Path;

use crate::Result;
use crate::lines::Lines;
use crate::record::renlib::{self, Library};
use crate::record::rif::Database;
use crate::record::unread;

/// Formats that forcewin does not read, and whose lines might pass for positions.
const FOREIGN: [(&str, &str); 5] = [
    ("rec", "a Gomocup .rec record"),
    ("bdt", "a RenArtist database"),
    ("wzq", "a .wzq record"),
    ("ren", "a .ren record"),
    ("db", "an engine's database"),
];

pub(super) enum Format {
    /// Lines in any mix of notations.
    Text,
    Library(Library),
    Database(Box<Database>),
    /// Yixin's `.pos`, which no content gives away.
    Pos,
    /// Yixin's `.sav`, by its name. A whole one is also recognised as text.
    Sav,
    /// Nothing more is to be read.
    Ended,
}

/// The ending of a file's name, in small letters.
pub(super) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

impl Format {
    pub fn of<R: Read>(lines: &mut Lines<R>, ending: &str) -> Result<Self> {
        if lines.starts_with(0, renlib::MARK)? {
            return Ok(Self::Library(Library::new()));
        } else if is_markup(lines)? {
            return Ok(Self::Database(Box::default()));
        } else if let Some((_, name)) = FOREIGN.iter().find(|(known, _)| *known == ending) {
            return Err(unread(name));
        }
        Ok(match ending {
            "pos" => Self::Pos,
            "sav" => Self::Sav,
            _ => Self::Text,
        })
    }
}

/// Whether the input opens as XML or HTML does. A link in angle brackets does not.
fn is_markup<R: Read>(lines: &mut Lines<R>) -> Result<bool> {
    const FURTHEST: usize = 64;
    let mut at = if lines.starts_with(0, "\u{feff}".as_bytes())? { 3 } else { 0 };
    while at < FURTHEST && lines.peek(at)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
        at += 1;
    }
    if lines.peek(at)? != Some(b'<') {
        return Ok(false);
    }
    for length in 0..FURTHEST {
        match lines.peek(at + 1 + length)? {
            Some(b'?' | b'!') if length == 0 => return Ok(true),
            Some(byte) if byte.is_ascii_alphabetic() => {}
            Some(byte) => return Ok(length > 2 && (byte == b'>' || byte.is_ascii_whitespace())),
            None => break,
        }
    }
    Ok(false)
}
