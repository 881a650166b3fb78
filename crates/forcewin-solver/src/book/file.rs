//! A book as bytes, in the format of `docs/books.md`.

use std::io::{self, Read, Write};

use super::{Book, BookError, Entries, Key, MOST_POSITIONS};
use crate::rules::{Facts, Game};

const MAGIC: &[u8] = b"FWINBOOK";
const VERSION: u16 = 2;

impl Book {
    /// Reads a book from a file, a slice of bytes or any other input, which must end with it.
    ///
    /// # Errors
    ///
    /// If the input is not a whole book that this version can read; [`BookError`] says why.
    pub fn read(mut input: impl Read) -> Result<Self, BookError> {
        Self::read_from(&mut input)
    }

    /// Writes the book. Equal books give equal bytes.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let entries = self.entries.as_bytes();
        let head = head(VERSION, self.game, self.plies, entries.len());
        out.write_all(&head)?;
        out.write_all(entries)?;
        out.write_all(&checksum(&head, entries))?;
        out.flush()
    }

    fn read_from(input: &mut dyn Read) -> Result<Self, BookError> {
        if at_most(input, MAGIC.len())? != MAGIC {
            return Err(BookError::NotABook);
        }
        let version = match u16::from_be_bytes(exactly(input)?) {
            known @ 1..=VERSION => known,
            0 => return Err(BookError::Damaged("its version is 0")),
            newer => return Err(BookError::Newer(newer)),
        };
        let [columns, rows, k, exact, plies] = exactly(input)?.map(usize::from);
        let game = match (Game::new(columns, rows, k), exact) {
            (Ok(game), 0) => game.with_gravity(),
            (Ok(game), 1) => game.with_gravity().with_exact(),
            _ => return Err(BookError::Damaged("it names no game")),
        };
        // Version 1 counts its entries, which all have the width of a key and a score.
        let length = u32::from_be_bytes(exactly(input)?) as usize;
        let width = Key::width(game, plies) + size_of::<i16>();
        let (unit, most) = if version == 1 { (width, 1) } else { (1, 2 * width) };
        if plies > Key::MOST_STONES || length > most * MOST_POSITIONS {
            return Err(BookError::TooLarge);
        }

        let body = at_most(input, length * unit)?;
        if exactly(input)? != checksum(&head(version, game, plies, length), &body) {
            return Err(BookError::Damaged("its checksum is wrong"));
        } else if !at_most(input, 1)?.is_empty() {
            return Err(BookError::Damaged("it goes on after its checksum"));
        }
        let entries =
            if version == 1 { of_version_1(&body, width) } else { Entries::from_bytes(body) };
        let entries =
            entries.ok_or(BookError::Damaged("its positions are malformed or out of order"))?;
        if entries.count() > MOST_POSITIONS {
            return Err(BookError::TooLarge);
        }
        Ok(Self { game, plies, entries: entries.into() })
    }
}

fn head(version: u16, game: Game, plies: usize, length: usize) -> Vec<u8> {
    let exact = !Facts::of(game).any_full_line_wins;
    let fields = [game.columns(), game.rows(), game.k(), exact.into(), plies];
    let length = length as u32;
    [MAGIC, &version.to_be_bytes(), &fields.map(|field| field as u8), &length.to_be_bytes()]
        .concat()
}

fn of_version_1(body: &[u8], width: usize) -> Option<Entries> {
    let scores = body.chunks(width).filter_map(<[u8]>::split_last_chunk);
    let scores = scores.map(|(key, &score)| (Key::from_bytes(key), i16::from_be_bytes(score)));
    let keys = std::iter::once(Key(0)).chain(scores.clone().map(|(key, _)| key));
    keys.is_sorted_by(|one, next| one < next).then(|| Entries::new(scores))
}

pub(super) fn checksum(head: &[u8], entries: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(head);
    hasher.update(entries);
    hasher.finalize().to_be_bytes()
}

/// Takes memory only for the bytes that arrive, whatever the head has promised.
fn at_most(input: &mut dyn Read, length: usize) -> Result<Vec<u8>, BookError> {
    let mut bytes = Vec::new();
    input.take(length as u64).read_to_end(&mut bytes).map_err(BookError::Read)?;
    Ok(bytes)
}

fn exactly<const N: usize>(input: &mut dyn Read) -> Result<[u8; N], BookError> {
    at_most(input, N)?.try_into().map_err(|_| BookError::CutOff)
}
