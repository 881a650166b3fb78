//! A work folder: a journal, and the parts of a proof that it lists.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use forcewin::Position;

use crate::journal::{self, Journal};
use crate::{Error, Outline};

pub const PARTS: &str = "parts";
pub const OUTLINE: &str = "outline";

/// The names of the files in a work folder.
pub const FOLDER_FILES: [&str; 3] = [journal::NAME, OUTLINE, PARTS];

/// An open work folder, which no other run can open.
pub struct Folder {
    pub path: PathBuf,
    pub journal: Journal,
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
        mut take: impl FnMut(&str) -> Result<bool, Error>,
    ) -> Result<Self, Error> {
        fs::create_dir_all(path)?;
        if !path.join(journal::NAME).exists() && fs::read_dir(path)?.next().is_some() {
            return Err(io::Error::other("it has other files, and no journal").into());
        }
        let mut journal = Journal::open(path, position)?;
        let (mut places, mut proving_nodes) = (Places::default(), 0_u64);
        let damaged_lines = journal.replay(|line| match places.note(line) {
            Some(nodes) => {
                proving_nodes = proving_nodes.saturating_add(nodes);
                Ok(true)
            }
            None => take(line),
        })?;
        Ok(Self { path: path.to_owned(), journal, places, proving_nodes, damaged_lines })
    }

    /// The outline whose parts the folder holds, if it takes no more than so many `bytes` of memory.
    pub fn outline(&self, bytes: usize) -> Option<Outline> {
        let file =
            File::open(self.path.join(OUTLINE)).ok().filter(|_| !self.places.0.is_empty())?;
        Outline::read(&mut BufReader::new(file), bytes).ok()
    }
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
