//! Positions given as the moves that lead to them: `h8i9h9`, or with gravity `4453`.

use std::ops::Range;

use super::ReadError;
use super::game::{any_game, choices};
use super::remedy::{Remedy, Setting};
use super::text::{Line, count};
use crate::{Cell, Game, MoveError, Position};

/// A position and the moves that led to it.
pub(super) struct Played {
    pub start: Position,
    pub moves: Vec<Cell>,
    pub position: Position,
}

impl Played {
    pub fn new(start: Position) -> Self {
        Self { position: start.clone(), start, moves: Vec::new() }
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.position = self.position.play(cell)?;
        self.moves.push(cell);
        Ok(())
    }

    /// The same game after `ply` moves. The error is for a game that starts on `line`.
    pub fn stop_at(self, ply: usize, line: usize) -> Result<Self, ReadError> {
        let length = self.moves.len();
        let moves = self.moves.get(..ply).ok_or_else(|| {
            let has = count(length, "move");
            ReadError::new(line, format!("there is no move {ply}: this game has {has}")).with_help(
                match length {
                    0 => Remedy::new(
                        "leave out %, which is for records and lists of moves",
                        [Setting::Ply(None)],
                    ),
                    _ => Remedy::new(
                        format!("pass % with a number from 0 to {length}"),
                        [Setting::Ply(None)],
                    ),
                },
            )
        })?;
        let mut played = Self::new(self.start);
        for &cell in moves {
            played.play(cell).expect("these moves have been played before");
        }
        Ok(played)
    }
}

/// A move as it is written: the column and the row count from 1 at the bottom left.
struct Named {
    column: usize,
    row: usize,
    span: Range<usize>,
}

impl Named {
    fn cell(&self, game: Game) -> Option<Cell> {
        let cell = Cell::new(game.rows().checked_sub(self.row)?, self.column - 1);
        game.contains(cell).then_some(cell)
    }
}

/// Plays moves such as `h8i9h9`.
pub(super) fn play_cells(line: Line, game: Option<Game>) -> Result<Played, ReadError> {
    let Some(game) = game else { return Err(ask_for_game(line)) };
    named_cells(line).try_fold(Played::new(Position::new(game)), |mut played, named| {
        let named = named?;
        let result = named.cell(game).ok_or(MoveError::OffBoard).and_then(|cell| played.play(cell));
        result.map_err(|error| match error {
            MoveError::GameOver => after_the_end(line, named.span, &played.position),
            MoveError::Occupied => line
                .reject(named.span, "is played twice")
                .with_help("each move goes on an empty cell"),
            MoveError::Floating => line
                .reject(named.span, "would float above an empty cell")
                .with_help("with gravity, give the columns by number, such as 4453"),
            MoveError::OffBoard => {
                let corner = game.cell_name(Cell::new(0, game.columns() - 1));
                line.reject(named.span, "is off the board")
                    .with_help(format!("the cells of {game} are a1 to {corner}"))
            }
        })?;
        Ok(played)
    })
}

fn named_cells(line: Line) -> impl Iterator<Item = Result<Named, ReadError>> {
    let mut rest = line.content();
    std::iter::from_fn(move || {
        let letter = line.marks(rest.clone()).next()?;
        let number = line.number_at(letter.span.end..rest.end);
        rest.start = number.map_or(letter.span.end, |(_, end)| end);
        let named = match (letter.char, number) {
            ('a'..='z', Some((row, end))) => {
                let column = letter.char as usize - 'a' as usize + 1;
                Ok(Named { column, row, span: letter.span.start..end })
            }
            ('a'..='z', None) => Err(line.reject(letter.span, "has no row number")),
            _ => Err(line.reject(letter.span, "is not a column letter")),
        };
        let help = "a move is a column letter and then a row number, such as h8";
        Some(named.map_err(|error| error.with_help(help)))
    })
}

/// Moves never tell the game: those that fit any named game fit both kinds of Gomoku.
fn ask_for_game(line: Line) -> ReadError {
    let (mut columns, mut rows) = (0, 0);
    for named in named_cells(line) {
        match named {
            Ok(named) => (columns, rows) = (columns.max(named.column), rows.max(named.row)),
            Err(error) => return error,
        }
    }
    match choices(|game| !game.has_gravity() && columns <= game.columns() && rows <= game.rows()) {
        Some(choices) => line
            .error(line.content(), "these moves fit several games")
            .with_help(choices.and(", or % for another", any_game())),
        None => line
            .error(line.content(), "these moves fit no named game")
            .with_help(Remedy::new("pass %, such as %", [any_game(), Setting::game("20,20,5")])),
    }
}

/// How a finished game has ended.
pub(super) fn ending(position: &Position) -> String {
    position.winner().map_or("the board is full".into(), |side| format!("{side} has won"))
}

fn after_the_end(line: Line, span: Range<usize>, position: &Position) -> ReadError {
    let ending = ending(position);
    line.reject(span, &format!("comes after the end of the game: {ending}"))
        .with_help(format!("stop after {}", count(position.stone_count(), "move")))
}

/// A number in a list of columns.
struct Number {
    value: usize,
    /// Where it is written, with its sign.
    span: Range<usize>,
    signed: bool,
    /// Whether nothing but blanks set it apart from the number before.
    after_blank: bool,
}

/// Plays columns such as `4453` or `4,11,5`. A score may follow them, and is ignored.
pub(super) fn play_columns(line: Line, game: Option<Game>) -> Result<Played, ReadError> {
    // It is the only named game with gravity.
    let game = game.unwrap_or(Game::CONNECT4);
    if !game.has_gravity() {
        let cause = format!("column numbers are moves only with gravity, and {game} has none");
        let help = Remedy::new(
            "name the cells, such as a1b2, or pass %",
            [Setting::game(game.with_gravity())],
        );
        return Err(line.error(line.content(), cause).with_help(help));
    }
    let mut numbers = numbers(line)?;
    drop_score(line, game, &mut numbers)?;
    let mut played = Played::new(Position::new(game));
    match &numbers[..] {
        [digits] if game.columns() <= 9 => {
            for digit in line.symbols(digits.span.clone()) {
                let column = digit.char.to_digit(10).unwrap_or(0) as usize;
                drop_stone(line, digit.span, &mut played, column)?;
            }
        }
        _ => {
            for number in numbers {
                let column = if number.signed { 0 } else { number.value };
                drop_stone(line, number.span, &mut played, column)?;
            }
        }
    }
    Ok(played)
}

fn numbers(line: Line) -> Result<Vec<Number>, ReadError> {
    let (mut rest, mut numbers) = (line.content(), Vec::new());
    // So many numbers already hold a move after the end, whatever follows them.
    while let Some(first) =
        line.marks(rest.clone()).next().filter(|_| numbers.len() < 2 * Game::MAX_CELLS)
    {
        let signed = matches!(first.char, '-' | '+');
        let digits = if signed { first.span.end } else { first.span.start };
        let Some((value, end)) = line.number_at(digits..rest.end) else {
            let error = line.reject(first.span, "is not a column");
            return Err(error.with_help("give each move as its column's number, such as 4453"));
        };
        let gap = rest.start..first.span.start;
        let after_blank = !gap.is_empty() && line.symbols(gap).all(|symbol| symbol.char == ' ');
        numbers.push(Number { value, span: first.span.start..end, signed, after_blank });
        rest.start = end;
    }
    Ok(numbers)
}

/// Removes the score from `32164625 11`: the number after the only blank between numbers.
fn drop_score(line: Line, game: Game, numbers: &mut Vec<Number>) -> Result<(), ReadError> {
    let Some((last, moves)) = numbers.split_last() else { return Ok(()) };
    if !last.after_blank || moves.iter().any(|number| number.after_blank) {
        return Ok(());
    }
    if last.value > game.area().div_ceil(2) {
        let help = "a number after a blank is the position's score; set moves apart with commas";
        return Err(line.reject(last.span.clone(), "is too large for a score").with_help(help));
    }
    numbers.pop();
    Ok(())
}

fn drop_stone(
    line: Line,
    span: Range<usize>,
    played: &mut Played,
    column: usize,
) -> Result<(), ReadError> {
    let game = played.position.game();
    if !(1..=game.columns()).contains(&column) {
        let commas = if game.columns() > 9 { ", with commas between them" } else { "" };
        let help = format!("the columns of {game} are 1 to {}{commas}", game.columns());
        return Err(line
            .reject(span, "is not a column of the board")
            .with_help(help)
            .with_help(Remedy::new("for another board, pass %", [Setting::Game(None)])));
    }
    if played.position.is_over() {
        return Err(after_the_end(line, span, &played.position));
    }
    let cell = played.position.move_in_column(column - 1).ok();
    cell.and_then(|cell| played.play(cell).ok()).ok_or_else(|| {
        let help = format!("a column of {game} holds {}", count(game.rows(), "stone"));
        line.error(span, format!("column {column} is full")).with_help(help)
    })
}
