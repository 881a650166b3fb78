//! The positions that the arguments stand for.

use std::ffi::OsString;
use std::io::{Cursor, Read};
use std::iter;
use std::path::Path;

use forcewin::notation::{self, Entry, ReadError, Reader};
use forcewin::{Game, Player};
use forcewin_view::json::to_line;
use forcewin_view::words::plain;
use serde::Serialize;

use crate::exit::Failure;
use crate::input::{self, Input};
use crate::{options, report};

const NO_MOVES: &str = "there are no moves to review";
const NO_MOVES_HELP: &str = "give a record or a game's moves; for one position, use forcewin solve";
const INPUT_HELP: &str = "give a file, or a position such as o.../.ox./.xxx/xooo";

/// A position and its moves, or the reason why there is none in its place.
pub type Job = Result<Entry, Box<BadInput>>;

type Jobs = Box<dyn Iterator<Item = Job> + Send>;

/// Input that is no position.
pub struct BadInput {
    pub source: String,
    pub problem: Problem,
}

pub enum Problem {
    Unopened(String),
    Unreadable(ReadError),
    NoMoves { line: usize },
}

#[derive(Serialize)]
struct Refused<'a> {
    error: String,
    source: &'a str,
    /// Null for a file that could not be opened.
    line: Option<usize>,
}

impl BadInput {
    /// The line of JSON that stands in for its answer.
    pub fn json(&self) -> String {
        let (cause, line) = match &self.problem {
            Problem::Unopened(cause) => (cause.clone(), None),
            Problem::NoMoves { line } => (NO_MOVES.into(), Some(*line)),
            Problem::Unreadable(error) => match error.help() {
                Some(help) => (format!("{error}; {help}"), Some(error.line())),
                None => (error.to_string(), Some(error.line())),
            },
        };
        to_line(&Refused { error: plain(&cause), source: &self.source, line })
    }

    /// The message for standard error.
    pub fn complaint(&self) -> String {
        match &self.problem {
            Problem::Unopened(cause) => report::error(cause, Some(INPUT_HELP)),
            Problem::Unreadable(error) => report::read_error(&self.source, error),
            Problem::NoMoves { line } => {
                report::error_at(NO_MOVES, &self.source, *line, Some(NO_MOVES_HELP))
            }
        }
    }
}

#[derive(clap::Args)]
pub struct ReadingArgs {
    #[arg(long, help = options::GAME_HELP)]
    pub game: Option<Game>,

    /// The side to move, whatever the numbers of stones are
    #[arg(long, value_name = "x|o")]
    turn: Option<Player>,

    /// Take the position after N moves of a record or a list of moves
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
}

impl ReadingArgs {
    /// How to read positions of `game`, or without one, of any.
    pub fn reading(&self, game: Option<Game>) -> Reading {
        Reading { game, turn: self.turn, ply: self.ply, needs_moves: false }
    }
}

/// The options that bear on how input is read.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub game: Option<Game>,
    pub turn: Option<Player>,
    pub ply: Option<usize>,
    /// Whether a position that comes without moves is bad input.
    pub needs_moves: bool,
}

impl Reading {
    fn jobs(self, bytes: impl Read + Send + 'static, source: String) -> Jobs {
        let reader = Reader::new(bytes).game(self.game).turn(self.turn).ply(self.ply);
        Box::new(reader.map(move |entry| match entry {
            Ok(entry) if self.needs_moves && entry.moves.is_empty() => {
                Err(bad(source.clone(), Problem::NoMoves { line: entry.line }))
            }
            Ok(entry) => Ok(entry),
            Err(error) => Err(bad(source.clone(), Problem::Unreadable(error))),
        }))
    }
}

/// Every position of every input, read as it is needed.
pub fn jobs(mut inputs: Vec<OsString>, reading: Reading) -> impl Iterator<Item = Job> + Send {
    if inputs.is_empty() {
        inputs.push(input::STDIN.into());
    }
    inputs.into_iter().zip(1..).flat_map(move |(argument, number)| {
        let path = Path::new(&argument);
        // `../..` is a board as well as a directory, and only the board can be solved.
        if argument == input::STDIN || (path.exists() && !path.is_dir()) {
            return from_file(path, reading);
        }
        let text = argument.to_string_lossy();
        let source = format!("<argument {number}>");
        match notation::parse(&text, reading.game, reading.turn) {
            Ok(_) => reading.jobs(Cursor::new(text.into_owned()), source),
            Err(_) if path.is_dir() || !looks_like_a_position(&text) => from_file(path, reading),
            Err(error) => Box::new(iter::once(Err(bad(source, Problem::Unreadable(error))))),
        }
    })
}

/// The first job, if it is bad input or there is no other, as `option` demands.
pub fn only_job(mut jobs: impl Iterator<Item = Job>, option: &str) -> Result<Job, Failure> {
    let refuse = |found| Err(Failure::Other(format!("{option} takes one position, but {found}")));
    match jobs.next() {
        None => refuse("the input holds none"),
        Some(Err(bad)) => Ok(Err(bad)),
        Some(only) => match jobs.next() {
            None => Ok(only),
            Some(Err(bad)) => Ok(Err(bad)),
            Some(Ok(_)) => refuse("the input holds several; solve each by itself"),
        },
    }
}

fn from_file(path: &Path, reading: Reading) -> Jobs {
    let Input { name, bytes, is_typed } = match Input::open(path) {
        Ok(input) => input,
        Err(cause) => {
            return Box::new(iter::once(Err(bad(input::name_of(path), Problem::Unopened(cause)))));
        }
    };
    if is_typed {
        report::print("Type a position such as o.../.ox./.xxx/xooo, or Ctrl-D to finish.\n");
    }
    reading.jobs(bytes, name)
}

fn bad(source: String, problem: Problem) -> Box<BadInput> {
    Box::new(BadInput { source, problem })
}

/// Whether text that is neither a position nor a file was more likely meant as a position.
/// This only chooses the error message.
fn looks_like_a_position(text: &str) -> bool {
    let is_stray = |c: &char| c.is_alphabetic() && !"xoXOｘｏＸＯ".contains(*c);
    let strays = text.chars().filter(is_stray).count();
    let has_word = text.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 2);
    if strays <= 1
        || text.trim_start().starts_with("(;")
        || text.trim().eq_ignore_ascii_case("empty")
    {
        true
    } else if text.contains(['/', '.', '\\']) {
        strays * 5 <= text.chars().count()
    } else {
        !has_word && text.contains(char::is_numeric)
    }
}

#[cfg(test)]
mod tests {
    use super::looks_like_a_position;

    #[test]
    fn faulty_positions_are_told_from_missing_files() {
        for text in ["o.../.oz./.xqx/xooo", "xo./...", "h8h8", "a1 b2 zz9", "4458", "Empty", ""] {
            assert!(looks_like_a_position(text), "{text}");
        }
        for text in ["win.in", "1.in", "xo.txt", "../data/01.in", "boards", "test1", "C:\\a\\b"] {
            assert!(!looks_like_a_position(text), "{text}");
        }
    }
}
