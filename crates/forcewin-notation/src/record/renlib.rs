//! RenLib's `.lib`: one tree of moves on 15x15, with no rule and no set-up stones. forcewin's own
//! name their game in the first comment.
//!
//! A header of 20 bytes is followed by the nodes in preorder. Each is a cell and flags, and then
//! perhaps more flags and texts, all in pairs of bytes. Libraries reach gigabytes, so only the way to
//! the present node is kept.

use std::io::Read;

use forcewin_solver::{Cell, Game, Move};

use super::transcript::Transcript;
use super::{SAVE_AGAIN, cut_off};
use crate::lines::Lines;
use crate::text::count;
use crate::{ReadError, Remedy, Result, Setting};

/// What a library starts with. No text does.
pub const MARK: &[u8] = b"\xffR";
const NAME: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const VERSION: u8 = 3;

const HAS_LATER_SIBLING: u8 = 0x80;
const HAS_NO_CHILD: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
const IS_ONLY_A_LABEL: u8 = 0x02;
const HAS_EXTENSION: u8 = 0x01;
/// In the second byte of the extension.
const HAS_LABEL: u8 = 0x01;

/// Twice the cells, which leaves room for a pass after each stone.
const DEEPEST: usize = 450;

const GAME: Game = Game::RENJU;

/// What stands before the game in the first comment, which a blank or the comment's end closes.
pub const GAME_LABEL: &str = "forcewin game: ";

/// How much of the first comment is kept, which is enough for the label and the game.
const COMMENT_BYTES: usize = 64;

/// A walk through a library, from leaf to leaf.
#[derive(Default)]
pub(crate) struct Library {
    /// The moves to the present node.
    path: Vec<Move>,
    /// For each node on the way that has another child to come, how many of those moves lead to it.
    forks: Vec<usize>,
    /// The lines so far.
    lines: usize,
    bytes: u64,
    /// The start of the first comment.
    comment: Option<Vec<u8>>,
    /// Whether the path has grown since the last line.
    is_new: bool,
    /// Whether the present node has no child.
    is_leaf: bool,
    has_ended: bool,
}

impl Library {
    /// The next line, or the only one that is `wanted`. An error ends the library.
    pub fn line<R: Read>(
        &mut self,
        input: &mut Lines<R>,
        wanted: Option<usize>,
    ) -> Result<Option<Transcript>> {
        if std::mem::replace(&mut self.has_ended, true) {
            return Ok(None);
        }
        while self.next_line(input)? {
            self.lines += 1;
            if wanted.is_none_or(|wanted| wanted == self.lines) {
                self.has_ended = wanted.is_some();
                return Ok(Some(self.transcript()));
            }
        }
        let Some(wanted) = wanted else { return Ok(None) };
        let cause =
            format!("there is no leaf {wanted}: this library has {}", count(self.lines, "line"));
        let help =
            Remedy::new(format!("pass % with a number from 1 to {}", self.lines), [Setting::Leaf]);
        Err(ReadError::new(1, cause).with_help(help))
    }

    /// The present line, with its number in place of that of a line of text.
    fn transcript(&self) -> Transcript {
        let mut transcript = Transcript::sized(self.lines, GAME.columns(), GAME.rows());
        let comment = String::from_utf8_lossy(self.comment.as_deref().unwrap_or_default());
        let game = comment.strip_prefix(GAME_LABEL).and_then(|it| it.split(|c| c <= ' ').next());
        transcript.heading.rule = game.map(|game| (self.lines, game.into()));
        for &mv in &self.path {
            transcript.add_move(self.lines, &GAME.coordinates(mv), Ok(mv));
        }
        transcript
    }

    fn next_line<R: Read>(&mut self, input: &mut Lines<R>) -> Result<bool> {
        if self.bytes == 0 {
            self.read_header(input)?;
        }
        loop {
            if self.is_leaf {
                let Some(depth) = self.forks.pop() else { return Ok(false) };
                self.path.truncate(depth);
            }
            // A file that was saved as one position has no leaf, and just ends.
            if input.peek(0)?.is_none() && self.lines == 0 && self.forks.is_empty() {
                self.is_leaf = true;
                return Ok(true);
            }
            let flags = self.read_node(input)?;
            self.is_leaf = flags & HAS_NO_CHILD != 0;
            // A label ends the line of its parent only if no move follows that.
            let awaits_a_move = flags & IS_ONLY_A_LABEL != 0 && flags & HAS_LATER_SIBLING != 0;
            if self.is_leaf && !awaits_a_move && std::mem::take(&mut self.is_new) {
                return Ok(true);
            }
        }
    }

    fn read_header<R: Read>(&mut self, input: &mut Lines<R>) -> Result<()> {
        let mut header = [[0; 2]; HEADER_BYTES / 2];
        header.iter_mut().try_for_each(|pair| self.pair(input).map(|read| *pair = read))?;
        match header.as_flattened().strip_prefix(NAME) {
            Some([..=VERSION, ..]) => Ok(()),
            Some([version, ..]) => {
                Err(ReadError::new(1, format!("this RenLib library is of version {version}"))
                    .with_help(format!("forcewin reads those up to version {VERSION}")))
            }
            _ => Err(ReadError::new(1, "this is binary data, and no RenLib library")),
        }
    }

    /// Gives the node's flags.
    fn read_node<R: Read>(&mut self, input: &mut Lines<R>) -> Result<u8> {
        let is_first = self.bytes == HEADER_BYTES as u64;
        let [place, flags] = self.pair(input)?;
        if flags & HAS_LATER_SIBLING != 0 {
            self.forks.push(self.path.len());
        }
        let cell = Cell::new(usize::from(place >> 4), usize::from(place & 15).wrapping_sub(1));
        match place {
            _ if flags & IS_ONLY_A_LABEL != 0 => {}
            0 if is_first => self.is_new = true,
            0 => self.push(Move::Pass),
            _ if GAME.contains(cell) => self.push(cell.into()),
            _ => return Err(self.damaged("it names a cell that is off the board")),
        }
        if self.path.len().max(self.forks.len()) > DEEPEST {
            return Err(self.damaged(&format!("its tree is over {DEEPEST} deep, which no game is")));
        }
        let has_label = flags & HAS_EXTENSION != 0 && self.pair(input)?[1] & HAS_LABEL != 0;
        if flags & HAS_COMMENT != 0 {
            let start = self.text(input)?;
            self.comment.get_or_insert(start);
        } else if flags & HAS_OLD_COMMENT != 0 {
            while self.pair(input)?.is_ascii() {}
        }
        if has_label {
            self.text(input)?;
        }
        Ok(flags)
    }

    /// Reads past a comment or a label, and gives its start.
    fn text<R: Read>(&mut self, input: &mut Lines<R>) -> Result<Vec<u8>> {
        let mut start = Vec::new();
        loop {
            let pair = self.pair(input)?;
            if start.len() < COMMENT_BYTES {
                start.extend(pair);
            }
            if pair.contains(&0) {
                return Ok(start);
            }
        }
    }

    fn push(&mut self, mv: Move) {
        self.path.push(mv);
        self.is_new = true;
    }

    fn pair<R: Read>(&mut self, input: &mut Lines<R>) -> Result<[u8; 2]> {
        let (Some(first), Some(second)) = (input.next_byte()?, input.next_byte()?) else {
            let cause = format!("it ends after {} bytes, within its tree", self.bytes);
            return Err(cut_off(self.lines + 1, &cause));
        };
        self.bytes += 2;
        Ok([first, second])
    }

    fn damaged(&self, cause: &str) -> ReadError {
        let cause = format!("the library is damaged at byte {}: {cause}", self.bytes - 2);
        ReadError::new(self.lines + 1, cause).with_help(SAVE_AGAIN)
    }
}
