//! The parts of a proof in a work folder, so that writing the proof can be resumed too.
//!
//! They lie one after the other in one file, and the journal says where. The outline that they belong
//! to is kept beside them, since a later version might draw another from the same tree.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use forcewin::{Reason, Solver};

use crate::draw::draw;
use crate::fill::Part;
use crate::journal::{self, open_for_update};
use crate::run::{Folder, JOB_NODES};
use crate::{Error, Limits, Outline, Progress, Run};

const PARTS: &str = "parts";
const OUTLINE: &str = "outline";

/// A position belongs in the outline if it took one of so many parts of the smallest job.
const HARD: u64 = 8;

/// Where each part is, by its number.
#[derive(Default)]
pub struct Shelf(HashMap<usize, Place>);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    start: u64,
    length: u64,
    /// Of the outline and the part together.
    checksum: u32,
}

impl Shelf {
    /// Takes note of a line `part NUMBER START LENGTH CHECKSUM NODES`, and gives the nodes.
    pub fn note(&mut self, line: &str) -> Option<u64> {
        let numbers = line.strip_prefix("part ")?.split(' ').map(|word| word.parse().ok());
        let [number, start, length, checksum, nodes]: [u64; 5] =
            numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        self.0.insert(number as usize, Place { start, length, checksum: checksum as u32 });
        Some(nodes)
    }
}

impl Run {
    /// The names of the files in a work folder.
    pub const FILES: [&str; 3] = [journal::NAME, OUTLINE, PARTS];

    /// The outline of a settled run.
    pub fn outline(&self) -> Option<Outline> {
        Some(draw(&self.tree, self.outcome()?, self.job_nodes[0].min(JOB_NODES[0]) / HARD))
    }

    /// Writes the proof of a settled run, with the threads and the memory of `solver`. It calls `open`
    /// for the output as late as it can, and gives that back.
    pub fn prove<W: Write + Send>(
        &mut self,
        solver: &Solver,
        limits: &Limits,
        open: impl FnOnce() -> io::Result<W>,
        show: &(dyn Fn(Progress) + Sync),
    ) -> Result<W, Error> {
        let outline = self.outline().ok_or(Error::Stopped(Reason::Interrupted))?;
        let nodes = &mut self.proving_nodes;
        let Some(folder) = &mut self.folder else {
            let mut out = open().map_err(Error::Output)?;
            let shared = Mutex::new((&mut out, nodes));
            let keep = |mut part: Part| {
                let (out, nodes) = &mut *shared.lock().expect("no worker has panicked");
                **nodes += part.nodes;
                io::copy(&mut part.text, out).map(drop).map_err(Error::Output)
            };
            outline.fill(vec![false; outline.parts()], solver, limits, &keep, show)?;
            return Ok(out);
        };
        let outline = folder.keep_outline(outline, self.bytes)?;
        let (file, seed) = (
            open_for_update(&folder.path.join(PARTS))?,
            crc32fast::hash(outline.to_string().as_bytes()),
        );
        let is_sound = |number| {
            let Some(&place) = folder.shelf.0.get(&number) else { return Ok(false) };
            Ok(place == place.copy(&file, seed, &mut io::sink())?)
        };
        let is_done = (0..outline.parts()).map(is_sound).collect::<Result<_, Error>>()?;

        let shared = Mutex::new((&mut *folder, nodes));
        let keep = |mut part: Part| {
            let (folder, nodes) = &mut *shared.lock().expect("no worker has panicked");
            let start = (&file).seek(SeekFrom::End(0))?;
            let mut summed =
                Summed { out: &mut &file, hasher: crc32fast::Hasher::new_with_initial(seed) };
            let length = io::copy(&mut part.text, &mut summed)?;
            let line = format!(
                "part {} {start} {length} {} {}",
                part.number,
                summed.hasher.finalize(),
                part.nodes
            );
            folder.journal.append(&line)?;
            **nodes += folder.shelf.note(&line).expect("the line is well formed");
            Ok(())
        };
        outline.fill(is_done, solver, limits, &keep, show)?;
        let mut out = open().map_err(Error::Output)?;
        for number in 0..outline.parts() {
            if solver.watched_by().is_interrupted() {
                return Err(Error::Stopped(Reason::Interrupted));
            }
            folder.shelf.0[&number].copy(&file, seed, &mut out).map_err(Error::Output)?;
        }
        Ok(out)
    }
}

impl Folder {
    /// The outline that the folder has for this claim, or else the `new` one, which it then keeps.
    fn keep_outline(&self, new: Outline, bytes: usize) -> io::Result<Outline> {
        let path = self.path.join(OUTLINE);
        let kept = File::open(&path)
            .ok()
            .and_then(|file| Outline::read(&mut BufReader::new(file), bytes).ok());
        match kept.filter(|kept| {
            (&kept.position, kept.claim) == (&new.position, new.claim) && !self.shelf.0.is_empty()
        }) {
            Some(kept) => Ok(kept),
            None => fs::write(path, new.to_string()).map(|()| new),
        }
    }
}

impl Place {
    /// Copies what `file` has here, and gives the place as it really is.
    fn copy(self, mut file: &File, seed: u32, out: &mut dyn Write) -> io::Result<Self> {
        file.seek(SeekFrom::Start(self.start))?;
        let mut summed = Summed { out, hasher: crc32fast::Hasher::new_with_initial(seed) };
        let length =
            io::copy(&mut BufReader::with_capacity(1 << 16, file.take(self.length)), &mut summed)?;
        Ok(Self { length, checksum: summed.hasher.finalize(), ..self })
    }
}

/// An output that works out the checksum of what it takes.
struct Summed<'a> {
    out: &'a mut dyn Write,
    hasher: crc32fast::Hasher,
}

impl Write for Summed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&count| self.hasher.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
