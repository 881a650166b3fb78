//! Collecting rows into a position.

use std::ops::Range;

use super::ReadError;
use super::game::{any_game, choices, named, resized, size_help};
use super::remedy::{Remedy, Setting};
use super::row::{Mark, Row};
use super::text::{Line, count};
use crate::bits::BitSet;
use crate::rules::CellSet;
use crate::{Cell, Game, Player, Position, SetupError};

/// The rows read so far, with their text, so that a later error can point at any cell.
/// One draft serves a whole stream, which saves allocating for each board.
#[derive(Default)]
pub(super) struct Draft {
    game: Option<Game>,
    text: String,
    rows: Vec<Written>,
}

struct Written {
    row: Row,
    number: usize,
    /// Where the row's line is in the draft's text.
    line: Range<usize>,
}

impl Draft {
    pub fn start(&mut self, game: Option<Game>) {
        self.game = game;
        self.text.clear();
        self.rows.clear();
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The board's width, if the game or a row has told it.
    pub fn width(&self) -> Option<usize> {
        self.game.map(Game::columns).or(self.rows.first().map(|first| first.row.width))
    }

    /// Adds a line of a diagram.
    pub fn push_row(&mut self, line: Line) -> Result<(), ReadError> {
        let row = Row::of_diagram(line)?;
        self.check_fit(line, &row, self.game.map_or(0, Game::rows))?;
        let kept = self.keep(line);
        self.rows.push(Written { row, number: line.number, line: kept });
        Ok(())
    }

    /// Adds every row of a board that is written on one line.
    pub fn push_board(&mut self, line: Line) -> Result<(), ReadError> {
        let (content, kept) = (line.content(), self.keep(line));
        let slashes = line.symbols(content.clone()).filter(|symbol| symbol.char == '/');
        let mut start = content.start;
        let parts =
            slashes.map(|slash| slash.span).chain(std::iter::once(content.end..content.end));
        let parts = parts.map(move |gap| std::mem::replace(&mut start, gap.end)..gap.start);
        // A slash may close the last row too.
        let parts = parts.filter(|part| part.start < content.end);
        let height = parts.clone().count();
        for part in parts {
            let row = Row::new(line, part)?;
            self.check_fit(line, &row, height)?;
            self.rows.push(Written { row, number: line.number, line: kept.clone() });
        }
        Ok(())
    }

    /// The position, once at least one row has been added.
    pub fn position(&self, turn: Option<Player>) -> Result<Position, ReadError> {
        let game = self.game.map_or_else(|| self.infer_game(), Ok)?;
        Position::from_sets(game, self.stones(game)?, turn).map_err(|error| self.explain(&error))
    }

    /// The stones of x and of o, once at least one row has been added.
    pub fn stones(&self, game: Game) -> Result<[CellSet; 2], ReadError> {
        if self.height() < game.rows() {
            return Err(self.cut_off(game));
        }
        self.check_labels()?;
        self.check_zeros()?;
        let mut stones = [CellSet::EMPTY; 2];
        for (index, Written { row, .. }) in self.rows.iter().enumerate() {
            let sides = [row.columns(Mark::X), row.columns(Mark::O) | row.columns(Mark::Zero)];
            for (set, mut columns) in stones.iter_mut().zip(sides) {
                while columns != 0 {
                    set.insert(game.index(Cell::new(index, columns.trailing_zeros() as usize)));
                    columns &= columns - 1;
                }
            }
        }
        Ok(stones)
    }

    /// Gives an error about the stones its place.
    pub fn explain(&self, error: &SetupError) -> ReadError {
        match *error {
            SetupError::Floating(cell) => self
                .error_at(cell, "this stone floats above an empty cell")
                .with_help("with gravity, stones lie at the bottom, and the top row comes first"),
            _ => with_turn_help(self.error_in_row(0, error.to_string()), error),
        }
    }

    fn keep(&mut self, line: Line) -> Range<usize> {
        self.text.push_str(line.text);
        self.text.len() - line.text.len()..self.text.len()
    }

    fn line(&self, written: &Written) -> Line<'_> {
        Line { number: written.number, text: &self.text[written.line.clone()] }
    }

    fn error_at(&self, cell: Cell, cause: &str) -> ReadError {
        let written = &self.rows[cell.row];
        let line = self.line(written);
        line.error(written.row.span(line, cell.column), cause)
    }

    /// Underlines the row's line, which may hold the whole board.
    fn error_in_row(&self, row: usize, cause: String) -> ReadError {
        let line = self.line(&self.rows[row]);
        line.error(line.content(), cause)
    }

    /// Whether the board has a place for `row`. `height` is the height that the board seems to have.
    fn check_fit(&self, line: Line, row: &Row, height: usize) -> Result<(), ReadError> {
        let misfit = |width: usize, but: String| {
            let start = row.span(line, width).start;
            line.error(
                start..row.cells.end,
                format!("this row has {}, {but}", count(row.width, "cell")),
            )
        };
        let surplus = |cause: String| line.error(row.cells.clone(), cause);
        match (self.game, self.rows.first()) {
            (Some(game), _) if row.width != game.columns() => {
                let error =
                    misfit(game.columns(), format!("but the board is {} wide", game.columns()));
                Err(error.with_help(size_help(game, row.width, height)))
            }
            (Some(game), _) if self.height() == game.rows() => {
                let cause =
                    format!("this board has {height} rows, but the game has {}", game.rows());
                Err(surplus(cause).with_help(size_help(game, row.width, height)))
            }
            (None, Some(first)) if row.width != first.row.width => {
                let error =
                    misfit(first.row.width, format!("but the first has {}", first.row.width));
                Err(error.with_help(
                    "give every row the same number of cells, with `.` for an empty one",
                ))
            }
            (None, None) if !(1..=Game::MAX_SIDE).contains(&row.width) => {
                let error =
                    misfit(Game::MAX_SIDE, format!("but a board is 1 to {} wide", Game::MAX_SIDE));
                Err(error.with_help("set the rows apart with `/` or line breaks"))
            }
            (None, _) if self.height() == Game::MAX_SIDE => {
                let error = surplus(format!("this board has more than {} rows", Game::MAX_SIDE));
                Err(error.with_help(Remedy::new(
                    "set boards apart with blank lines, or pass %",
                    [Setting::Game(None)],
                )))
            }
            _ => Ok(()),
        }
    }

    fn cut_off(&self, game: Game) -> ReadError {
        let cause = format!("this board ends after {} of its {} rows", self.height(), game.rows());
        let help = size_help(game, game.columns(), self.height());
        self.error_in_row(self.height() - 1, cause).with_help(help.after("add the rest, or "))
    }

    fn infer_game(&self) -> Result<Game, ReadError> {
        let (columns, rows) = (self.rows[0].row.width, self.height());
        let fits = |game: Game| (game.columns(), game.rows()) == (columns, rows);
        let mut games = named(fits);
        if let (Some((_, game)), None) = (games.next(), games.next()) {
            return Ok(game);
        }
        let size = format!("a board of {} and {}", count(columns, "column"), count(rows, "row"));
        let (cause, help) = match (choices(fits), resized(Game::POJ1568, columns, rows)) {
            (Some(choices), _) => (format!("{size} fits several games"), choices),
            (None, Ok(example)) => (
                format!("{size} fits no named game"),
                Remedy::new("pass %, such as %", [any_game(), Setting::game(example)]),
            ),
            (None, Err(limit)) => (format!("{size} is too large"), limit.to_string().into()),
        };
        Err(self.error_in_row(0, cause).with_help(help))
    }

    /// Rows that are numbered otherwise may be upside down, and would give moves other names.
    fn check_labels(&self) -> Result<(), ReadError> {
        for (written, expected) in self.rows.iter().zip((1..=self.height()).rev()) {
            if let Some((number, span)) = &written.row.label
                && *number != expected
            {
                let error = self
                    .line(written)
                    .reject(span.clone(), &format!("stands before row {expected}"));
                return Err(error.with_help("number the rows from 1 at the bottom, or not at all"));
            }
        }
        Ok(())
    }

    /// `0` is o only where it can be nothing else: beside x and empty cells, and without any o.
    fn check_zeros(&self) -> Result<(), ReadError> {
        let first = |mark| {
            let mut rows = self.rows.iter().map(|written| written.row.columns(mark)).enumerate();
            let (row, columns) = rows.find(|&(_, columns)| columns != 0)?;
            Some(Cell::new(row, columns.trailing_zeros() as usize))
        };
        let Some(zero) = first(Mark::Zero) else { return Ok(()) };
        match [Mark::X, Mark::Empty, Mark::O].map(first) {
            [Some(_), Some(_), None] => Ok(()),
            _ => Err(self
                .error_at(zero, "`0` might be an o or an empty cell in this board")
                .with_help("write the letter `o` for a stone and `.` for an empty cell")),
        }
    }
}

/// Adds the help for stones that do not go with the side to move.
pub(super) fn with_turn_help(error: ReadError, cause: &SetupError) -> ReadError {
    let (rule, remedy) = match cause {
        SetupError::AlreadyWon(winner) => (
            format!(
                "a game ends with the winning stone, so only {} can be to move",
                winner.opponent()
            ),
            Remedy::new("check the stones and %", [Setting::Turn(None)]),
        ),
        _ => (
            "x moves first".into(),
            Remedy::new(
                "to set up any position, pass % or %",
                [Player::X, Player::O].map(|side| Setting::Turn(Some(side))),
            ),
        ),
    };
    error.with_help(rule).with_help(remedy)
}
