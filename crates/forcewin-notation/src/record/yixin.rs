//! The files of Yixin-Board. Neither kind names a rule.
//!
//! ```text
//! .sav   15      the height        .pos   a byte for the number of moves, and then
//!        15      the width                `15 * column + row` for each, on 15x15
//!        2       the moves
//!        7 7     row and column, from 0 at the top left
//!        6 8
//! ```

use std::io::Read;

use forcewin_solver::{Cell, Game, Move};

use super::cut_off;
use super::transcript::Transcript;
use crate::lines::Lines;
use crate::text::{Line, count, folded, is_separator};
use crate::{ReadError, Result};

const HEAD: &str =
    "a .sav file starts with its height, its width and its number of moves, each on a line";
const MOVE: &str = "a move is its row and its column, counted from 0, such as 7 7";

/// No game of five in a row is played on a smaller board.
const LEAST_SIDE: usize = 5;

/// Whether the current line and the next ones open a `.sav` file. The current line stays.
pub fn opens_sav<R: Read>(lines: &mut Lines<R>) -> bool {
    let is_side = |line: Line| {
        numbers(line).is_some_and(|[side]| (LEAST_SIDE..=Game::MAX_SIDE).contains(&side))
    };
    if !is_side(lines.line()) {
        return false;
    }
    let below = lines.lines_at_hand(3);
    let [width, moves, rest @ ..] = &below[..] else { return false };
    is_side(width.line())
        && numbers(moves.line()).is_some_and(|[moves]| {
            moves == 0 || rest.first().is_some_and(|first| numbers::<2>(first.line()).is_some())
        })
}

/// Reads the `.sav` file whose first line is the current one, up to the end of the input.
pub fn read_sav<R: Read>(lines: &mut Lines<R>) -> Result<Transcript> {
    let transcript = read_lines(lines);
    lines.close();
    transcript
}

fn read_lines<R: Read>(lines: &mut Lines<R>) -> Result<Transcript> {
    let first = lines.line().number;
    let mut head = [0; 3];
    for (index, value) in head.iter_mut().enumerate() {
        if index > 0 && lines.next_form()?.is_none() {
            return Err(cut_off(first, "it ends before its number of moves"));
        }
        let line = lines.line();
        [*value] =
            numbers(line).ok_or_else(|| line.reject(line.content(), "is not one number", HEAD))?;
    }
    let ([rows, columns, moves], mut played) = (head, 0);
    let mut transcript = Transcript::sized(first, columns, rows);
    while lines.next_form()?.is_some() {
        let line = lines.line();
        if played == moves {
            let cause = format!("comes after the {} that this .sav file has", count(moves, "move"));
            return Err(line.reject(line.content(), &cause, HEAD));
        }
        let mv = numbers(line).map(|[row, column]| Cell::new(row, column).into());
        transcript.add_move(line.number, line.written(), mv.ok_or(MOVE));
        played += 1;
    }
    if played < moves {
        return Err(cut_off(first, &format!("it has {played} of its {}", count(moves, "move"))));
    }
    Ok(transcript)
}

/// Reads all of the input as a `.pos` file.
pub fn read_pos<R: Read>(lines: &mut Lines<R>) -> Result<Transcript> {
    const GAME: Game = Game::GOMOKU;
    let moves = usize::from(lines.peek(0)?.ok_or_else(|| cut_off(1, "it is empty"))?);
    lines.peek(moves + 1)?;
    let bytes = &lines.unread()[1..];
    if bytes.len() != moves {
        let cause = format!(
            "this is no whole .pos file of Yixin: its first byte calls for {}, and {} follow",
            count(moves, "move"),
            if bytes.len() > moves { "more" } else { "fewer" }
        );
        return Err(ReadError::new(1, cause).with_help("if it is text, give it another ending"));
    }
    let mut transcript = Transcript::sized(1, GAME.columns(), GAME.rows());
    for &byte in bytes {
        let cell = Cell::new(usize::from(byte) % GAME.rows(), usize::from(byte) / GAME.rows());
        let mv = if GAME.contains(cell) { cell.into() } else { Move::Pass };
        transcript.add_move(1, &GAME.coordinates(mv), Ok(mv));
    }
    Ok(transcript)
}

/// The numbers of a line that has just so many.
fn numbers<const N: usize>(line: Line) -> Option<[usize; N]> {
    let text = folded(line.written());
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}
