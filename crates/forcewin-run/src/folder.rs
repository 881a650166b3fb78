//! A work folder: a journal, and the parts of a proof that it lists.
//!
//! The journal's head names the position. Each later line starts with a checksum of itself and the head.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use forcewin::Position;

use crate::journal::Journal;
use crate::{Error, Outline, Result, head};

const MAGIC: &str = "forcewin-work 1\n";

/// No line of a journal is longer.
const LONGEST_LINE: u64 = 1 << 20;

const JOURNAL: &str = "journal";
pub const PARTS: &str = "parts";
pub const OUTLINE: &str = "outline";

/// The names of the files in a work folder.
pub const FOLDER_FILES: [&str; 3] = [JOURNAL, OUTLINE, PARTS];

/// An open work folder, which no other run can open.
pub struct Folder {
    pub path: PathBuf,
    journal: Journal,
    pub places: Places,
    /// The nodes that writing the parts took, when the folder was opened.
    pub proving_nodes: u64,
    /// How many lines of the journal could not be used.
    pub damaged_lines: usize,
}

impl Folder {
    /// Opens or makes the folder for `position`. Each line of its journal that is about no part goes
    /// to `take`, which says whether it has understood the line.
    pub fn open(
        path: &Path,
        position: &Position,
        mut take: impl FnMut(&str) -> Result<bool>,
    ) -> Result<Self> {
        fs::create_dir_all(path)?;
        if !path.join(JOURNAL).exists() && fs::read_dir(path)?.next().is_some() {
            return Err(io::Error::other("it has other files, and no journal").into());
        }
        let head = format!("{MAGIC}{}", head::write(position));
        let journal = Journal::open(&path.join(JOURNAL), head, |start| {
            let other = owner(start).filter(|other| other != position);
            other.map_or(Error::Damaged(JOURNAL), |other| Error::OtherPosition(other.into()))
        })?;
        let (mut places, mut proving_nodes, mut damaged_lines) = (Places::default(), 0_u64, 0);
        journal.replay(|records| {
            let mut line = Vec::new();
            records.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            let text =
                str::from_utf8(&line).ok().and_then(|it| Some(it.split_once(' ')?.1.trim_end()));
            let sound = text.filter(|text| checked_line(&journal, text).as_bytes() == line);
            let is_whole = line.ends_with(b"\n") || line.len() as u64 == LONGEST_LINE;
            match sound.and_then(|text| places.note(text)) {
                Some(nodes) => proving_nodes = proving_nodes.saturating_add(nodes),
                None => {
                    damaged_lines += usize::from(is_whole && !sound.map_or(Ok(false), &mut take)?)
                }
            }
            Ok(is_whole)
        })?;
        Ok(Self { path: path.to_owned(), journal, places, proving_nodes, damaged_lines })
    }

    /// Adds a line to the journal.
    pub fn record(&mut self, text: &str) -> io::Result<()> {
        self.journal.append(checked_line(&self.journal, text).as_bytes())
    }

    /// The outline whose parts the folder holds, if it takes no more than so many `bytes` of memory.
    pub fn outline(&self, bytes: usize) -> Option<Outline> {
        let file =
            File::open(self.path.join(OUTLINE)).ok().filter(|_| !self.places.0.is_empty())?;
        Outline::read(&mut BufReader::new(file), bytes).ok()
    }
}

fn checked_line(journal: &Journal, text: &str) -> String {
    format!("{:08x} {text}\n", crc32fast::hash([journal.head(), text].concat().as_bytes()))
}

/// The position of the journal that starts so.
fn owner(start: &str) -> Option<Position> {
    let lines = Vec::from_iter(start.strip_prefix(MAGIC)?.lines().take(3));
    head::read(lines.try_into().ok()?).ok()
}

/// Where each part is, by its number.
#[derive(Default)]
pub struct Places(pub HashMap<usize, Place>);

#[derive(Clone, Copy)]
pub struct Place {
    pub start: u64,
    pub length: u64,
    /// Of the outline and the part's stored bytes together.
    pub checksum: u32,
    pub is_packed: bool,
}

impl Places {
    /// Takes note of a line `packed NUMBER START LENGTH CHECKSUM NODES`, and gives the nodes. The line
    /// of a part that is plain text starts with `part`.
    pub fn note(&mut self, line: &str) -> Option<u64> {
        let (kind @ ("packed" | "part"), numbers) = line.split_once(' ')? else { return None };
        let numbers = numbers.split(' ').map(|word| word.parse().ok());
        let [number, start, length, checksum, nodes]: [u64; 5] =
            numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        let place = Place { start, length, checksum: checksum as u32, is_packed: kind == "packed" };
        self.0.insert(number as usize, place);
        Some(nodes)
    }

    pub fn end(&self) -> u64 {
        self.0.values().map(|place| place.start.saturating_add(place.length)).max().unwrap_or(0)
    }
}
