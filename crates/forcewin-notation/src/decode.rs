//! Turning UTF-16, as Windows tools write it, into UTF-8.

use std::io::{self, Chain, Cursor, Read};
use std::mem;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytes;

/// The input, with the bytes that were looked at put back in front.
type Whole<R> = Chain<Cursor<Vec<u8>>, R>;

/// Converts UTF-16 that starts with its mark, and passes all else through.
///
/// The library could do both, but it waits for three bytes, and a typed position may have two.
pub(super) enum Decoder<R> {
    Unread(Option<R>, Vec<u8>),
    Bytes(Whole<R>),
    Utf16(Box<DecodeReaderBytes<Whole<R>, Vec<u8>>>),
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
            Self::Bytes(input) => return input.read(buffer),
            Self::Utf16(input) => return input.read(buffer),
            Self::Unread(input, start) => (input, start),
        };
        while start.len() < 2 {
            match input.as_mut().map_or(Ok(0), |input| input.read(buffer))? {
                0 => break,
                length => start.extend(&buffer[..length]),
            }
        }
        let is_utf16 = Encoding::for_bom(start).is_some_and(|(marked, _)| marked != UTF_8);
        let whole = Cursor::new(mem::take(start)).chain(input.take().expect("it is unread"));
        *self = match is_utf16 {
            true => Self::Utf16(DecodeReaderBytes::new(whole).into()),
            false => Self::Bytes(whole),
        };
        self.read(buffer)
    }
}
