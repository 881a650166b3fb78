//! Collecting rows into a position.

use std::ops::Range;

use forcewin_solver::internal::{BitSet, CellSet, position_of};
use forcewin_solver::{Cell, Game, Position, SetupError};

use crate::alphabet::{Alphabet, CELLS, Mark, Token};
use crate::game::{any_game, choices, resized, size_help};
use crate::given::{Given, Stated};
use crate::text::{Line, count, fold};
use crate::{ReadError, Remedy, Result, Setting};

pub const LAST_MOVES: &str =
    "only Renju has them: one pass, two passes, or the cell of a foul by x, who stays to move";

const EVEN_ROWS: &str = "give every row the same number of cells, with `.` for an empty one";

/// The rows read so far, with their text, so that a later error can point at any cell.
/// One draft serves a whole stream, which saves allocating for each board.
#[derive(Default)]
pub struct Draft {
    given: Given,
    is_array: bool,
    /// The height that the board seems to have, for advice.
    apparent_height: usize,
    text: String,
    rows: Vec<Row>,
    /// The cells of all rows, which are equally wide.
    cells: Vec<Token>,
}

struct Row {
    number: usize,
    /// Where the row's line is in the draft's text.
    line: Range<usize>,
    /// The part of that line that is being read.
    content: Range<usize>,
}

impl Draft {
    pub fn start(&mut self, given: Given, apparent_height: usize) {
        (self.given, self.is_array, self.apparent_height) = (given, false, apparent_height);
        self.text.clear();
        self.rows.clear();
        self.cells.clear();
    }

    /// Reads an array's rows, each with the place where its text ends.
    pub(crate) fn read_array<'a>(
        &mut self,
        line: Line,
        given: Given,
        mut rows: impl ExactSizeIterator<Item = (&'a [Token], usize)>,
    ) -> Result<Position> {
        self.start(given, rows.len());
        self.is_array = true;
        rows.try_for_each(|(cells, end)| self.push_row(line, cells.iter().cloned(), end))?;
        self.position()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The board's width, if the game or a row has told it.
    pub fn width(&self) -> Option<usize> {
        self.given.game().map(Game::columns).or(self.cells.len().checked_div(self.height()))
    }

    /// Adds a row, whose text ends at `end`. A bad one leaves the draft as it was.
    pub fn push_row(
        &mut self,
        line: Line,
        cells: impl Iterator<Item = Token>,
        end: usize,
    ) -> Result<()> {
        let (before, width) = (self.cells.len(), self.width());
        self.cells.extend(cells);
        let row = &self.cells[before..];
        let result = match row.iter().find(|cell| cell.mark == Mark::Unknown) {
            Some(cell) => Err(line.reject(cell.span.clone(), "is not a cell", CELLS)),
            None => self.check_fit(line, row, end, width),
        };
        result.inspect_err(|_| self.cells.truncate(before))?;
        let kept = match self.rows.last() {
            Some(last) if last.number == line.number => last.line.clone(),
            _ => {
                self.text.push_str(line.text);
                self.text.len() - line.text.len()..self.text.len()
            }
        };
        self.rows.push(Row { number: line.number, line: kept, content: line.content() });
        Ok(())
    }

    /// Reads a board that is written on one line, with `/` between its rows.
    pub fn read_board(&mut self, line: Line, given: Given) -> Result<()> {
        let content = line.content();
        // A slash may close the last row too.
        let rows = line.split(content.clone(), |c| fold(c) == '/');
        let mut rows = rows.filter(|row| row.start < content.end);
        self.start(given, rows.clone().count());
        rows.try_for_each(|row| self.push_row(line, line.cells(row.clone()), row.end))
    }

    /// The position, once at least one row has been added.
    pub fn position(&self) -> Result<Position> {
        let game = self.game()?;
        let Stated { turn, after, .. } = self.given.stated;
        let position =
            position_of(game, self.stones(game)?, turn).map_err(|error| self.explain(&error))?;
        if after[0].is_none() || !game.is_renju() {
            return Ok(position);
        }
        position.closed_by(&Vec::from_iter(after.into_iter().flatten())).ok_or_else(|| {
            let cause = "the last moves that are given cannot have led to this board";
            ReadError::new(self.place(0).0.number, cause).with_help(LAST_MOVES)
        })
    }

    /// The columns and rows so far.
    pub fn size(&self) -> (usize, usize) {
        (self.width().unwrap_or(0), self.height())
    }

    /// The stones of x and of o, once at least one row has been added.
    pub fn stones(&self, game: Game) -> Result<[CellSet; 2]> {
        self.check_height(game)?;
        let alphabet = self.alphabet()?;
        let mut stones = [CellSet::EMPTY; 2];
        for (row, cells) in self.cells.chunks(game.columns()).enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                if let Some(side) = alphabet.stone(cell.mark) {
                    stones[side as usize].insert(game.index(Cell::new(row, column)));
                }
            }
        }
        Ok(stones)
    }

    pub fn alphabet(&self) -> Result<Alphabet> {
        Alphabet::of(&self.cells, self.is_array, |index, predicate, help| {
            let (line, span) = self.place(index);
            line.reject(span, predicate, help)
        })
    }

    /// Gives an error about the stones its place.
    pub fn explain(&self, error: &SetupError) -> ReadError {
        match *error {
            SetupError::Floating(cell) => {
                let (line, span) = self.place(cell.row * self.size().0 + cell.column);
                let help = "with gravity, stones lie at the bottom, and the top row comes first";
                line.error(span, "this stone floats above an empty cell").with_help(help)
            }
            _ => with_turn_help(self.error_in_row(0, error.to_string()), error),
        }
    }

    fn line(&self, row: usize) -> Line<'_> {
        let Row { number, line, content } = &self.rows[row];
        Line::whole(*number, &self.text[line.clone()]).within(content.clone())
    }

    /// Where the cell with this index in reading order is written.
    fn place(&self, index: usize) -> (Line<'_>, Range<usize>) {
        (self.line(index / self.size().0), self.cells[index].span.clone())
    }

    /// Underlines the row's line, which may hold the whole board.
    fn error_in_row(&self, row: usize, cause: String) -> ReadError {
        let line = self.line(row);
        line.error(line.content(), cause)
    }

    /// Whether the board, which is `width` wide if that is known, has a place for `row`.
    fn check_fit(&self, line: Line, row: &[Token], end: usize, width: Option<usize>) -> Result<()> {
        let from =
            |column: usize| row.get(column).map_or(end, |cell| cell.span.start.min(end))..end;
        let misfit = |width: usize, but: String| {
            line.error(from(width), format!("this row has {}, {but}", count(row.len(), "cell")))
        };
        let height = self.apparent_height;
        match (self.given.game(), width) {
            (Some(game), _) if row.len() != game.columns() => {
                let error =
                    misfit(game.columns(), format!("but the board is {} wide", game.columns()));
                // Another game is no help to rows that differ from each other.
                Err(match self.height() {
                    0 => error.with_help(size_help(game, row.len(), height)),
                    _ => error.with_help(EVEN_ROWS),
                })
            }
            (Some(game), _) if self.height() == game.rows() => {
                let cause =
                    format!("this board has {height} rows, but the game has {}", game.rows());
                Err(line.error(from(0), cause).with_help(size_help(game, row.len(), height)))
            }
            (None, Some(width)) if row.len() != width => {
                Err(misfit(width, format!("but the first has {width}")).with_help(EVEN_ROWS))
            }
            (None, None) if !(1..=Game::MAX_SIDE).contains(&row.len()) => {
                let error =
                    misfit(Game::MAX_SIDE, format!("but a board is 1 to {} wide", Game::MAX_SIDE));
                Err(error.with_help("set the rows apart with `/` or line breaks"))
            }
            (None, _) if self.height() == Game::MAX_SIDE => {
                let cause = format!("this board has more than {} rows", Game::MAX_SIDE);
                let help = "set boards apart with blank lines, or pass %";
                Err(line.error(from(0), cause).with_remedy(help, [Setting::Game(None)]))
            }
            _ => Ok(()),
        }
    }

    pub fn check_height(&self, game: Game) -> Result<()> {
        if self.height() == game.rows() {
            return Ok(());
        }
        let cause = format!("this board ends after {} of its {} rows", self.height(), game.rows());
        let help = size_help(game, game.columns(), self.height());
        Err(self.error_in_row(self.height() - 1, cause).with_help(help.after("add the rest, or ")))
    }

    /// The game, which the size tells if nothing else does.
    pub fn game(&self) -> Result<Game> {
        let (columns, rows) = self.size();
        let fits = |game: Game| (game.columns(), game.rows()) == (columns, rows);
        if let Some(game) = self.given.game_or_only(fits) {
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
}

/// Adds the help for stones that do not go with the side to move.
pub fn with_turn_help(error: ReadError, cause: &SetupError) -> ReadError {
    let SetupError::AlreadyWon(winner) = cause else {
        let help = Remedy::new("to set up any position, pass % or %", Setting::EITHER_TURN);
        return error.with_help("x moves first").with_help(help);
    };
    let rule =
        format!("a game ends with the winning stone, so only {} can be to move", winner.opponent());
    error.with_help(rule).with_remedy("check the stones and %", [Setting::Turn(None)])
}
