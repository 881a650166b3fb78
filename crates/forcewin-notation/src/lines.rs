//! Cutting a stream into lines, in bounded memory and without waiting for more than one.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};

use memchr::memchr2;

use crate::decode::Decoder;
use crate::form::Form;
use crate::text::{Line, Passage, printable};
use crate::{ReadError, Result};

pub const LONGEST_LINE: usize = 1 << 20;
/// The buffer starts small, for single positions, and grows while the input keeps filling it.
const FIRST_BUFFER: usize = 1 << 10;
const AMPLE_BUFFER: usize = 1 << 17;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// How a line ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Break {
    Lf,
    /// It takes the next byte to tell CR from CRLF, and that byte may never be typed.
    Cr,
    None,
}

pub struct Lines<R> {
    input: Decoder<R>,
    buffer: Vec<u8>,
    /// The unread bytes are `buffer[start..end]`.
    start: usize,
    end: usize,
    /// Where the current line starts in the buffer, until that is next filled.
    line_start: usize,
    at_end: bool,
    reads: u64,
    number: usize,
    text: String,
    had_mark: bool,
    ending: Break,
    /// The current line is to be delivered again.
    held: bool,
    /// The rest of a refused line is still to be skipped.
    overlong: bool,
    /// Lines that were put back, with their numbers. They come before a line that is held.
    waiting: VecDeque<(usize, String)>,
    /// The current line, if it is one that was put back.
    again: Option<(usize, String)>,
    /// What went wrong while looking ahead. It is reported after the lines that were put back.
    deferred: Option<ReadError>,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: Decoder::new(input),
            buffer: vec![0; FIRST_BUFFER],
            start: 0,
            end: 0,
            line_start: 0,
            at_end: false,
            reads: 0,
            number: 0,
            text: String::new(),
            had_mark: false,
            ending: Break::Lf,
            held: false,
            overlong: false,
            waiting: VecDeque::new(),
            again: None,
            deferred: None,
        }
    }

    /// Moves to the next line, if there is one. It goes on after a line that is too long, and
    /// ends after binary data or a failure to read.
    pub fn advance(&mut self) -> Result<bool> {
        self.again = self.waiting.pop_front();
        if self.again.is_some() || std::mem::take(&mut self.held) {
            return Ok(true);
        }
        if let Some(error) = self.deferred.take() {
            return Err(error);
        }
        self.finish_line()?;
        let mut searched = 0;
        let length = loop {
            if let Some(at) = memchr2(b'\n', b'\r', &self.unread()[searched..]) {
                break searched + at;
            }
            searched = self.unread().len();
            if searched > LONGEST_LINE || !self.fill()? {
                break searched;
            }
        };
        if self.unread().is_empty() {
            return Ok(false);
        }
        self.number += 1;
        self.line_start = self.start;
        self.take_line(length).map(|()| true)
    }

    /// Moves to the next line that is neither blank nor a comment.
    pub fn next_form(&mut self) -> Result<Option<Form>> {
        while self.advance()? {
            let form = Form::of(self.line());
            if !form.is_void(self.line()) {
                return Ok(Some(form));
            }
        }
        Ok(None)
    }

    /// Moves to the next line, if it can be read. An error is kept for [`Self::advance`].
    pub fn look_ahead(&mut self) -> bool {
        self.advance().unwrap_or_else(|error| {
            self.deferred = Some(error);
            false
        })
    }

    /// Up to so many of the next lines that are neither blank nor comments, as far as they have arrived.
    /// The current line stays the current one.
    pub fn lines_at_hand(&mut self, most: usize) -> Vec<Passage> {
        const MOST_BYTES: usize = 1 << 18;
        let copy = |line: Line| (line.number, line.text.to_owned());
        let (current, mut seen, mut found, mut bytes) =
            (copy(self.line()), Vec::new(), Vec::new(), 0);
        while found.len() < most
            && bytes < MOST_BYTES
            && self.has_more_at_hand()
            && self.look_ahead()
        {
            let (line, form) = (self.line(), Form::of(self.line()));
            if matches!(form, Form::Sgf | Form::Psq | Form::Tag) {
                self.hold();
                break;
            }
            bytes += line.text.len() + 1;
            seen.push(copy(line));
            found.extend((!form.is_void(line)).then(|| Passage::new(line)));
        }
        seen.into_iter().rev().for_each(|line| self.waiting.push_front(line));
        self.again = Some(current);
        found
    }

    /// The error that stopped [`Self::look_ahead`], if one did.
    pub fn check(&mut self) -> Result<()> {
        self.deferred.take().map_or(Ok(()), Err)
    }

    pub fn line(&self) -> Line<'_> {
        match &self.again {
            Some((number, text)) => Line::new(*number, text),
            None => Line::new(self.number, &self.text),
        }
    }

    /// Makes the next [`Self::advance`] stay on the current line.
    pub fn hold(&mut self) {
        match self.again.take() {
            Some(line) => self.waiting.push_front(line),
            None => self.held = true,
        }
    }

    /// Makes an earlier line the next one again. It must not open a record.
    pub fn put_back(&mut self, line: Line) {
        self.waiting.push_front((line.number, line.text.into()));
    }

    /// Makes a line that is held a part of [`Self::unread`] again.
    pub fn release(&mut self) {
        if std::mem::take(&mut self.held) {
            self.rewind();
        }
    }

    /// Whether more input can be looked at without waiting for someone who waits for an answer.
    pub fn has_more_at_hand(&mut self) -> bool {
        self.skip_line_feed();
        // Input that filled the buffer to its end was cut there, and did not pause.
        self.held
            || !self.waiting.is_empty()
            || !self.unread().is_empty()
            || self.end == self.buffer.len()
    }

    /// Makes the line that was just read, or refused for its length, unread again.
    pub fn rewind(&mut self) {
        (self.start, self.ending, self.overlong) = (self.line_start, Break::Lf, false);
        self.number -= 1;
    }

    /// The beginning of the line that was just refused for its length, if one was.
    pub fn overlong(&self) -> Option<&[u8]> {
        self.overlong.then(|| self.unread())
    }

    /// The unread byte that has `ahead` others before it. It waits for that byte.
    pub fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.unread().len() <= ahead && self.fill()? {}
        Ok(self.unread().get(ahead).copied())
    }

    /// Whether these bytes come after `ahead` unread ones. It waits only while they do.
    pub fn starts_with(&mut self, ahead: usize, bytes: &[u8]) -> Result<bool> {
        for (at, &byte) in (ahead..).zip(bytes) {
            if self.peek(at)? != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Takes one byte, for a notation that takes no notice of lines, and still counts those.
    pub fn next_byte(&mut self) -> Result<Option<u8>> {
        let Some(byte) = self.peek(0)? else { return Ok(None) };
        self.start += 1;
        self.number += usize::from(byte == b'\r' || (byte == b'\n' && self.ending != Break::Cr));
        self.ending = if byte == b'\r' { Break::Cr } else { Break::Lf };
        Ok(Some(byte))
    }

    pub fn line_of_next_byte(&self) -> usize {
        self.number + 1
    }

    /// Ignores the rest of the input.
    pub fn close(&mut self) {
        (self.start, self.at_end, self.held, self.overlong) = (self.end, true, false, false);
        self.waiting.clear();
    }

    /// The bytes that have arrived and are not yet part of a line.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn unread_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[self.start..self.end]
    }

    /// Passes over `bytes` of [`Self::unread`], which are `lines` whole lines, and returns the
    /// number of the first.
    #[inline]
    pub fn skip(&mut self, bytes: usize, lines: usize) -> usize {
        self.start += bytes;
        self.number += lines;
        self.number - lines + 1
    }

    /// Passes over the LF of a CRLF, if it has arrived, so that [`Self::unread`] starts a line.
    pub fn skip_line_feed(&mut self) {
        if self.ending == Break::Cr && self.unread().first() == Some(&b'\n') {
            self.start += 1;
            self.ending = Break::Lf;
        }
    }

    /// How the current line ends, with CRLF as [`Break::Lf`]. It may wait for one more byte.
    pub fn ending(&mut self) -> Result<Break> {
        if self.ending == Break::Cr && self.unread().is_empty() {
            self.fill()?;
        }
        self.skip_line_feed();
        Ok(self.ending)
    }

    /// Whether the current line started with a byte-order mark.
    pub fn had_mark(&self) -> bool {
        self.had_mark
    }

    pub fn is_utf16(&self) -> bool {
        self.input.is_utf16()
    }

    /// Whether all of the input has arrived.
    #[inline]
    pub fn at_end(&self) -> bool {
        self.at_end
    }

    /// How often more input has arrived.
    pub fn reads(&self) -> u64 {
        self.reads
    }

    fn take_line(&mut self, length: usize) -> Result<()> {
        let unread = &self.buffer[self.start..self.end];
        let line = &unread[..length];
        if is_binary(line, unread) {
            self.close();
            let cause = "this is binary data, in no format that forcewin reads";
            let help = "unpack it if it is packed; text has to be UTF-8, or UTF-16 with its mark";
            return Err(ReadError::new(self.number, cause).with_help(help));
        }
        if length > LONGEST_LINE {
            self.overlong = true;
            return Err(ReadError::new(self.number, "this line is longer than 1 MB")
                .with_help("give each position a line of its own"));
        }
        // Files that were joined have a mark at the start of each.
        let unmarked = line.strip_prefix(BYTE_ORDER_MARK);
        self.had_mark = unmarked.is_some();
        self.text.clear();
        self.text.push_str(&String::from_utf8_lossy(unmarked.unwrap_or(line)));
        self.pass_break(length);
        Ok(())
    }

    fn pass_break(&mut self, at: usize) {
        self.ending = match self.unread().get(at) {
            Some(b'\r') => Break::Cr,
            Some(_) => Break::Lf,
            None => Break::None,
        };
        self.start = self.end.min(self.start + at + 1);
    }

    fn finish_line(&mut self) -> Result<()> {
        while self.overlong {
            let found = memchr2(b'\n', b'\r', self.unread());
            self.pass_break(found.unwrap_or(self.unread().len()));
            self.overlong = found.is_none() && self.fill()?;
        }
        self.ending().map(drop)
    }

    /// Waits for more input, and says whether there was any.
    fn fill(&mut self) -> Result<bool> {
        if self.at_end {
            return Ok(false);
        }
        let was_full = self.end == self.buffer.len();
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if was_full && (self.end == self.buffer.len() || self.buffer.len() < AMPLE_BUFFER) {
            self.buffer.resize(2 * self.buffer.len(), 0);
        }
        let length = loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(length) => break length,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.close();
                    let cause: String = printable(&error.to_string()).collect();
                    return Err(ReadError::new(self.number + 1, format!("cannot read: {cause}")));
                }
            }
        };
        self.end += length;
        self.reads += 1;
        self.at_end = length == 0;
        Ok(length > 0)
    }
}

/// Whether a line that is not plain text opens a stretch of bytes that no text would hold.
/// A stray byte, or a comment in an old code page, is not enough.
fn is_binary(line: &[u8], unread: &[u8]) -> bool {
    const STRETCH: usize = 512;
    const TOLERATED: usize = 3;
    let is_alien = |byte: &u8| matches!(byte, 0..=8 | 0x0E..=0x19 | 0x1C..=0x1F | 0xFF);
    (line.iter().any(is_alien) || str::from_utf8(line).is_err())
        && unread.iter().take(STRETCH).filter(|byte| is_alien(byte)).count() > TOLERATED
}
