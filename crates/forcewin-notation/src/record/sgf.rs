//! The Smart Game Format, as Gomoku programs write it.
//!
//! The crate `sgf-parse` takes a whole file as UTF-8 text and builds all of its tree. Here the text
//! may be in any code page, games are streamed one by one, and errors need their line. Only the
//! main line matters, which is all that comes before the first `)`, so a count of the open
//! parentheses takes the place of a tree.

use std::io::Read;

use forcewin_solver::{Cell, Move, Player};

use super::cut_off;
use super::scanner::Scanner;
use super::transcript::{Action, Step, Transcript};
use crate::lines::Lines;
use crate::text::quote;
use crate::{ReadError, Result};

/// Some programs open a variation for every move, but no game has nearly so many moves.
const DEEPEST: usize = 1000;
const LONGEST_NAME: usize = 16;

const SYNTAX: &str = "an SGF record looks like (;SZ[15];B[hh];W[ig])";
const POINT: &str = "a point is two letters, its column and its row from the top left, as in B[hh]";

/// Reads the game at the next `(`. Broken syntax hides where the game ends, so it ends the input.
pub fn read<R: Read>(lines: &mut Lines<R>) -> Result<Transcript> {
    read_tree(&mut Scanner::new(lines)).inspect_err(|_| lines.close())
}

fn read_tree<R: Read>(scanner: &mut Scanner<R>) -> Result<Transcript> {
    scanner.open()?;
    let mut transcript = Transcript::new(scanner.line());
    let (mut depth, mut on_main_line, mut line) = (1, true, scanner.line());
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
                let value = scanner.value()?;
                lacks_value = false;
                if on_main_line {
                    note(&mut transcript, line, &name, String::from_utf8_lossy(&value).trim());
                }
            }
            _ if lacks_value => return refuse(format!("{} has no value after it", quote(&name))),
            b'(' if depth == DEEPEST => {
                return refuse(format!("the variations here are nested over {DEEPEST} deep"));
            }
            b'(' => depth += 1,
            b')' => (depth, on_main_line) = (depth - 1, false),
            b';' => transcript.start_node(),
            _ if byte.is_ascii() => {
                return refuse(format!("{} is out of place", quote(&char::from(byte).to_string())));
            }
            _ => return refuse("there is text outside the brackets of a value".into()),
        }
        if b"();".contains(&byte) {
            name.clear();
        }
    }
    Ok(transcript)
}

/// Takes down a property of the main line, if it bears on the stones.
fn note(transcript: &mut Transcript, line: usize, name: &str, value: &str) {
    // Old versions spell names out, as in `AddBlack`, and only the capitals count.
    let mut short = name.replace(|c: char| c.is_ascii_lowercase(), "");
    if short.is_empty() {
        short = name.to_ascii_uppercase();
    }
    let action = match short.as_str() {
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
        "SZ" => match size(value) {
            Some(size) => return transcript.heading.size = Some((line, size)),
            None => Action::Garbled("a size is written as SZ[15], or as SZ[7:6] for 7 columns"),
        },
        _ => return,
    };
    transcript.push(Step { line, text: quote(&format!("{name}[{value}]")), action });
}

fn size(value: &str) -> Option<(usize, usize)> {
    let (columns, rows) = value.split_once([':', 'x']).unwrap_or((value, value));
    Some((columns.trim().parse().ok()?, rows.trim().parse().ok()?))
}

fn play(player: Player, value: &str) -> Action {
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
fn point(text: &str) -> Option<Cell> {
    let index = |letter: u8| (b'a'..=b'z').position(|known| known == letter.to_ascii_lowercase());
    let &[column, row] = text.as_bytes() else { return None };
    Some(Cell::new(index(row)?, index(column)?))
}
