//! The lines and words of a proof.

use std::fmt::Display;
use std::io::{BufRead, Read};

use crate::error::{Error, ErrorKind, Result};
use crate::game::Game;

const LONGEST_LINE: usize = 4096;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const TEXT_AFTER_THE_END: &str = "there is text after the end of the proof";

/// A cursor in a proof, which holds one line at a time.
pub struct Text<'a> {
    input: &'a mut dyn BufRead,
    /// The current line, without its ending.
    bytes: Vec<u8>,
    /// Where the next word starts, or the line ends.
    at: usize,
    /// Counted from the start of the input, like every line that the checker keeps or reports.
    line: usize,
    /// The lines that a `LINE` does not count, because they come before the current proof.
    lines_before: usize,
    is_between_proofs: bool,
}

impl<'a> Text<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        Self { input, bytes: Vec::new(), at: 0, line: 0, lines_before: 0, is_between_proofs: false }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// Refuses the proof at the current line.
    #[cold]
    pub fn invalid(&self, cause: impl Display) -> Error {
        Error::new(ErrorKind::Invalid, self.line.max(1), cause)
    }

    pub fn require(&self, condition: bool, cause: impl Display) -> Result<()> {
        if condition { Ok(()) } else { Err(self.invalid(cause)) }
    }

    /// Moves to the next line that has words. The current line must have none left.
    pub fn next_line(&mut self) -> Result<()> {
        let found = self.advance()?;
        self.require(found, "the proof is cut off")
    }

    /// Moves to the next line of a branch, and returns `false` if that is the closing `}`.
    pub fn next_in_branch(&mut self) -> Result<bool> {
        self.next_line()?;
        Ok(!self.take("}"))
    }

    /// Moves to the head of a further proof, unless the input ends.
    pub fn next_proof(&mut self) -> Result<bool> {
        self.is_between_proofs = true;
        let found = self.advance()?;
        self.is_between_proofs = false;
        self.lines_before = self.line - 1;
        self.require(!found || self.rest().starts_with(b"forcewin-proof"), TEXT_AFTER_THE_END)?;
        Ok(found)
    }

    /// Requires that no words are left in the whole input.
    pub fn finish(&mut self) -> Result<()> {
        let found = self.advance()?;
        self.require(!found, TEXT_AFTER_THE_END)
    }

    fn advance(&mut self) -> Result<bool> {
        self.require(self.is_at_end(), "expected the end of the line")?;
        while self.read_line()? {
            if !matches!(self.rest(), [] | [b'#', ..]) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_line(&mut self) -> Result<bool> {
        self.bytes.clear();
        self.at = 0;
        let line = self.line.saturating_add(1);
        let limit = BYTE_ORDER_MARK.len() + LONGEST_LINE + "\r\n".len();
        let read = self.input.take(limit as u64).read_until(b'\n', &mut self.bytes);
        if read.map_err(|error| Error::new(ErrorKind::Read, line, error))? == 0 {
            return Ok(false);
        }
        self.line = line;
        if (line == 1 || self.is_between_proofs) && self.bytes.starts_with(BYTE_ORDER_MARK) {
            self.at = BYTE_ORDER_MARK.len();
        }
        let is_ended = self.bytes.pop_if(|byte| *byte == b'\n').is_some();
        self.bytes.pop_if(|byte| *byte == b'\r');
        self.require(self.rest().is_ascii(), "the line is not ASCII text")?;
        self.require(self.rest().len() <= LONGEST_LINE, "the line is longer than 4096 bytes")?;
        self.require(is_ended, "the proof is cut off: its last line has no ending")?;
        self.skip_blanks();
        Ok(true)
    }

    #[inline]
    fn rest(&self) -> &[u8] {
        &self.bytes[self.at..]
    }

    #[inline]
    pub fn is_at_end(&self) -> bool {
        self.at == self.bytes.len()
    }

    #[inline]
    fn skip_blanks(&mut self) {
        while let Some(b' ' | b'\t') = self.bytes.get(self.at) {
            self.at += 1;
        }
    }

    /// Moves to the next word, if this one is `length` bytes long.
    #[inline]
    fn take_bytes(&mut self, length: usize) -> bool {
        let is_whole = matches!(self.bytes.get(self.at + length), None | Some(b' ' | b'\t'));
        if is_whole {
            self.at += length;
            self.skip_blanks();
        }
        is_whole
    }

    /// Takes the next word if it is `word`.
    #[inline]
    pub fn take(&mut self, word: &str) -> bool {
        self.rest().starts_with(word.as_bytes()) && self.take_bytes(word.len())
    }

    pub fn expect(&mut self, word: &str) -> Result<()> {
        if self.take(word) { Ok(()) } else { Err(self.invalid(format_args!("expected `{word}`"))) }
    }

    /// Takes the next word, which is empty at the end of the line.
    pub fn word(&mut self) -> &[u8] {
        let start = self.at;
        let length = self.rest().iter().take_while(|byte| !matches!(byte, b' ' | b'\t')).count();
        self.take_bytes(length);
        &self.bytes[start..start + length]
    }

    pub fn line_number(&mut self) -> Result<usize> {
        let line = number(self.word()).and_then(|line| line.checked_add(self.lines_before));
        line.ok_or_else(|| self.invalid("expected the number of a line"))
    }

    #[inline]
    pub fn cell(&mut self, game: Game) -> Result<usize> {
        match leading_cell(self.rest(), game) {
            Some((cell, length)) if self.take_bytes(length) => Ok(cell),
            _ => Err(self.invalid("expected a cell of the board")),
        }
    }

    /// Takes the next word if it is a cell and a star.
    pub fn take_starred_cell(&mut self, game: Game) -> Option<usize> {
        let (cell, length) = leading_cell(self.rest(), game)?;
        (self.rest().get(length) == Some(&b'*') && self.take_bytes(length + 1)).then_some(cell)
    }

    /// Takes the next word if it is a pair.
    #[inline]
    pub fn take_pair(&mut self, game: Game) -> Option<[usize; 2]> {
        let (first, start) = leading_cell(self.rest(), game)?;
        let (second, length) = leading_cell(&self.rest()[start..], game)?;
        self.take_bytes(start + length).then_some([first, second])
    }
}

/// The cell with which `bytes` start, and the length of its name.
#[inline]
fn leading_cell(bytes: &[u8], game: Game) -> Option<(usize, usize)> {
    let (letter, row, length) = match *bytes {
        [letter @ b'a'..=b'z', tens @ b'1'..=b'9', ones @ b'0'..=b'9', ..] => {
            (letter, 10 * (tens - b'0') + (ones - b'0'), 3)
        }
        [letter @ b'a'..=b'z', ones @ b'1'..=b'9', ..] => (letter, ones - b'0', 2),
        _ => return None,
    };
    Some((game.cell(usize::from(letter - b'a'), usize::from(row - 1))?, length))
}

/// A positive number in its one spelling: no sign, and no zero in front.
pub fn number(word: &[u8]) -> Option<usize> {
    let [b'1'..=b'9', ..] = word else { return None };
    str::from_utf8(word).ok()?.parse().ok()
}
