//! The positions that the arguments stand for.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{Cursor, Read};
use std::path::Path;
use std::{io, iter};

use forcewin::notation::{self, Entry, ReadError, Reader, WinRule};
use forcewin::{Game, Player};
use forcewin_view::json::to_line;
use forcewin_view::words::{self, plain};
use serde::Serialize;

use crate::exit::Status;
use crate::exit::fail;
use crate::input::{self, Input};
use crate::{interrupt, options, report};

const NO_MOVES: &str = "there are no moves to review";
const NO_MOVES_HELP: &str = "give a record or a game's moves; for one position, use forcewin solve";
const GAME_OVER: &str = "the game is over, so there is nothing to defend";
const GAME_OVER_HELP: &str = "for an earlier position of a record, pass --ply";
const INPUT_HELP: &str = "give a file, or a position such as o.../.ox./.xxx/xooo";

/// A position and its moves, or the reason why there is none in its place.
pub type Job = Result<Entry, Box<BadInput>>;

/// Each with what messages call its source.
type Jobs = Box<dyn Iterator<Item = (String, Job)> + Send>;

/// Input that is no position.
pub struct BadInput {
    pub source: String,
    pub problem: Problem,
}

pub enum Problem {
    Unopened(String),
    Unreadable(ReadError),
    NoMoves { line: usize },
    GameOver { line: usize },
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
            Problem::GameOver { line } => (GAME_OVER.into(), Some(*line)),
            Problem::Unreadable(error) => match words::remedies(error, report::option) {
                Some(help) => (format!("{error}; {help}"), Some(error.line())),
                None => (error.to_string(), Some(error.line())),
            },
        };
        to_line(&Refused { error: plain(&cause), source: &self.source, line })
    }

    /// Prints the message and, for a program, the JSON.
    pub fn report(&self, is_json: bool) -> io::Result<Status> {
        report::print(&self.complaint());
        if is_json {
            report::result(&self.json())?;
        }
        Ok(Status::BadInput)
    }

    /// The message for standard error.
    pub fn complaint(&self) -> String {
        match &self.problem {
            Problem::Unopened(cause) => report::error(cause, Some(INPUT_HELP)),
            Problem::Unreadable(error) => report::read_error(&self.source, error),
            Problem::GameOver { line } => {
                report::error_at(GAME_OVER, &self.source, *line, Some(GAME_OVER_HELP))
            }
            Problem::NoMoves { line } => {
                report::error_at(NO_MOVES, &self.source, *line, Some(NO_MOVES_HELP))
            }
        }
    }
}

#[derive(clap::Args)]
pub struct GameArgs {
    #[arg(long, help = options::GAME_HELP)]
    pub game: Option<Game>,

    /// The rule, on whatever board a record or a position has
    #[arg(long, value_name = "freestyle|exact|renju")]
    rule: Option<WinRule>,

    /// Take the position after N moves of a record or a list of moves
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    /// Take only the Nth line of a RenLib library, from its root to a leaf
    #[arg(long, value_name = "N")]
    leaf: Option<usize>,
}

#[derive(clap::Args)]
pub struct PositionArgs {
    #[command(flatten)]
    pub games: GameArgs,

    /// The side to move, whatever the numbers of stones are
    #[arg(long, value_name = "x|o")]
    turn: Option<Player>,
}

impl GameArgs {
    /// How to read games to review. `likely` is the game of those that state none.
    pub fn reading(&self, likely: Option<Game>) -> Reading {
        let &Self { game, rule, ply, leaf } = self;
        Reading { game, likely, rule, turn: None, ply, leaf, needs_moves: true }
    }
}

impl PositionArgs {
    /// How to read positions. `likely` is the game of those that state none.
    pub fn reading(&self, likely: Option<Game>) -> Reading {
        Reading { turn: self.turn, needs_moves: false, ..self.games.reading(likely) }
    }
}

/// The options that bear on how input is read.
#[derive(Clone, Copy)]
pub struct Reading {
    game: Option<Game>,
    likely: Option<Game>,
    rule: Option<WinRule>,
    turn: Option<Player>,
    ply: Option<usize>,
    leaf: Option<usize>,
    /// Whether a position that comes without moves is bad input.
    needs_moves: bool,
}

impl Reading {
    fn reader(self, bytes: Box<dyn Read + Send>) -> Reader<Box<dyn Read + Send>> {
        let reader = Reader::new(bytes).game(self.game).likely(self.likely).rule(self.rule);
        reader.turn(self.turn).ply(self.ply).leaf(self.leaf)
    }

    /// `source` is the name of the file, if the bytes are one.
    fn jobs(self, bytes: Box<dyn Read + Send>, source: String) -> Jobs {
        let mut warned = VecDeque::new();
        let name = source.clone();
        Box::new(iter::repeat(name).zip(self.reader(bytes).file_name(&source).map(move |entry| {
            match entry {
                Ok(entry) if self.needs_moves && entry.moves.is_empty() => {
                    Err(bad(source.clone(), Problem::NoMoves { line: entry.line }))
                }
                Ok(entry) => {
                    entry.warnings.iter().for_each(|warning| warn(warning, &source, &mut warned));
                    Ok(entry)
                }
                // No side to move can be set in a game to review, so that is no advice there.
                Err(error) if self.needs_moves => {
                    Err(bad(source.clone(), Problem::Unreadable(error.without_turn())))
                }
                Err(error) => Err(bad(source.clone(), Problem::Unreadable(error))),
            }
        })))
    }
}

/// Prints a warning, unless its cause is among the latest that were `warned` of a few times. A
/// file of a thousand games may give the same one for each.
fn warn(warning: &ReadError, source: &str, warned: &mut VecDeque<String>) {
    const REPEATS: usize = 3;
    const REMEMBERED: usize = 64;
    let cause = warning.to_string();
    if warned.iter().filter(|&earlier| *earlier == cause).count() < REPEATS {
        report::print(&report::read_warning(source, warning));
        warned.push_front(cause);
        warned.truncate(REMEMBERED);
    }
}

/// Every position of every input, read as it is needed.
pub fn jobs(inputs: Vec<OsString>, reading: Reading) -> impl Iterator<Item = Job> + Send {
    named_jobs(inputs, reading).map(|(_, job)| job)
}

/// The same positions, each with what messages call its source.
pub fn named_jobs(
    mut inputs: Vec<OsString>,
    reading: Reading,
) -> impl Iterator<Item = (String, Job)> + Send {
    if inputs.is_empty() {
        inputs.push(input::STDIN.into());
    }
    let is_one_of_several = inputs.len() > 1;
    inputs.into_iter().zip(1..).flat_map(move |(argument, number)| -> Jobs {
        let path = Path::new(&argument);
        // `../..` is a board as well as a directory, and only the board can be solved.
        if argument == input::STDIN || (path.exists() && !path.is_dir()) {
            let mut jobs = from_file(path, reading).peekable();
            if is_one_of_several && jobs.peek().is_none() {
                report::warn(&format!("{} holds no position", input::name_of(path)));
            }
            return Box::new(jobs);
        }
        let text = argument.to_string_lossy().into_owned();
        let (source, bytes) =
            (format!("<argument {number}>"), || Box::new(Cursor::new(text.clone())));
        let first = Reading { ply: None, leaf: None, ..reading }.reader(bytes()).next();
        match first {
            Some(Ok(_)) => reading.jobs(bytes(), source),
            _ if path.is_dir() || looks_like_a_path(&text) => from_file(path, reading),
            Some(Err(_)) => Box::new(reading.jobs(bytes(), source).take(1)),
            None => {
                let error = notation::parse("", None, None).expect_err("nothing is no position");
                refused(source, Problem::Unreadable(error))
            }
        }
    })
}

/// The first job, if it is bad input or there is no other, as `option` demands.
pub fn only_job(mut jobs: impl Iterator<Item = Job>, option: &str) -> io::Result<Job> {
    let refuse = |found| fail(format!("{option} takes one position, but {found}"));
    let mut next = || interrupt::without_grace(|| jobs.next());
    match next() {
        None => refuse("the input holds none"),
        Some(Err(bad)) => Ok(Err(bad)),
        Some(only) => match next() {
            None => Ok(only),
            Some(Err(bad)) => Ok(Err(bad)),
            Some(Ok(_)) => refuse(
                "the input holds several; give each by itself, or pick the line of a library with --leaf",
            ),
        },
    }
}

fn from_file(path: &Path, reading: Reading) -> Jobs {
    let Input { name, bytes, is_typed } = match Input::open(path) {
        Ok(input) => input,
        Err(cause) => return refused(input::name_of(path), Problem::Unopened(cause.to_string())),
    };
    if is_typed {
        report::print("Type a position such as o.../.ox./.xxx/xooo, or Ctrl-D to finish.\n");
    }
    reading.jobs(bytes, name)
}

fn refused(source: String, problem: Problem) -> Jobs {
    Box::new(iter::once((source.clone(), Err(bad(source, problem)))))
}

fn bad(source: String, problem: Problem) -> Box<BadInput> {
    Box::new(BadInput { source, problem })
}

/// Whether text that is neither a position nor a file was more likely meant as a file.
/// This only chooses the error message.
fn looks_like_a_path(text: &str) -> bool {
    let text = text.replace("pass", "a1");
    let is_stray = |c: &char| c.is_alphabetic() && !"xoryXORYｘｏＸＯ".contains(*c);
    let strays = text.chars().filter(is_stray).count();
    let has_word = text.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 2);
    let is_structured =
        text.contains(['\n', '[', '{', '|']) || text.contains("://") || text.contains("(;");
    let is_moves = !has_word && text.trim_end().ends_with(char::is_numeric);
    if strays <= 1 || is_structured || is_moves || text.trim().eq_ignore_ascii_case("empty") {
        false
    } else if text.contains(['/', '.', '\\']) {
        strays * 5 > text.chars().count()
    } else {
        has_word || !text.contains(char::is_numeric)
    }
}

#[cfg(test)]
mod tests {
    use super::looks_like_a_path;

    #[test]
    fn faulty_positions_are_told_from_missing_files() {
        for text in [
            "o.../.oz./.xqx/xooo",
            "xo./...",
            "h8h8",
            "h8 pass h8",
            "a1 b2 zz9",
            "4458",
            "Empty",
            "",
            "1. h8 i9",
            "https://a.example/game",
        ] {
            assert!(!looks_like_a_path(text), "{text}");
        }
        for text in ["win.in", "1.in", "xo.txt", "../data/01.in", "boards", "test1", "C:\\a\\b"] {
            assert!(looks_like_a_path(text), "{text}");
        }
    }
}
