//! Turning UTF-16, as Windows tools write it, into UTF-8.

use std::io::{self, Chain, Cursor, Read};
use std::mem;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::record::LIBRARY_MARK;

/// The most bytes that the encoding is told from.
const SAMPLE: usize = 4096;
const CTRL_Z: u8 = 0x1A;

/// The input, with the bytes that were looked at put back in front.
type Whole<R> = Chain<Cursor<Vec<u8>>, R>;

/// Converts UTF-16, and passes all else through.
pub(super) enum Decoder<R> {
    Unread(Option<R>, Vec<u8>),
    Utf8(Whole<R>),
    Utf16(Box<DecodeReaderBytes<Units<Whole<R>>, Vec<u8>>>),
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Self {
        Self::Unread(Some(input), Vec::new())
    }

    pub fn is_utf16(&self) -> bool {
        matches!(self, Self::Utf16(_))
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (input, start) = match self {
            Self::Utf8(input) => return input.read(buffer),
            Self::Utf16(input) => return input.read(buffer),
            Self::Unread(input, start) => (input, start),
        };
        // A person who is typing must not be kept waiting for a whole sample.
        let mut sample = [0; SAMPLE];
        while start.len() < 2 {
            match input.as_mut().map_or(Ok(0), |input| input.read(&mut sample))? {
                0 => break,
                length => start.extend(&sample[..length]),
            }
        }
        let encoding = utf16(start);
        let whole = Cursor::new(mem::take(start)).chain(input.take().expect("it is unread"));
        *self = match encoding {
            None => Self::Utf8(whole),
            utf16 => Self::Utf16(
                DecodeReaderBytesBuilder::new().encoding(utf16).build(Units(whole)).into(),
            ),
        };
        self.read(buffer)
    }
}

/// The kind of UTF-16 that starts with these bytes, if any does.
///
/// Without a mark it is a guess: positions are written in ASCII or its full-width forms, whose high
/// bytes in UTF-16 are 0x00 and 0xFF. Text in UTF-8 has neither.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = start.as_chunks::<2>();
    let highs = |side: usize| pairs.iter().filter(|pair| matches!(pair[side], 0 | 0xFF)).count();
    let prevails = |side| highs(side) * 3 > pairs.len() && highs(side) > highs(1 - side);
    match Encoding::for_bom(start) {
        None if start.starts_with(LIBRARY_MARK) => None,
        Some((marked, _)) => Some(marked).filter(|&marked| marked != encoding_rs::UTF_8),
        None if prevails(1) => Some(UTF_16LE),
        None => prevails(0).then_some(UTF_16BE),
    }
}

/// UTF-16 without the Ctrl-Z that DOS tools append as a single byte.
pub(super) struct Units<R>(R);

impl<R: Read> Read for Units<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = buffer.len() & !1;
        let length = self.0.read(&mut buffer[..room])?;
        if length % 2 == 0 {
            return Ok(length);
        }
        Ok(match self.0.read_exact(&mut buffer[length..=length]) {
            Ok(()) => length + 1,
            Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => return Err(error),
            Err(_) => length - usize::from(buffer[length - 1] == CTRL_Z),
        })
    }
}
