//! Setting up stones by clicking. Until the user is done, the board need not be a legal position.

use forcewin::Game;
use forcewin::internal::Facts;
use serde::Deserialize;

use super::refusal::{Refusal, from_json, parse};
use crate::json::to_line;

const EMPTY: char = '.';
const MARKS: [char; 3] = ['x', 'o', EMPTY];

/// A click on a cell. The `brush` is what it puts there: `x`, `o` or `.` to erase.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Click {
    game: String,
    board: String,
    row: usize,
    column: usize,
    brush: char,
}

/// The board after the click.
pub fn edit(click: &[u8]) -> Result<String, Refusal> {
    let Click { game, board, row, column, brush } = from_json(click, "click")?;
    let game = parse::<Game>(&game)?;
    let mut board = rows(&board, game)
        .ok_or_else(|| Refusal::bad_input(format!("this is no board of {game}")))?;
    if row >= game.rows() || column >= game.columns() {
        return Err(Refusal::bad_input(format!("the board has no row {row}, column {column}")));
    }
    if !MARKS.contains(&brush) {
        return Err(Refusal::bad_input("only `x`, `o` or `.` can be placed"));
    }

    let mut stack: Vec<char> = board.iter().map(|cells| cells[column]).collect();
    if Facts::of(game).stones_fall {
        paint_stack(&mut stack, row, brush);
    } else {
        paint(&mut stack[row], brush);
    }
    for (cells, mark) in board.iter_mut().zip(stack) {
        cells[column] = mark;
    }
    Ok(to_line(&Vec::from_iter(board.iter().map(String::from_iter)).join("/")))
}

fn rows(board: &str, game: Game) -> Option<Vec<Vec<char>>> {
    let rows: Vec<Vec<char>> = board.split('/').map(|row| row.chars().collect()).collect();
    let fits =
        |row: &Vec<char>| row.len() == game.columns() && row.iter().all(|c| MARKS.contains(c));
    (rows.len() == game.rows() && rows.iter().all(fits)).then_some(rows)
}

/// A second click takes a stone away.
fn paint(mark: &mut char, brush: char) {
    *mark = if *mark == brush { EMPTY } else { brush };
}

/// Paints in a column, given from the top, whose stones then fall. Erasing above them takes the top one.
fn paint_stack(stack: &mut [char], row: usize, brush: char) {
    let row = match brush {
        EMPTY => (row..stack.len()).find(|&below| stack[below] != EMPTY).unwrap_or(row),
        _ => row,
    };
    paint(&mut stack[row], brush);
    stack.sort_by_key(|&mark| mark != EMPTY);
}
