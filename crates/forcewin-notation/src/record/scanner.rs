//! The bytes of one SGF game: their number, and the text of values in an unknown encoding.

use std::io::Read;

use super::{cut_off, too_long};
use crate::Result;
use crate::lines::Lines;

/// How far to look past a `]` that may be half of a character.
const LOOKAHEAD: usize = 256;

pub(super) struct Scanner<'a, R> {
    lines: &'a mut Lines<R>,
    /// The bytes that the game may still take.
    left: usize,
}

impl<'a, R: Read> Scanner<'a, R> {
    pub fn new(lines: &'a mut Lines<R>, longest: usize) -> Self {
        Self { lines, left: longest }
    }

    /// The line of the next byte.
    pub fn line(&self) -> usize {
        self.lines.line_of_next_byte()
    }

    pub fn next(&mut self) -> Result<Option<u8>> {
        let byte = self.lines.next_byte()?;
        self.left = self.left.checked_sub(1).ok_or_else(|| too_long(self.line()))?;
        Ok(byte)
    }

    /// Moves past the `(` that opens the game, and any text before it on its line.
    pub fn open(&mut self) -> Result<()> {
        let mut after_text = false;
        while let Some(byte) = self.next()? {
            if byte == b'(' && (!after_text || self.lines.peek(0)? == Some(b';')) {
                break;
            }
            after_text |= byte.is_ascii_graphic();
        }
        Ok(())
    }

    /// Reads past the `]` that closes a value, and puts its bytes in `value`, escapes and all.
    ///
    /// In GBK, Big5 and Shift JIS the second byte of a character may look like `]` or `\`, while in
    /// Latin-1 the same bytes are what they seem. `CA`, which should tell them apart, is often
    /// missing, late or wrong. So such a `]` closes the value only if SGF goes on after it.
    pub fn value(&mut self, value: &mut Vec<u8>) -> Result<()> {
        value.clear();
        let line = self.line();
        // `run` holds the latest bytes outside ASCII.
        let mut run = Vec::new();
        let (mut is_utf8, mut in_doubt, mut is_escaped) = (true, false, false);
        loop {
            let byte = self.next()?.ok_or_else(|| cut_off(line, "a `[` here is never closed"))?;
            if !byte.is_ascii() {
                run.push(byte);
            } else if !run.is_empty() {
                is_utf8 &= str::from_utf8(&run).is_ok();
                in_doubt = !is_utf8 && run.len() % 2 == 1;
                run.clear();
            }
            in_doubt &= matches!(byte, b']' | b'\\');
            let was_escaped = std::mem::take(&mut is_escaped);
            match byte {
                b']' if in_doubt && self.sgf_follows()? => return Ok(()),
                b']' if !in_doubt && !was_escaped => return Ok(()),
                _ => is_escaped = byte == b'\\' && !was_escaped,
            }
            value.push(byte);
        }
    }

    /// Whether what comes next is punctuation and then a property, a value or the end.
    fn sgf_follows(&mut self) -> Result<bool> {
        let mut in_name = false;
        for ahead in 0..LOOKAHEAD {
            match self.lines.peek(ahead)? {
                None | Some(b'[') => break,
                Some(byte) if byte.is_ascii_whitespace() || byte == 0x1A => {}
                Some(b'A'..=b'Z') => in_name = true,
                Some(b'a'..=b'z') if in_name => {}
                Some(b')') if matches!(self.lines.peek(ahead + 1)?, Some(b'\r' | b'\n')) => break,
                Some(b';' | b'(' | b')') if !in_name => {}
                Some(_) => return Ok(false),
            }
        }
        Ok(true)
    }
}

/// The text of a value without its escapes and soft line breaks, and with line feeds for the hard ones.
pub fn unescaped(value: &str) -> String {
    let (mut text, mut chars) = (String::new(), value.chars().peekable());
    while let Some(first) = chars.next() {
        let c = if first == '\\' { chars.next().unwrap_or(first) } else { first };
        let is_break = matches!(c, '\r' | '\n');
        chars.next_if(|&next| (c, next) == ('\r', '\n'));
        if first != '\\' || !is_break {
            text.push(if is_break { '\n' } else { c });
        }
    }
    text
}
