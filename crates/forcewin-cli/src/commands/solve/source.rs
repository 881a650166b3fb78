//! The positions that the arguments stand for.

use std::ffi::OsString;
use std::iter;
use std::path::Path;

use forcewin::notation::{self, ReadError, Reader};
use forcewin::{Game, Player, Position};

use crate::input::{self, Input};
use crate::report;

/// A position to solve, or the reason why there is none in its place.
pub type Job = Result<Position, Box<BadInput>>;

type Jobs = Box<dyn Iterator<Item = Job> + Send>;

/// Input that is no position.
pub struct BadInput {
    pub source: String,
    pub problem: Problem,
}

pub enum Problem {
    Unopened(String),
    Unreadable(ReadError),
}

/// Every position of every input, read as it is needed.
pub fn jobs(
    mut inputs: Vec<OsString>,
    game: Option<Game>,
    turn: Option<Player>,
) -> impl Iterator<Item = Job> + Send {
    if inputs.is_empty() {
        inputs.push(input::STDIN.into());
    }
    inputs.into_iter().zip(1..).flat_map(move |(argument, number)| {
        let path = Path::new(&argument);
        // `../..` is a board as well as a directory, and only the board can be solved.
        if argument == input::STDIN || (path.exists() && !path.is_dir()) {
            return from_file(path, game, turn);
        }
        let text = argument.to_string_lossy();
        match notation::parse(&text, game, turn) {
            Ok(position) => Box::new(iter::once(Ok(position))),
            Err(_) if path.is_dir() || !looks_like_a_position(&text) => from_file(path, game, turn),
            Err(error) => {
                let bad = bad(format!("<argument {number}>"), Problem::Unreadable(error));
                Box::new(iter::once(Err(bad)))
            }
        }
    })
}

fn from_file(path: &Path, game: Option<Game>, turn: Option<Player>) -> Jobs {
    let Input { name, bytes, is_typed } = match Input::open(path) {
        Ok(input) => input,
        Err(cause) => {
            return Box::new(iter::once(Err(bad(input::name_of(path), Problem::Unopened(cause)))));
        }
    };
    if is_typed {
        report::print("Type a position such as o.../.ox./.xxx/xooo, or Ctrl-D to finish.\n");
    }
    Box::new(Reader::new(bytes).game(game).turn(turn).map(move |entry| match entry {
        Ok(entry) => Ok(entry.position),
        Err(error) => Err(bad(name.clone(), Problem::Unreadable(error))),
    }))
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
    if strays <= 1 || text.trim().eq_ignore_ascii_case("empty") {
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
