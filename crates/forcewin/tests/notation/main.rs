//! Reading games and positions from text.

mod databases;
mod drawings;
mod errors;
mod forms;
mod games;
mod judge;
mod libraries;
mod pasted;
mod properties;
mod records;
mod renju;
mod samples;
mod streams;
mod strict;
mod yixin;

use std::io::{self, Read};

use forcewin::Game;
use forcewin::notation::{JudgeReader, ReadError, Reader, Setting};

/// Each position as `board turn`, and each error as [`placed`] gives it.
fn read(input: impl Read, game: Option<Game>) -> Vec<String> {
    let entries = Reader::new(input).game(game);
    let show = |position: forcewin::Position| format!("{position} {}", position.turn());
    entries.map(|entry| entry.map_or_else(placed, |entry| show(entry.position))).collect()
}

/// Each case as its board or as `finished`, and an error as [`placed`] gives it.
fn judge(input: impl Read, game: Game) -> Vec<String> {
    let show =
        |position: Option<_>| position.as_ref().map_or("finished".into(), ToString::to_string);
    let cases = JudgeReader::new(input, game);
    cases.map(|case| case.map_or_else(placed, |case| show(case.position))).collect()
}

/// `line:column: cause`.
fn placed(error: ReadError) -> String {
    assert!(error.help().is_some_and(|help| !help.contains(" --")), "{error:?}");
    let column = error.column().map(|column| format!(":{column}")).unwrap_or_default();
    format!("{}{column}: {error}", error.line())
}

/// The way out of an error, with its settings as the command spells them.
fn help(error: &ReadError) -> String {
    let spell = |setting: &Setting| match setting.parts() {
        (name, Some(value)) => format!("--{name} {value}"),
        (name, None) => format!("--{name}"),
    };
    Vec::from_iter(error.remedies().iter().map(|remedy| remedy.worded(spell))).join("; ")
}

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

/// Delivers one byte at a time, so that no whole board is ever in a reader's buffer.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}
