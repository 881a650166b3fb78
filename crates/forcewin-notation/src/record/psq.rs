//! The `.psq` files of Piskvork and the Gomocup.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0     the size
//! 10,10,0                       column, row and milliseconds, from 1 at the top left
//! 11,10,218
//! first.exe                     the players
//! second.exe
//! -1                            a code
//! 1,Freestyle20_1               the league, which may name the rule
//! ```

use std::io::Read;

use forcewin_solver::{Cell, Player};

use super::transcript::{Action, Step, Transcript};
use super::{LONGEST_RECORD, cut_off, rule, too_long};
use crate::Result;
use crate::form::Form;
use crate::lines::{Break, Lines};
use crate::text::{Line, fold, is_separator, quote};

const MOVE: &str = "a move is its column, its row and its time, counted from 1, such as 8,8,0";

/// What a line below the first says.
enum Item {
    /// The cell, and whether the time follows it.
    Move(Cell, bool),
    BadMove,
    Code,
    League(Option<&'static str>),
    Name,
}

/// Reads the game whose first line is the current one.
pub fn read<R: Read>(lines: &mut Lines<R>) -> Result<Transcript> {
    let first = lines.line();
    let mut transcript = Transcript::new(first.number);
    let size = size(first).map(|size| (first.number, size));
    let (mut length, mut mover) = (first.text.len(), Player::X);
    // The first line that is no move, and whether the code has been seen.
    let (mut tail, mut is_complete) = (None, false);
    while lines.advance().inspect_err(|_| lines.close())? {
        let (number, form) = (lines.line().number, Form::of(lines.line()));
        length += lines.line().text.len() + 1;
        if length > LONGEST_RECORD {
            lines.close();
            return Err(too_long(number));
        }
        match form {
            Form::Gap => continue,
            _ if form.is_void(lines.line()) => continue,
            // A player may be called Piskvorky too.
            Form::Psq if self::size(lines.line()).is_err() => {}
            _ if matches!(form, Form::Psq | Form::Sgf | Form::Tag)
                || (is_complete && matches!(form, Form::Board | Form::Moves)) =>
            {
                lines.hold();
                break;
            }
            _ => {}
        }
        let is_unfinished = lines.ending()? == Break::None && tail.is_none();
        let line = lines.line();
        let content = line.written();
        let step = |action| Step { line: number, text: quote(content), action };
        match item(content) {
            Item::Move(_, false) | Item::BadMove if is_unfinished => {
                return Err(cut_off(number, "it ends within a move"));
            }
            Item::Code if is_unfinished && !content.starts_with(['-', '0']) => {
                return Err(cut_off(number, "it ends within a move"));
            }
            Item::Move(cell, _) => {
                if let Some(stray) = tail.take() {
                    transcript.push(stray);
                }
                transcript.push(step(Action::Move(mover, cell.into())));
                mover = mover.opponent();
                continue;
            }
            Item::BadMove => transcript.push(step(Action::Garbled(MOVE))),
            Item::Code => is_complete = true,
            Item::League(rule) => transcript.heading.rule = rule.map(|rule| (number, rule.into())),
            Item::Name => {}
        }
        tail.get_or_insert_with(|| step(Action::Garbled(MOVE)));
    }
    transcript.heading.size = Some(size?);
    Ok(transcript)
}

/// The columns and rows in `Piskvorky 20x20, 11:11, 0`.
fn size(line: Line) -> Result<(usize, usize)> {
    let content = line.content();
    let number_after = |at: usize| {
        let digit = line.marks(at..content.end).next()?;
        line.number_at(digit.span.start..content.end)
    };
    let size = || {
        let name = line.symbols(content.clone()).nth("piskvorky".len() - 1)?;
        let (columns, end) = number_after(name.span.end)?;
        let times = line.marks(end..content.end).next().filter(|symbol| symbol.char == 'x')?;
        Some((columns, number_after(times.span.end)?.0))
    };
    let help = "a .psq record starts with a line such as `Piskvorky 20x20, 11:11, 0`";
    size().ok_or_else(|| line.fault("this line does not give the size of the board", help))
}

fn item(content: &str) -> Item {
    let text: String = content.chars().map(fold).collect();
    let fields: Vec<&str> = text.split(is_separator).filter(|s| !s.is_empty()).take(4).collect();
    let is_number = |field: &str| {
        let digits = field.strip_prefix('-').unwrap_or(field);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    // A league's name may start with its year.
    let is_name = |field: &str| {
        let rest = field.trim_start_matches(|c: char| !c.is_alphabetic());
        rest.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2
    };
    // Whatever is no coordinate lies off every board.
    let index = |field: &str| field.parse::<usize>().unwrap_or(0).wrapping_sub(1);
    match fields[..] {
        [first, ..] if !is_number(first) => Item::Name,
        [_] => Item::Code,
        [x, y, ref time @ ..] if is_number(y) && time.len() < 2 => {
            Item::Move(Cell::new(index(y), index(x)), !time.is_empty())
        }
        [_, league, ..] if is_name(league) => Item::League(rule::within(&text)),
        _ => Item::BadMove,
    }
}
