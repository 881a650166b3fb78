//! The scores found so far: a line that names the book, and then records that are only appended.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use forcewin::{BookPlan, Game};
use same_file::Handle;

use crate::exit::Failure;
use crate::{input, report};

const MAGIC: &str = "forcewin-journal 1 ";
const LONGEST_HEAD: u64 = 80;

/// A position's place in the plan, its score, and a checksum of both and of the position itself.
type Record = [[u8; 4]; 3];

fn record(plan: &BookPlan, index: usize, score: i32) -> Record {
    let position = plan.position(index);
    let checksum = crc32fast::hash(format!("{index} {position} {score}").as_bytes());
    [(index as u32).to_be_bytes(), score.to_be_bytes(), checksum.to_be_bytes()]
}

/// An open journal, which no other run can open.
pub struct Journal {
    path: PathBuf,
    file: File,
    head: String,
}

impl Journal {
    /// Opens or starts the journal beside `book`.
    pub fn open(book: &Path, game: Game, plies: usize) -> Result<Self, Failure> {
        let path = book.with_added_extension("journal");
        let file = lock(&path).map_err(|error| failure(&path, &error))?;
        let journal = Self { path, file, head: format!("{MAGIC}--game {game} --plies {plies}\n") };
        journal.check_head().map_err(|error| failure(&journal.path, &error))?;
        Ok(journal)
    }

    pub fn name(&self) -> String {
        input::name_of(&self.path)
    }

    /// The score of each position of the plan that has a sound record. Reads to the end, where
    /// the next record will go.
    pub fn scores(&self, plan: &BookPlan) -> Result<Vec<Option<i32>>, Failure> {
        self.read_scores(plan).map_err(|error| failure(&self.path, &error))
    }

    /// Hands a score to the system at once, so that no end of this process can lose it.
    pub fn append(&self, plan: &BookPlan, index: usize, score: i32) -> Result<(), Failure> {
        let written = (&self.file).write_all(record(plan, index, score).as_flattened());
        written.map_err(|error| failure(&self.path, &error))
    }

    pub fn remove(self) {
        // A journal that stays behind does no harm.
        let _ = fs::remove_file(&self.path);
    }

    fn check_head(&self) -> io::Result<()> {
        let mut start = Vec::new();
        (&self.file).take(LONGEST_HEAD).read_to_end(&mut start)?;
        if start.starts_with(self.head.as_bytes()) {
            return Ok(());
        } else if let Some(missing) = self.head.as_bytes().strip_prefix(&start[..]) {
            return (&self.file).write_all(missing);
        }
        let start = String::from_utf8_lossy(&start);
        let owner = start.strip_prefix(MAGIC).and_then(|rest| rest.split_once('\n'));
        Err(io::Error::other(match owner {
            Some((options, _)) => format!("it belongs to {options}; resume that, or remove it"),
            None => "it is not a journal that this version can resume; move it away".into(),
        }))
    }

    fn read_scores(&self, plan: &BookPlan) -> io::Result<Vec<Option<i32>>> {
        let start = self.head.len() as u64;
        let size = size_of::<Record>() as u64;
        let count = self.file.metadata()?.len().saturating_sub(start) / size;
        // A torn record would put all later ones out of step.
        self.file.set_len(start + count * size)?;

        let mut reader = BufReader::new(&self.file);
        reader.seek(SeekFrom::Start(start))?;
        let mut scores = vec![None; plan.count()];
        for _ in 0..count {
            let mut found = Record::default();
            reader.read_exact(found.as_flattened_mut())?;
            let (index, score) =
                (u32::from_be_bytes(found[0]) as usize, i32::from_be_bytes(found[1]));
            if index < plan.count() && found == record(plan, index, score) {
                scores[index] = Some(score);
            }
        }
        Ok(scores)
    }
}

/// Opens the file for this process alone. The system lifts the lock however the process ends.
fn lock(path: &Path) -> io::Result<File> {
    loop {
        // Appending mode would forbid cutting a torn record off, on Windows.
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if !file.metadata()?.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::other("another run is making this book"),
            TryLockError::Error(error) => error,
        })?;
        // The run that held the lock may have finished, and removed the file, since it was opened.
        let opened = Handle::from_file(file.try_clone()?)?;
        if Handle::from_path(path).is_ok_and(|current| current == opened) {
            return Ok(file);
        }
    }
}

fn failure(path: &Path, error: &io::Error) -> Failure {
    let (name, cause) = (input::name_of(path), report::cause(error));
    Failure::Other(format!("cannot use the journal {name}: {cause}"))
}
