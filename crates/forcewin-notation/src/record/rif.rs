//! The game database of the Renju International Federation, as RenjuNet offers it.
//!
//! ```xml
//! <database>
//! <rules><rule id="1" name="RIF"/></rules>
//! <games><game rule="1" bresult="0.5"><move>h8 h9 i9 g7</move></game></games>
//! </database>
//! ```
//!
//! It has tens of megabytes, so it is streamed. All other elements and attributes are passed over.

use std::collections::HashMap;
use std::io::{self, BufRead, Read};

use forcewin_solver::{Game, Move, Outcome};
use quick_xml::events::{BytesStart, Event};

use super::transcript::{Transcript, named_cell};
use super::{LONGEST_RECORD, SAVE_AGAIN, cut_off, rule, too_long, unread};
use crate::lines::Lines;
use crate::list::CELL_NAME;
use crate::text::{count, folded, printable};
use crate::{ReadError, Result};

const SIDE: usize = Game::RENJU.rows();

/// The federation has had a few dozen rules, with short names.
const MOST_RULES: usize = 4096;
const LONGEST_NAME: usize = 256;

#[derive(Default)]
pub(crate) struct Database {
    /// The name of each rule, by its `id`.
    rules: HashMap<String, String>,
    is_open: bool,
    /// What follows the game that was given last. Reading ahead shows which game is the last one.
    next: Option<Result<Option<Transcript>>>,
    without_moves: usize,
}

impl Database {
    /// The next game that has moves. The last one comes with a warning if any had none. An error
    /// ends the database.
    pub fn game<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
        warnings: &mut Vec<ReadError>,
    ) -> Result<Option<Transcript>> {
        let game = self.next.replace(Ok(None)).unwrap_or_else(|| self.read_game(lines))?;
        if game.is_some() {
            self.next = Some(self.read_game(lines));
        }
        if !matches!(self.next, Some(Ok(None))) || self.without_moves == 0 {
            return Ok(game);
        }
        let games = count(std::mem::take(&mut self.without_moves), "game");
        let note =
            ReadError::new(lines.line_of_next_byte(), format!("passed over {games} without moves"))
                .with_help("a game needs its moves in a <move> element");
        if game.is_none() {
            return Err(note);
        }
        warnings.push(note);
        Ok(game)
    }

    fn read_game<R: Read>(&mut self, lines: &mut Lines<R>) -> Result<Option<Transcript>> {
        // The parser reads nothing beyond a tag, so each game can have a new one.
        let mut parser = quick_xml::Reader::from_reader(Ascii { lines, left: 0, failure: None });
        let config = parser.config_mut();
        (config.check_end_names, config.allow_unmatched_ends) = (false, true);
        (config.allow_dangling_amp, config.expand_empty_elements) = (true, true);
        let (mut buffer, mut game, mut moves) = (Vec::new(), None::<Transcript>, None::<String>);
        loop {
            buffer.clear();
            if game.is_none() {
                parser.get_mut().left = LONGEST_RECORD;
            }
            let line = parser.get_ref().lines.line_of_next_byte();
            let event = parser.read_event_into(&mut buffer);
            let event = event
                .map_err(|error| parser.get_mut().failure.take().unwrap_or(damaged(line, error)))?;
            match event {
                Event::Start(tag) => match (tag.name().0, self.is_open) {
                    ("database", _) => self.is_open = true,
                    (_, false) => {
                        return Err(unread("a web page, or other XML than RenjuNet's"));
                    }
                    ("rule", _) => self.note_rule(&tag),
                    ("game", _) if game.is_some() => {
                        return Err(damaged(line, "a game is not closed"));
                    }
                    ("game", _) => game = Some(self.start_game(&tag, line)),
                    ("move", _) if game.is_some() => moves = Some(String::new()),
                    _ => {}
                },
                Event::Text(text) if let Some(moves) = &mut moves => *moves += &text,
                Event::CData(text) if let Some(moves) = &mut moves => *moves += &text,
                Event::GeneralRef(name) if let Some(moves) = &mut moves => {
                    match name.resolve_char_ref() {
                        Ok(Some(c)) => moves.push(c),
                        _ => *moves += &format!("&{};", &*name),
                    }
                }
                Event::End(tag) => match (tag.name().0, &mut game) {
                    ("move", Some(game)) => {
                        add_moves(game, &moves.take().unwrap_or_default(), line)
                    }
                    ("game" | "database", _) if moves.is_some() => {
                        return Err(damaged(line, "a list of moves is not closed"));
                    }
                    ("game", Some(transcript)) if transcript.steps() > 0 => return Ok(game),
                    ("game", Some(_)) => {
                        (game, self.without_moves) = (None, self.without_moves + 1)
                    }
                    ("database", Some(_)) => return Err(damaged(line, "a game is not closed")),
                    ("database", None) => self.is_open = false,
                    _ => {}
                },
                Event::Eof if self.is_open => {
                    return Err(cut_off(line, "it ends before </database>"));
                }
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    fn note_rule(&mut self, tag: &BytesStart) {
        if let [Some(id), Some(name)] = ["id", "name"].map(|key| attribute(tag, key))
            && self.rules.len() < MOST_RULES
        {
            self.rules.insert(id, name);
        }
    }

    /// The numbers of the rules differ between databases, so only the name counts.
    fn start_game(&self, tag: &BytesStart, line: usize) -> Transcript {
        let mut transcript = Transcript::sized(line, SIDE, SIDE);
        let name = attribute(tag, "rule").and_then(|id| self.rules.get(&id));
        transcript.heading.rule = name.map(|name| (line, rule::of_the_federation(name)));
        transcript.result = match attribute(tag, "bresult").and_then(|it| it.parse().ok()) {
            Some(1.0_f32) => Some(Outcome::Win),
            Some(0.5) => Some(Outcome::Draw),
            Some(0.0) => Some(Outcome::Loss),
            _ => None,
        };
        transcript
    }
}

fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    Some(tag.try_get_attribute(key).ok()??.value.trim().chars().take(LONGEST_NAME).collect())
}

fn add_moves(game: &mut Transcript, moves: &str, line: usize) {
    for word in folded(moves).split_whitespace() {
        let mv =
            if matches!(word, "pass" | "--") { Some(Move::Pass) } else { named_cell(word, SIDE) };
        game.add_move(line, word, mv.ok_or(CELL_NAME));
    }
}

fn damaged(line: usize, cause: impl ToString) -> ReadError {
    let cause = String::from_iter(printable(&cause.to_string()).take(LONGEST_NAME));
    ReadError::new(line, format!("the database is damaged: {cause}")).with_help(SAVE_AGAIN)
}

/// The input with a `?` for each byte outside ASCII. Names and remarks may be in any code page, and
/// nothing that is used has such a byte.
struct Ascii<'a, R> {
    lines: &'a mut Lines<R>,
    /// The bytes that the present game, or other element, may still take.
    left: usize,
    failure: Option<ReadError>,
}

impl<R: Read> BufRead for Ascii<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        /// The parser asks again for every few bytes.
        const PIECE: usize = 128;
        let more = match self.left {
            0 => Err(too_long(self.lines.line_of_next_byte())),
            _ => self.lines.peek(0),
        };
        if let Err(error) = more {
            self.failure = Some(error);
            return Err(io::ErrorKind::Other.into());
        }
        let unread = self.lines.unread_mut();
        let length = unread.len().min(PIECE);
        let piece = &mut unread[..length];
        piece.iter_mut().for_each(|byte| *byte = if byte.is_ascii() { *byte } else { b'?' });
        Ok(piece)
    }

    fn consume(&mut self, bytes: usize) {
        let breaks = memchr::memchr_iter(b'\n', &self.lines.unread()[..bytes]).count();
        self.lines.skip(bytes, breaks);
        self.left = self.left.saturating_sub(bytes);
    }
}

impl<R: Read> Read for Ascii<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&bytes| self.consume(bytes))
    }
}
