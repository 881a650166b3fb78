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

use crate::exit::{Status, fail};
use crate::input::{self, Input};
use crate::{interrupt, options, report};

const INPUT_HELP: &str = "give a file, or a position such as o.../.ox./.xxx/xooo";

/// A position and its moves, or the reason why there is none in its place.
pub type Job = Result<Entry, Box<BadInput>>;

/// Jobs, each with the name that messages give its source.
type Jobs = Box<dyn Iterator<Item = (String, Job)> + Send>;

/// Input that is no position.
pub struct BadInput {
    pub source: String,
    pub problem: Problem,
}

pub enum Problem {
    Unopened(String),
    Unreadable(ReadError),
    /// The position on this line is of no use to the command, with the cause and the help.
    Unfit(usize, String, &'static str),
}

#[derive(Serialize)]
struct Refused<'a> {
    error: String,
    source: &'a str,
    line: Option<usize>,
}

impl BadInput {
    /// None for a file that could not be opened.
    pub fn line(&self) -> Option<usize> {
        match &self.problem {
            Problem::Unopened(_) => None,
            Problem::Unreadable(error) => Some(error.line()),
            &Problem::Unfit(line, ..) => Some(line),
        }
    }

    /// The line of JSON that stands in for its answer.
    pub fn json(&self) -> String {
        let cause = match &self.problem {
            Problem::Unopened(cause) | Problem::Unfit(_, cause, _) => cause.clone(),
            Problem::Unreadable(error) => match words::remedies(error, report::option) {
                Some(help) => format!("{error}; {help}"),
                None => error.to_string(),
            },
        };
        to_line(&Refused { error: plain(&cause), source: &self.source, line: self.line() })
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
            Problem::Unfit(line, cause, help) => {
                report::error_at(cause, &self.source, *line, Some(help))
            }
        }
    }
}

#[derive(Clone, Copy, clap::Args)]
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
        Reading { games: *self, likely, turn: None, needs_moves: true }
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
    games: GameArgs,
    likely: Option<Game>,
    turn: Option<Player>,
    /// Whether a position that comes without moves is bad input.
    needs_moves: bool,
}

impl Reading {
    /// With no option but the game.
    pub fn of(game: Option<Game>) -> Self {
        let games = GameArgs { game, rule: None, ply: None, leaf: None };
        Self { games, likely: None, turn: None, needs_moves: false }
    }

    fn reader(self, bytes: Box<dyn Read + Send>) -> Reader<Box<dyn Read + Send>> {
        let Self { games: GameArgs { game, rule, ply, leaf }, likely, turn, .. } = self;
        Reader::new(bytes).game(game).likely(likely).rule(rule).turn(turn).ply(ply).leaf(leaf)
    }

    /// `source` is the name of the file, if the bytes are one.
    pub fn jobs(self, bytes: Box<dyn Read + Send>, source: String) -> Jobs {
        let mut warned = VecDeque::new();
        Box::new(self.reader(bytes).file_name(&source).map(move |entry| {
            let problem = match entry {
                Ok(entry) if self.needs_moves && entry.moves.is_empty() => {
                    let help =
                        "give a record or a game's moves; for one position, use forcewin solve";
                    Problem::Unfit(entry.line, "there are no moves to review".into(), help)
                }
                Ok(entry) => {
                    entry.warnings.iter().for_each(|warning| warn(warning, &source, &mut warned));
                    return (source.clone(), Ok(entry));
                }
                // No side to move can be set in a game to review, so that is no advice there.
                Err(error) if self.needs_moves => Problem::Unreadable(error.without_turn()),
                Err(error) => Problem::Unreadable(error),
            };
            bad(source.clone(), problem)
        }))
    }
}

/// Prints a warning, unless the recent ones in `warned` already have its cause a few times. A file
/// of a thousand games may give the same warning for each.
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
                report::warn(&format!("{} holds no position", report::name_of(path)));
            }
            return Box::new(jobs);
        }
        let text = argument.to_string_lossy().into_owned();
        let (source, bytes) =
            (format!("<argument {number}>"), || Box::new(Cursor::new(text.clone())));
        match reading.reader(bytes()).ply(None).leaf(None).next() {
            Some(Ok(_)) => reading.jobs(bytes(), source),
            _ if path.is_dir() || looks_like_a_path(&text) => from_file(path, reading),
            Some(Err(_)) => Box::new(reading.jobs(bytes(), source).take(1)),
            None => {
                let error = notation::parse("", None, None).expect_err("nothing is no position");
                Box::new(iter::once(bad(source, Problem::Unreadable(error))))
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
        Err(cause) => {
            let problem = Problem::Unopened(cause.to_string());
            return Box::new(iter::once(bad(report::name_of(path), problem)));
        }
    };
    if is_typed {
        report::print("Type a position such as o.../.ox./.xxx/xooo, or Ctrl-D to finish.\n");
    }
    reading.jobs(bytes, name)
}

fn bad(source: String, problem: Problem) -> (String, Job) {
    (source.clone(), Err(Box::new(BadInput { source, problem })))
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
