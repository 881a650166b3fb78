//! The words and lines of a proof.

use std::io::{self, Write};

use crate::rules::Game;

const FLUSH_AT: usize = 1 << 16;

pub(super) struct Text<'a> {
    out: &'a mut dyn Write,
    buffer: Vec<u8>,
    /// Each cell's name, padded with zeros.
    names: Vec<[u8; 4]>,
    line: u64,
}

impl<'a> Text<'a> {
    pub fn new(game: Game, out: &'a mut dyn Write) -> Self {
        let padded = |cell| {
            let (name, mut bytes) = (game.cell_name(cell), [0; 4]);
            bytes[..name.len()].copy_from_slice(name.as_bytes());
            bytes
        };
        Self { out, buffer: Vec::new(), names: game.cells().map(padded).collect(), line: 1 }
    }

    /// The number of the line that is being written.
    pub fn line(&self) -> u64 {
        self.line
    }

    #[inline]
    pub fn word(&mut self, word: &str) -> &mut Self {
        self.buffer.extend_from_slice(word.as_bytes());
        self.buffer.push(b' ');
        self
    }

    #[inline]
    pub fn cell(&mut self, cell: usize) -> &mut Self {
        self.name(cell).word("")
    }

    pub fn starred(&mut self, cell: usize) -> &mut Self {
        self.name(cell).word("*")
    }

    pub fn pairs(&mut self, pairs: &[[usize; 2]]) -> &mut Self {
        for &[one, other] in pairs {
            self.name(one).cell(other);
        }
        self
    }

    pub fn see(&mut self, line: u64) -> io::Result<()> {
        write!(self.buffer, "see {line} ")?;
        self.end()
    }

    /// Ends a line that has at least one word.
    #[inline]
    pub fn end(&mut self) -> io::Result<()> {
        self.buffer.pop();
        self.buffer.push(b'\n');
        self.line += 1;
        if self.buffer.len() >= FLUSH_AT { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }

    #[inline]
    fn name(&mut self, cell: usize) -> &mut Self {
        // Copying all four bytes and taking some back is faster than a copy of unknown length.
        let name = self.names[cell];
        let end = self.buffer.len() + 2 + usize::from(name[2] != 0);
        self.buffer.extend_from_slice(&name);
        self.buffer.truncate(end);
        self
    }
}
