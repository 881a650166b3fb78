//! Proofs that may be packed with gzip.

use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

const MAGIC: [u8; 2] = [0x1f, 0x8b];
const BUFFER: usize = 1 << 16;

/// Whether a file of this name is to be packed.
pub fn is_wanted(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"))
}

/// An output that packs what it takes, if that is wanted.
pub enum Packer<W: Write> {
    Plain(W),
    Packed(Box<GzEncoder<W>>),
}

impl<W: Write> Packer<W> {
    pub fn new(out: W, is_packed: bool) -> Self {
        if is_packed {
            Self::Packed(GzEncoder::new(out, Compression::fast()).into())
        } else {
            Self::Plain(out)
        }
    }

    /// Writes the end, and gives the output back.
    pub fn finish(self) -> io::Result<W> {
        match self {
            Self::Plain(out) => Ok(out),
            Self::Packed(packer) => packer.finish(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(out) => out,
            Self::Packed(packer) => packer,
        }
    }
}

impl<W: Write> Write for Packer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// The text in `source`, unpacked if it is gzip.
pub fn unpacked(source: &mut dyn Read) -> io::Result<Box<dyn BufRead + '_>> {
    // A pipe may deliver the first two bytes one at a time.
    let mut start = Vec::new();
    source.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    let is_gzip = start == MAGIC;
    let bytes = BufReader::with_capacity(BUFFER, Cursor::new(start).chain(source));
    Ok(if is_gzip {
        Box::new(BufReader::with_capacity(BUFFER, MultiGzDecoder::new(bytes)))
    } else {
        Box::new(bytes)
    })
}
