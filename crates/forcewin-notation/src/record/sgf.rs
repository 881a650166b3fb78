//! The Smart Game Format, as Gomoku programs write it.
//!
//! The crate `sgf-parse` takes a whole file as UTF-8 text and builds all of its tree. Here the text
//! may be in any code page, games are streamed one by one, and errors need their line. So a game
//! is walked as tokens. Its main line is all that comes before the first `)`.

use std::io::Read;

use forcewin_solver::{Cell, Move, Outcome, Player};

use super::cut_off;
use super::scanner::{Scanner, unescaped};
use super::transcript::{Action, Step, Transcript};
use crate::lines::Lines;
use crate::text::quote;
use crate::{ReadError, Result};

/// Some programs open a variation for every move, but no game has nearly so many moves.
const DEEPEST: usize = 1000;
const LONGEST_NAME: usize = 16;

const SYNTAX: &str = "an SGF record looks like (;SZ[15];B[hh];W[ig])";
const POINT: &str = "a point is two letters, its column and its row from the top left, as in B[hh]";

/// How much of a value is looked at on the main line. No size, rule or point is longer.
const LONGEST_VALUE: usize = 64;

/// A piece of a game, whose own `(` has been read.
pub enum Token<'a> {
    Open,
    Close,
    Node,
    Value { line: usize, name: &'a str, value: &'a [u8] },
}

type Take<'a> = &'a mut dyn FnMut(Token<'_>) -> Result<()>;

/// Reads the main line of the game at the next `(`, which may have so many bytes.
pub fn read<R: Read>(lines: &mut Lines<R>, longest: usize) -> Result<Transcript> {
    let (mut transcript, mut on_main_line) = (Transcript::new(0), true);
    transcript.line = walk(lines, longest, &mut |token| {
        match token {
            Token::Close => on_main_line = false,
            Token::Node => transcript.start_node(),
            Token::Value { line, name, value } if on_main_line => {
                let text = unescaped(&String::from_utf8_lossy(value)).replace('\n', "");
                let start = &text[..text.floor_char_boundary(LONGEST_VALUE)];
                note(&mut transcript, line, name, start.trim());
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(transcript)
}

/// Hands on the tokens of the game at the next `(`, and gives the line on which it starts. Broken syntax
/// hides where the game ends, so it ends the input.
pub fn walk<R: Read>(lines: &mut Lines<R>, longest: usize, take: Take<'_>) -> Result<usize> {
    tokens(&mut Scanner::new(lines, longest), take).inspect_err(|_| lines.close())
}

fn tokens<R: Read>(scanner: &mut Scanner<R>, take: Take<'_>) -> Result<usize> {
    scanner.open()?;
    let first_line = scanner.line();
    let (mut depth, mut line, mut value) = (1, first_line, Vec::new());
    let (mut name, mut lacks_value) = (String::new(), false);
    while depth > 0 {
        let byte = scanner.next()?.ok_or_else(|| cut_off(line, "it ends before its last `)`"))?;
        if byte.is_ascii_whitespace() {
            continue;
        }
        line = scanner.line();
        let refuse = |cause: String| Err(ReadError::new(line, cause).with_help(SYNTAX));
        match byte {
            b'A'..=b'Z' | b'a'..=b'z' => {
                if !std::mem::replace(&mut lacks_value, true) {
                    name.clear();
                }
                if name.len() < LONGEST_NAME {
                    name.push(byte.into());
                }
            }
            b'[' if !name.is_empty() => {
                scanner.value(&mut value)?;
                lacks_value = false;
                take(Token::Value { line, name: &name, value: &value })?;
            }
            _ if lacks_value => return refuse(format!("{} has no value after it", quote(&name))),
            b'(' if depth == DEEPEST => {
                return refuse(format!("the variations here are nested over {DEEPEST} deep"));
            }
            b'(' => take(Token::Open).map(|()| depth += 1)?,
            b')' => take(Token::Close).map(|()| depth -= 1)?,
            b';' => take(Token::Node)?,
            _ if byte.is_ascii() => {
                return refuse(format!("{} is out of place", quote(&char::from(byte).to_string())));
            }
            _ => return refuse("there is text outside the brackets of a value".into()),
        }
        if b"();".contains(&byte) {
            name.clear();
        }
    }
    Ok(first_line)
}

/// Old versions spell names out, as in `AddBlack`, and only the capitals count.
pub fn short_name(name: &str) -> String {
    let capitals = String::from_iter(name.chars().filter(char::is_ascii_uppercase));
    if capitals.is_empty() { name.to_ascii_uppercase() } else { capitals }
}

/// The error for a value that cannot be read.
pub fn garbled(line: usize, name: &str, value: &str, help: &'static str) -> ReadError {
    step(line, name, value, Action::Garbled(help)).garbled(help)
}

fn step(line: usize, name: &str, value: &str, action: Action) -> Step {
    Step { line, text: quote(&format!("{name}[{value}]")), action }
}

/// Takes down a property of the main line, if it bears on the stones or the result.
fn note(transcript: &mut Transcript, line: usize, name: &str, value: &str) {
    let action = match short_name(name).as_str() {
        "B" => play(Player::X, value),
        "W" => play(Player::O, value),
        "AB" | "AW" | "AE" if value.is_empty() => return,
        "AB" => set_up(Some(Player::X), value),
        "AW" => set_up(Some(Player::O), value),
        "AE" => set_up(None, value),
        "PL" => match value {
            "B" | "b" | "1" => Action::Turn(Player::X),
            "W" | "w" | "2" => Action::Turn(Player::O),
            _ => Action::Garbled("the side to move is PL[B] or PL[W]"),
        },
        "GM" => return transcript.heading.kind = Some((line, value.into())),
        "RU" => return transcript.heading.rule = Some((line, value.into())),
        "RE" => return transcript.result = result(value),
        "SZ" => match size(value) {
            Some(size) => return transcript.heading.size = Some((line, size)),
            None => Action::Garbled("a size is written as SZ[15], or as SZ[7:6] for 7 columns"),
        },
        _ => return,
    };
    transcript.push(step(line, name, value, action));
}

fn result(value: &str) -> Option<Outcome> {
    match value.split('+').next()? {
        "B" | "b" => Some(Outcome::Win),
        "W" | "w" => Some(Outcome::Loss),
        "0" | "Draw" | "draw" => Some(Outcome::Draw),
        _ => None,
    }
}

fn size(value: &str) -> Option<(usize, usize)> {
    let (columns, rows) = value.split_once([':', 'x']).unwrap_or((value, value));
    Some((columns.trim().parse().ok()?, rows.trim().parse().ok()?))
}

pub fn play(player: Player, value: &str) -> Action {
    match point(value) {
        Some(cell) => Action::Move(player, cell.into()),
        None if value.is_empty() || value.eq_ignore_ascii_case("pass") => {
            Action::Move(player, Move::Pass)
        }
        None if value.eq_ignore_ascii_case("resign") => Action::Resign,
        None => Action::Garbled(POINT),
    }
}

/// `aa:cb` stands for all of a rectangle.
fn set_up(stone: Option<Player>, value: &str) -> Action {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    match (point(first), point(last)) {
        (Some(first), Some(last)) if first.row <= last.row && first.column <= last.column => {
            Action::SetUp(stone, first, last)
        }
        _ => Action::Garbled(POINT),
    }
}

/// Capitals would count on from 27, beyond every board, so they are read as small letters.
pub fn point(text: &str) -> Option<Cell> {
    let index = |letter: u8| (b'a'..=b'z').position(|known| known == letter.to_ascii_lowercase());
    let &[column, row] = text.as_bytes() else { return None };
    Some(Cell::new(index(row)?, index(column)?))
}
