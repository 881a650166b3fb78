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
pub const HEADER: &[u8; 20] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
const VERSION: u8 = 3;

pub mod flags {
    pub const HAS_LATER_SIBLING: u8 = 0x80;
    pub const HAS_NO_CHILD: u8 = 0x40;
    pub const HAS_OLD_COMMENT: u8 = 0x20;
    pub const IS_MARKED: u8 = 0x10;
    pub const HAS_COMMENT: u8 = 0x08;
    /// RenLib opens a library at the node with this flag.
    pub const IS_START: u8 = 0x04;
    pub const IS_ONLY_A_LABEL: u8 = 0x02;
    pub const HAS_EXTENSION: u8 = 0x01;
    /// In the second byte of the extension.
    pub const HAS_LABEL: u8 = 0x01;
}

/// What parts a comment's title from the lines below it.
pub const TITLE_END: &str = "\x08";

/// Twice the cells, which leaves room for a pass after each stone.
const DEEPEST: usize = 450;

const GAME: Game = Game::RENJU;

/// What stands before the game in the first comment, which a blank or the comment's end closes.
pub const GAME_LABEL: &str = "forcewin game: ";

/// How much of the first comment is kept, which is enough for the label and the game.
const COMMENT_BYTES: usize = 64;

/// The game that a comment names, and the rest of that comment.
pub fn named_game(comment: &str) -> Option<(&str, &str)> {
    let named = comment.strip_prefix(GAME_LABEL)?;
    let (game, rest) = named.split_at(named.find(|c| c <= ' ').unwrap_or(named.len()));
    Some((game, rest.strip_prefix(' ').unwrap_or(rest)))
}

pub struct Node {
    /// The empty board has 0, if the library has a node for it.
    pub depth: usize,
    pub place: Move,
    flags: u8,
    pub comment: Option<Vec<u8>>,
    pub label: Option<Vec<u8>>,
}

/// A walk through a library, from node to node.
pub struct Nodes {
    /// How much of a comment or a label is kept.
    longest_text: usize,
    /// That of the next node, unless the tree has ended.
    depth: Option<usize>,
    /// The depths at which a sibling is still to come.
    forks: Vec<usize>,
    has_had_leaf: bool,
    bytes: u64,
}

/// A walk through a library, from leaf to leaf.
pub(crate) struct Library {
    nodes: Nodes,
    /// The nodes below the root on the way to the present one, each with its move if it has one.
    path: Vec<Option<Move>>,
    /// The lines so far.
    lines: usize,
    /// The start of the first comment.
    comment: Option<Vec<u8>>,
    /// Whether the path has grown since the last line.
    is_new: bool,
    has_ended: bool,
}

impl Library {
    pub fn new() -> Self {
        let (nodes, path) = (Nodes::new(COMMENT_BYTES), Vec::new());
        Self { nodes, path, lines: 0, comment: None, is_new: true, has_ended: false }
    }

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
        transcript.heading.rule = named_game(&comment).map(|(game, _)| (self.lines, game.into()));
        for &mv in self.path.iter().flatten() {
            transcript.add_move(self.lines, &GAME.coordinates(mv), Ok(mv));
        }
        transcript
    }

    fn next_line<R: Read>(&mut self, input: &mut Lines<R>) -> Result<bool> {
        while let Some(node) = self.nodes.next(input, self.lines + 1)? {
            if let Some(above) = node.depth.checked_sub(1) {
                self.path.truncate(above);
                self.path.push(node.played());
            }
            self.is_new |= node.played().is_some();
            // A label ends the line of its parent only if no move follows that.
            let awaits_a_move = node.played().is_none() && node.has(flags::HAS_LATER_SIBLING);
            let is_leaf = node.has(flags::HAS_NO_CHILD) && !awaits_a_move;
            self.comment = self.comment.take().or(node.comment);
            if is_leaf && std::mem::take(&mut self.is_new) {
                return Ok(true);
            }
        }
        // A file that was saved as one position has no leaf.
        Ok(std::mem::take(&mut self.is_new))
    }
}

impl Node {
    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn played(&self) -> Option<Move> {
        Some(self.place).filter(|_| self.depth > 0 && !self.has(flags::IS_ONLY_A_LABEL))
    }
}

impl Nodes {
    pub fn new(longest_text: usize) -> Self {
        Self { longest_text, depth: Some(1), forks: Vec::new(), has_had_leaf: false, bytes: 0 }
    }

    /// The next node. An error is said to be on this `line`.
    pub fn next<R: Read>(&mut self, input: &mut Lines<R>, line: usize) -> Result<Option<Node>> {
        if self.bytes == 0 {
            self.read_header(input)?;
        }
        let Some(depth) = self.depth else { return Ok(None) };
        // A file that was saved as one position just ends.
        if !self.has_had_leaf && self.forks.is_empty() && input.peek(0)?.is_none() {
            return Ok(None);
        }
        let node = self.read_node(input, depth, line)?;
        if node.has(flags::HAS_LATER_SIBLING) {
            self.forks.push(depth);
        }
        self.has_had_leaf |= node.has(flags::HAS_NO_CHILD);
        self.depth =
            if node.has(flags::HAS_NO_CHILD) { self.forks.pop() } else { Some(node.depth + 1) };
        Ok(Some(node))
    }

    fn read_header<R: Read>(&mut self, input: &mut Lines<R>) -> Result<()> {
        let mut header = [[0; 2]; HEADER.len() / 2];
        header.iter_mut().try_for_each(|pair| self.pair(input, 1).map(|read| *pair = read))?;
        match header.as_flattened().strip_prefix(NAME) {
            Some([..=VERSION, ..]) => Ok(()),
            Some([version, ..]) => {
                Err(ReadError::new(1, format!("this RenLib library is of version {version}"))
                    .with_help(format!("forcewin reads those up to version {VERSION}")))
            }
            _ => Err(ReadError::new(1, "this is binary data, and no RenLib library")),
        }
    }

    fn read_node<R: Read>(
        &mut self,
        input: &mut Lines<R>,
        depth: usize,
        line: usize,
    ) -> Result<Node> {
        let is_first = self.bytes == HEADER.len() as u64;
        let [place, flags] = self.pair(input, line)?;
        let cell = Cell::new(usize::from(place >> 4), usize::from(place & 15).wrapping_sub(1));
        let depth = if is_first && place == 0 { 0 } else { depth };
        let mut node = Node { depth, place: Move::Pass, flags, comment: None, label: None };
        if GAME.contains(cell) {
            node.place = cell.into();
        } else if place != 0 && !node.has(flags::IS_ONLY_A_LABEL) {
            return Err(self.damaged(line, "it names a cell that is off the board"));
        }
        if depth > DEEPEST {
            let cause = format!("its tree is over {DEEPEST} deep, which no game is");
            return Err(self.damaged(line, &cause));
        }
        let has_label =
            node.has(flags::HAS_EXTENSION) && self.pair(input, line)?[1] & flags::HAS_LABEL != 0;
        if node.has(flags::HAS_COMMENT) {
            node.comment = Some(self.text(input, line, |byte| byte == 0)?);
        } else if node.has(flags::HAS_OLD_COMMENT) {
            node.comment = Some(self.text(input, line, |byte| !byte.is_ascii())?);
        }
        if has_label {
            node.label = Some(self.text(input, line, |byte| byte == 0)?);
        }
        Ok(node)
    }

    /// Reads past a comment or a label.
    fn text<R: Read>(
        &mut self,
        input: &mut Lines<R>,
        line: usize,
        is_end: fn(u8) -> bool,
    ) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        loop {
            let pair = self.pair(input, line)?;
            if text.len() < self.longest_text {
                text.extend(pair.into_iter().take_while(|&byte| !is_end(byte)));
            }
            if pair.into_iter().any(is_end) {
                return Ok(text);
            }
        }
    }

    fn pair<R: Read>(&mut self, input: &mut Lines<R>, line: usize) -> Result<[u8; 2]> {
        let (Some(first), Some(second)) = (input.next_byte()?, input.next_byte()?) else {
            let cause = format!("it ends after {} bytes, within its tree", self.bytes);
            return Err(cut_off(line, &cause));
        };
        self.bytes += 2;
        Ok([first, second])
    }

    fn damaged(&self, line: usize, cause: &str) -> ReadError {
        let cause = format!("the library is damaged at byte {}: {cause}", self.bytes - 2);
        ReadError::new(line, cause).with_help(SAVE_AGAIN)
    }
}
