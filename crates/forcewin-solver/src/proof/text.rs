//! The words and lines of a proof.

use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::rules::{Game, Position};
use crate::search::strategy::{Claim, Covers, Sink, Token};

const FLUSH_AT: usize = 1 << 16;

pub(crate) struct Text<'a> {
    out: &'a mut dyn Write,
    buffer: Vec<u8>,
    /// Each cell's name, padded with zeros.
    names: Vec<[u8; 4]>,
    /// The number of the line that is being written.
    line: u64,
    written: io::Result<()>,
}

impl<'a> Text<'a> {
    pub fn new(game: Game, out: &'a mut dyn Write) -> Self {
        let padded = |cell| {
            let (name, mut bytes) = (game.coordinates(cell), [0; 4]);
            bytes[..name.len()].copy_from_slice(name.as_bytes());
            bytes
        };
        let names = game.cells().map(padded).collect();
        Self { out, buffer: Vec::new(), names, line: 1, written: Ok(()) }
    }

    /// Writes what is left, unless writing has failed before.
    pub fn finish(self) -> io::Result<()> {
        self.written?;
        self.out.write_all(&self.buffer)?;
        self.out.flush()
    }

    fn head(&mut self, position: &Position, claim: Claim) -> &mut Self {
        self.word("forcewin-proof").word("2").end();
        self.word("game").word(&position.game().to_string()).end();
        self.word("board").word(&position.to_string()).end();
        self.word("turn").word(&position.turn_in_words()).end();
        self.word("outcome").word(claim.name())
    }

    #[inline]
    fn word(&mut self, word: &str) -> &mut Self {
        self.buffer.extend_from_slice(word.as_bytes());
        self.buffer.push(b' ');
        self
    }

    #[inline]
    fn cell(&mut self, cell: usize) -> &mut Self {
        self.name(cell).word("")
    }

    fn cells(&mut self, cells: &[usize]) -> &mut Self {
        cells.iter().copied().fold(self, Self::cell)
    }

    fn pairs(&mut self, pairs: &[[usize; 2]]) -> &mut Self {
        pairs.iter().fold(self, |text, &[one, other]| text.name(one).cell(other))
    }

    /// Ends a line that has at least one word.
    #[inline]
    fn end(&mut self) -> &mut Self {
        self.buffer.pop();
        self.buffer.push(b'\n');
        self.line += 1;
        self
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

impl Sink for Text<'_> {
    fn put(&mut self, token: Token<'_>) -> ControlFlow<()> {
        match token {
            Token::Claim(position, claim) => self.head(position, claim).end(),
            Token::Wins(player) => self.word(&player.to_string()).word("wins").end(),
            Token::Holds(player) => self.word(&player.to_string()).word("holds").end(),
            Token::Case(Covers::One(cell)) | Token::Move(cell) => self.cell(cell),
            Token::Case(Covers::OneAndOthers(cell)) => self.name(cell).word("*"),
            Token::Case(Covers::Others) => self.word("*"),
            Token::Else(block, extra) => self.word("else").cell(block).cells(extra).end(),
            Token::Pass => self.word("pass"),
            Token::Foul(cell) => self.word("foul").cell(cell).end(),
            Token::Open => self.word("{").end(),
            Token::Won(_) => self,
            Token::Close => self.word("}").end(),
            Token::See(line) => self.word("see").word(&line.to_string()).end(),
            Token::Like(line) => self.word("like").word(&line.to_string()).end(),
            Token::Aside(cells) => self.word("aside").cells(cells),
            Token::Cite => self.word("cite").end(),
            Token::Over => self.word("over").end(),
            Token::Blocked => self.word("blocked").end(),
            Token::Follow(ends) => self.word("follow").cells(ends).end(),
            Token::Shadow => self.word("shadow").end(),
            Token::Guard => self.word("guard"),
            Token::Tame(pairs) => self.word("tame").pairs(pairs).end(),
            Token::Pairs(pairs) => self.word("pairs").pairs(pairs).end(),
            Token::PairsThen(pairs) => self.word("pairs").pairs(pairs).word("then"),
            Token::Potential => self.word("potential").end(),
        };
        if self.buffer.len() >= FLUSH_AT && self.buffer.ends_with(b"\n") {
            self.written = self.out.write_all(&self.buffer);
            self.buffer.clear();
        }
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn place(&self) -> u64 {
        self.line
    }

    fn takes_likes(&self) -> bool {
        true
    }
}
