//! Turning UTF-16, as Windows tools write it, into UTF-8.

use std::io::{self, Read};

const CHUNK: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// Tells the encoding from the first bytes.
    ///
    /// Positions are written in ASCII or its full-width forms, whose high bytes in UTF-16 are
    /// 0x00 and 0xFF. Text in UTF-8 has neither.
    fn of(start: &[u8]) -> Self {
        let (pairs, _) = start.as_chunks::<2>();
        let highs =
            |side: usize| pairs.iter().filter(|pair| matches!(pair[side], 0 | 0xFF)).count();
        let prevails = |side| highs(side) * 3 > pairs.len() && highs(side) > highs(1 - side);
        match start {
            [0xFF, 0xFE, ..] => Self::Utf16Le,
            [0xFE, 0xFF, ..] => Self::Utf16Be,
            _ if prevails(1) => Self::Utf16Le,
            _ if prevails(0) => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }
}

/// Passes UTF-8 through and converts UTF-16. A byte-order mark stays in the text.
pub(super) struct Decoder<R> {
    input: R,
    encoding: Option<Encoding>,
    /// Bytes that do not yet make up a character.
    raw: Vec<u8>,
    decoded: io::Cursor<Vec<u8>>,
    at_end: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Self {
        Self { input, encoding: None, raw: Vec::new(), decoded: Default::default(), at_end: false }
    }

    pub fn is_utf16(&self) -> bool {
        matches!(self.encoding, Some(Encoding::Utf16Le | Encoding::Utf16Be))
    }

    fn decode_chunk(&mut self) -> io::Result<()> {
        let mut chunk = [0; CHUNK];
        let length = self.input.read(&mut chunk)?;
        self.raw.extend_from_slice(&chunk[..length]);
        self.at_end = length == 0;
        if self.raw.len() >= 2 || self.at_end {
            let text = match self.encoding.get_or_insert_with(|| Encoding::of(&self.raw)) {
                Encoding::Utf8 => std::mem::take(&mut self.raw),
                Encoding::Utf16Le => self.take_utf16(u16::from_le_bytes),
                Encoding::Utf16Be => self.take_utf16(u16::from_be_bytes),
            };
            self.decoded = io::Cursor::new(text);
        }
        Ok(())
    }

    fn take_utf16(&mut self, unit: fn([u8; 2]) -> u16) -> Vec<u8> {
        let (mut pairs, odd) = self.raw.as_chunks::<2>();
        if let Some((&last, others)) = pairs.split_last()
            && !self.at_end
            && (0xD800..0xDC00).contains(&unit(last))
        {
            // The other half of this surrogate pair is in the next chunk.
            pairs = others;
        }
        let mut text: String = char::decode_utf16(pairs.iter().copied().map(unit))
            .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
        // DOS tools append their Ctrl-Z as one byte, whatever the encoding.
        if self.at_end && !matches!(odd, [] | [0x1A]) {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        self.raw.drain(..2 * pairs.len());
        text.into_bytes()
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.decoded.read(buffer)?;
            if length > 0 || self.at_end {
                return Ok(length);
            }
            if self.encoding == Some(Encoding::Utf8) {
                return self.input.read(buffer);
            }
            self.decode_chunk()?;
        }
    }
}
