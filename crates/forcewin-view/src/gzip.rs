//! Proofs that may be packed with gzip.

use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use forcewin::{Answer, Position, ProofError, Question, Solver};

const MAGIC: [u8; 2] = [0x1f, 0x8b];
const BUFFER: usize = 1 << 16;

/// Whether a file of this name is to be packed.
pub fn is_wanted(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"))
}

/// [`Solver::prove`], packed if that is wanted.
pub fn prove(
    solver: &mut Solver,
    position: &Position,
    question: &Question,
    out: &mut dyn Write,
    is_packed: bool,
) -> Result<Answer, ProofError> {
    if !is_packed {
        return solver.prove(position, question, out);
    }
    let mut packer = GzEncoder::new(out, Compression::fast());
    let answer = solver.prove(position, question, &mut packer)?;
    packer.try_finish().map(|()| answer).map_err(ProofError::Write)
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
