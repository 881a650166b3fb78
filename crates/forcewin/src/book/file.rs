//! A book as bytes, in the format of `docs/books.md`.

use std::cmp::Ordering;
use std::io::{self, Read, Write};

use super::{Book, BookError, Key, MOST_POSITIONS};
use crate::rules::Game;
use crate::search::Score;

const MAGIC: &[u8] = b"FWINBOOK";
const VERSION: u16 = 1;
const SCORE_BYTES: usize = 2;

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
        let head = self.head();
        out.write_all(&head)?;
        out.write_all(&self.entries)?;
        out.write_all(&checksum(&head, &self.entries))?;
        out.flush()
    }

    /// The `scores` come in the order of their keys.
    pub(super) fn new(game: Game, plies: usize, scores: impl Iterator<Item = (Key, i16)>) -> Self {
        let unused = size_of::<u128>() - Key::width(game, plies);
        let mut entries = Vec::new();
        for (key, score) in scores {
            entries.extend(&key.0.to_be_bytes()[unused..]);
            entries.extend(score.to_be_bytes());
        }
        Self { game, plies, entries: entries.into() }
    }

    /// Bisects the entries, whose width is known only at run time.
    pub(super) fn find(&self, key: Key) -> Option<Score> {
        let width = entry_width(self.game, self.plies);
        let (mut low, mut high) = (0, self.entries.len() / width);
        while low < high {
            let middle = low.midpoint(high);
            let (found, score) = decode(&self.entries[middle * width..][..width]);
            match found.cmp(&key) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(score),
                Ordering::Greater => high = middle,
            }
        }
        None
    }

    fn head(&self) -> Vec<u8> {
        let Self { game, plies, .. } = *self;
        let fields = [game.columns(), game.rows(), game.k(), game.is_exact().into(), plies];
        let count = (self.entries.len() / entry_width(game, plies)) as u32;
        [MAGIC, &VERSION.to_be_bytes(), &fields.map(|field| field as u8), &count.to_be_bytes()]
            .concat()
    }

    fn read_from(input: &mut dyn Read) -> Result<Self, BookError> {
        if at_most(input, MAGIC.len())? != MAGIC {
            return Err(BookError::NotABook);
        }
        match u16::from_be_bytes(exactly(input)?) {
            VERSION => {}
            0 => return Err(BookError::Damaged("its version is 0")),
            newer => return Err(BookError::Newer(newer)),
        }
        let [columns, rows, k, exact, plies] = exactly(input)?.map(usize::from);
        let game = match (Game::new(columns, rows, k), exact) {
            (Ok(game), 0) => game.with_gravity(),
            (Ok(game), 1) => game.with_gravity().with_exact(),
            _ => return Err(BookError::Damaged("it names no game")),
        };
        let count = u32::from_be_bytes(exactly(input)?) as usize;
        if plies > Key::MOST_STONES || count > MOST_POSITIONS {
            return Err(BookError::TooLarge);
        }

        let width = entry_width(game, plies);
        let book = Self { game, plies, entries: at_most(input, count * width)?.into() };
        if exactly(input)? != checksum(&book.head(), &book.entries) {
            Err(BookError::Damaged("its checksum is wrong"))
        } else if !at_most(input, 1)?.is_empty() {
            Err(BookError::Damaged("it goes on after its checksum"))
        } else if !book.entries.chunks(width).map(decode).is_sorted_by(|a, b| a.0 < b.0) {
            Err(BookError::Damaged("its positions are out of order"))
        } else {
            Ok(book)
        }
    }
}

fn entry_width(game: Game, plies: usize) -> usize {
    Key::width(game, plies) + SCORE_BYTES
}

fn decode(entry: &[u8]) -> (Key, Score) {
    let (key, &score) = entry.split_last_chunk().expect("an entry ends in its score");
    (Key::from_bytes(key), Score(i16::from_be_bytes(score).into()))
}

fn checksum(head: &[u8], entries: &[u8]) -> [u8; 4] {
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
