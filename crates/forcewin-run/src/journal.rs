//! The file that keeps a run's findings: a head that names the position, and then lines that are
//! only appended. Each starts with a checksum of itself and the head.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use forcewin::Position;

use crate::{Error, head};

pub const NAME: &str = "journal";
const MAGIC: &str = "forcewin-work 1\n";

/// No line of a run is longer, nor its head.
const LONGEST: u64 = 1 << 20;

/// A power cut loses no more than the work of this time.
const SYNC_EVERY: Duration = Duration::from_secs(10);

/// An open journal, which no other run can open. The system lifts the lock however the process ends.
pub struct Journal {
    file: File,
    head: String,
    synced: Instant,
}

impl Journal {
    /// Opens or starts the journal of `position` in `folder`.
    pub fn open(folder: &Path, position: &Position) -> Result<Self, Error> {
        let mut file = open_for_update(&folder.join(NAME))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::InUse,
            TryLockError::Error(error) => error.into(),
        })?;
        let (head, mut start) = (format!("{MAGIC}{}", head::write(position)), Vec::new());
        (&file).take(LONGEST).read_to_end(&mut start)?;
        if let Some(missing) = head.as_bytes().strip_prefix(&start[..]) {
            file.write_all(missing)?;
        } else if !start.starts_with(head.as_bytes()) {
            let other = owner(&String::from_utf8_lossy(&start)).filter(|other| other != position);
            return Err(
                other.map_or(Error::Damaged(NAME), |other| Error::OtherPosition(other.into()))
            );
        }
        Ok(Self { file, head, synced: Instant::now() })
    }

    /// Hands each sound line to `take`, which says whether it has understood it. Gives the number of
    /// the other lines.
    pub fn replay(
        &mut self,
        mut take: impl FnMut(&str) -> Result<bool, Error>,
    ) -> Result<usize, Error> {
        let (mut reader, mut damaged) = (BufReader::new(&self.file), 0);
        let (mut end, mut line) =
            (reader.seek(SeekFrom::Start(self.head.len() as u64))?, Vec::new());
        loop {
            line.clear();
            end += (&mut reader).take(LONGEST).read_until(b'\n', &mut line)? as u64;
            if line.ends_with(b"\n") || line.len() as u64 == LONGEST {
                let text = str::from_utf8(&line)
                    .ok()
                    .and_then(|line| Some(line.split_once(' ')?.1.trim_end()));
                let sound = text.filter(|text| self.line(text).as_bytes() == line);
                damaged += usize::from(!sound.map_or(Ok(false), &mut take)?);
            } else {
                self.cut(end - line.len() as u64)?;
                return Ok(damaged);
            }
        }
    }

    /// Hands a line to the system at once, so that no end of this process can lose it.
    pub fn append(&mut self, text: &str) -> io::Result<()> {
        let end = self.file.stream_position()?;
        if let Err(error) = (&self.file).write_all(self.line(text).as_bytes()) {
            return self.cut(end).and(Err(error));
        }
        if self.synced.elapsed() >= SYNC_EVERY {
            self.file.sync_data()?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    /// Drops the start of a line that a stop or a full disk has left. It would spoil the next one.
    fn cut(&mut self, end: u64) -> io::Result<()> {
        self.file.set_len(end)?;
        self.file.seek(SeekFrom::Start(end)).map(drop)
    }

    fn line(&self, text: &str) -> String {
        format!("{:08x} {text}\n", crc32fast::hash([&self.head, text].concat().as_bytes()))
    }
}

/// Opens or makes a plain file. Appending mode would forbid cutting it, on Windows.
pub fn open_for_update(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let is_plain = file.metadata()?.is_file();
    is_plain
        .then_some(file)
        .ok_or_else(|| io::Error::other("it holds something that is no plain file"))
}

fn owner(start: &str) -> Option<Position> {
    let lines = Vec::from_iter(start.strip_prefix(MAGIC)?.lines().take(3));
    head::read(lines.try_into().ok()?).ok()
}
