//! A file that keeps results across any stop: a head that says what they belong to, and then records
//! that are only appended. Long runs and the making of books each have one.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use same_file::Handle;

use crate::{Error, Result};

/// No head is longer.
const LONGEST_HEAD: u64 = 1 << 12;

/// A power cut loses no more than the work of this time.
const SYNC_EVERY: Duration = Duration::from_secs(10);

/// An open journal, which no other run can open. The system lifts the lock however the process ends.
pub struct Journal {
    file: File,
    head: String,
    synced: Instant,
}

impl Journal {
    /// Opens or starts the journal with this `head`. If the file starts in another way, `foreign`
    /// makes the error from that start.
    pub fn open(path: &Path, head: String, foreign: impl FnOnce(&str) -> Error) -> Result<Self> {
        let (mut file, mut start) = (lock(path)?, Vec::new());
        (&file).take(LONGEST_HEAD).read_to_end(&mut start)?;
        if let Some(missing) = head.as_bytes().strip_prefix(&start[..]) {
            file.write_all(missing)?;
        } else if !start.starts_with(head.as_bytes()) {
            return Err(foreign(&String::from_utf8_lossy(&start)));
        }
        Ok(Self { file, head, synced: Instant::now() })
    }

    /// What it starts with.
    pub fn head(&self) -> &str {
        &self.head
    }

    /// Has `take` read one record after another, until it finds no whole one and says so. What is left
    /// is dropped: a stop has torn it, and it would spoil the next record.
    pub fn replay(&self, mut take: impl FnMut(&mut dyn BufRead) -> Result<bool>) -> Result<()> {
        let mut end = self.head.len() as u64;
        (&self.file).seek(SeekFrom::Start(end))?;
        let mut records = BufReader::new(&self.file).take(u64::MAX - end);
        while take(&mut records)? {
            end = u64::MAX - records.limit();
        }
        Ok(self.cut(end)?)
    }

    /// Hands a record to the system at once, so that no end of this process can lose it.
    pub fn append(&mut self, record: &[u8]) -> io::Result<()> {
        let end = self.file.stream_position()?;
        self.file.write_all(record).or_else(|error| self.cut(end).and(Err(error)))?;
        if self.synced.elapsed() >= SYNC_EVERY {
            self.file.sync_data()?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    fn cut(&self, end: u64) -> io::Result<()> {
        self.file.set_len(end)?;
        (&self.file).seek(SeekFrom::Start(end)).map(drop)
    }
}

/// Opens the file for this process alone.
fn lock(path: &Path) -> Result<File> {
    loop {
        let file = open_for_update(path)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::InUse,
            TryLockError::Error(error) => error.into(),
        })?;
        // The run that held the lock may have finished, and removed the file, since it was opened.
        let opened = Handle::from_file(file.try_clone()?)?;
        if Handle::from_path(path).is_ok_and(|current| current == opened) {
            return Ok(file);
        }
    }
}

/// Opens or makes a plain file. Appending mode would forbid cutting it, on Windows.
pub(crate) fn open_for_update(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let is_plain = file.metadata()?.is_file();
    is_plain.then_some(file).ok_or_else(|| io::Error::other("something there is no plain file"))
}
