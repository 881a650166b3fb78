//! The parts of a proof in a work folder, so that filling an outline can be resumed.
//!
//! They lie one after the other in one file, and the journal says where. The outline that they belong
//! to is kept beside them, since a later version might extract another from the same tree.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::Mutex;

use crc32fast::Hasher;

use crate::fill::{Part, Text};
use crate::folder::{Folder, OUTLINE, PARTS, Place};
use crate::journal::open_for_update;
use crate::{Outline, Result};

/// Zstandard's fastest usual level, which takes about a hundredth of the search's time.
const PACKING_LEVEL: i32 = 1;

/// The parts of one outline in a folder. Threads may share it.
pub struct PartStore<'a> {
    folder: Mutex<&'a mut Folder>,
    path: PathBuf,
    file: File,
    /// The checksum of the outline.
    seed: u32,
}

impl<'a> PartStore<'a> {
    /// Makes `outline` the folder's, and drops the start of a part that a stop has left.
    pub fn open(folder: &'a mut Folder, outline: &Outline) -> io::Result<Self> {
        let (text, kept) = (outline.to_string(), folder.path.join(OUTLINE));
        if fs::read(&kept).ok().as_deref() != Some(text.as_bytes()) {
            fs::write(kept, &text)?;
        }
        let path = folder.path.join(PARTS);
        let file = open_for_update(&path)?;
        file.set_len(folder.places.end().min(file.metadata()?.len()))?;
        Ok(Self { folder: Mutex::new(folder), path, file, seed: crc32fast::hash(text.as_bytes()) })
    }

    /// For each of so many parts, whether it is here and undamaged.
    pub fn sound_parts(&self, parts: usize) -> io::Result<Vec<bool>> {
        let is_sound =
            |place: Place| Ok(self.checksum(place.start, place.length)? == place.checksum);
        (0..parts).map(|number| self.place(number).map_or(Ok(false), is_sound)).collect()
    }

    pub fn put(&self, part: Part) -> Result<()> {
        let mut folder = self.folder.lock().expect("no worker has panicked");
        let start = (&self.file).seek(SeekFrom::End(0))?;
        zstd::stream::copy_encode(part.text, &self.file, PACKING_LEVEL)?;
        let length = (&self.file).stream_position()? - start;
        let checksum = self.checksum(start, length)?;
        let line = format!("packed {} {start} {length} {checksum} {}", part.number, part.nodes);
        folder.record(&line)?;
        folder.places.note(&line);
        Ok(())
    }

    /// The text of a part that is here.
    pub fn text(&self, number: usize) -> io::Result<Text> {
        let Place { start, length, is_packed, .. } = self.place(number).expect("the part is here");
        let bytes = self.bytes(start, length)?;
        Ok(if is_packed { Box::new(zstd::Decoder::new(bytes)?) } else { Box::new(bytes) })
    }

    fn place(&self, number: usize) -> Option<Place> {
        self.folder.lock().expect("no worker has panicked").places.0.get(&number).copied()
    }

    fn bytes(&self, start: u64, length: u64) -> io::Result<io::Take<File>> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(start))?;
        Ok(file.take(length))
    }

    fn checksum(&self, start: u64, length: u64) -> io::Result<u32> {
        let (mut bytes, mut buffer) = (self.bytes(start, length)?, vec![0; 1 << 16]);
        let mut hasher = Hasher::new_with_initial(self.seed);
        while let count @ 1.. = bytes.read(&mut buffer)? {
            hasher.update(&buffer[..count]);
        }
        Ok(hasher.finalize())
    }
}
