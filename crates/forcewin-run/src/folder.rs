//! A work folder: a journal, and the parts of a proof that it lists.

use std::path::{Path, PathBuf};
use std::{fs, io};

use forcewin::Position;

use crate::Error;
use crate::journal::{self, Journal};
use crate::shelf::{self, Places};

/// The names of the files in a work folder.
pub const FOLDER_FILES: [&str; 3] = [journal::NAME, shelf::OUTLINE, shelf::PARTS];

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
}
