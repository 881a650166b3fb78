//! A stream of positions in any notation.

use std::io::Read;

use super::board::{Draft, turn_help};
use super::form::{FORMS, Form};
use super::lines::Lines;
use super::text::{Line, count};
use super::{ReadError, moves};
use crate::{Game, Player, Position};

/// A position and where it was read.
///
/// ```
/// use forcewin::notation::Reader;
///
/// let entry = Reader::new("# a comment\n4453\n".as_bytes()).next().unwrap()?;
/// assert_eq!(entry.line, 2);
/// # Ok::<(), forcewin::notation::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The position.
    pub position: Position,
    /// The line on which it starts, from 1. In a judge file, that is the line of its `?`.
    pub line: usize,
}

/// Reads positions in any notation, and goes on after a bad one.
///
/// It buffers its input, holds one position at a time, and never waits for more input than that
/// position needs. Binary data and a failure to read end it, after one error.
///
/// ```
/// use forcewin::Game;
/// use forcewin::notation::Reader;
///
/// let text = "b2a1\nb2b2\nx../.o./...\n";
/// let results: Vec<_> = Reader::new(text.as_bytes()).game(Some(Game::TICTACTOE)).collect();
/// assert_eq!(results[0].as_ref().unwrap().position.to_string(), ".../.x./o..");
/// assert_eq!(results[1].as_ref().unwrap_err().to_string(), "`b2` is played twice");
/// assert!(results[2].is_ok());
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
    draft: Draft,
    game: Option<Game>,
    turn: Option<Player>,
    file: File,
    above: Above,
}

/// What the input has turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum File {
    Unread,
    Positions,
    Judge,
}

/// What lies directly above the next line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Above {
    /// A diagram, whose coordinates may follow.
    Diagram,
    /// Rows of a diagram that was refused for its height.
    Surplus,
    Other,
}

impl<R: Read> Reader<R> {
    /// A reader that tells the game and the side to move from each position.
    pub fn new(input: R) -> Self {
        let (lines, draft) = (Lines::new(input), Draft::default());
        Self { lines, draft, game: None, turn: None, file: File::Unread, above: Above::Other }
    }

    /// Sets the game. Without one, each position must fit exactly one named game.
    #[must_use]
    pub fn game(self, game: Option<Game>) -> Self {
        Self { game, ..self }
    }

    /// Sets the side to move, whatever the stone counts are. In a judge file it is always x.
    #[must_use]
    pub fn turn(self, turn: Option<Player>) -> Self {
        Self { turn, ..self }
    }

    fn read(&mut self) -> Result<Option<Entry>, ReadError> {
        let Some(form) = self.find_start()? else { return Ok(None) };
        let line = self.lines.line();
        let whole = |cause: &str| line.error(line.content(), cause);
        let (number, file) = (line.number, self.file);
        if file == File::Unread {
            self.file = File::Positions;
        }
        let position = match form {
            Form::Dollar if file != File::Positions => {
                self.lines.close();
                return Ok(None);
            }
            Form::Question => self.read_judged(),
            Form::Board => self.read_board(),
            Form::Row => self.read_diagram(),
            _ if self.is_heading(form) => self.read_headed(form),
            Form::Empty => match self.game {
                Some(game) => self.with_turn(Position::new(game)),
                None => Err(whole("an empty board fits several games")
                    .with_help("pass --game with a name or COLUMNS,ROWS,K, such as --game 4,4,4")),
            },
            Form::Moves => self.with_turn(moves::play_cells(line, self.game)?),
            Form::Columns | Form::Numbers(_) => {
                self.with_turn(moves::play_columns(line, self.game)?)
            }
            Form::Record => {
                let error = whole("this is a game record, and .psq and .sgf records are not read");
                self.lines.close();
                Err(error.with_help("give the moves instead, such as h8i9h9"))
            }
            _ => Err(line.reject(line.content(), "is not a position").with_help(FORMS)),
        };
        Ok(Some(Entry { position: position?, line: number }))
    }

    /// Moves to the first line of the next position, past what is left of the last one.
    fn find_start(&mut self) -> Result<Option<Form>, ReadError> {
        while self.lines.advance()? {
            let form = Form::of(self.lines.line());
            match (std::mem::replace(&mut self.above, Above::Other), form) {
                (Above::Surplus, Form::Row | Form::Comment) => self.above = Above::Surplus,
                (Above::Diagram | Above::Surplus, _) if self.is_footer(form) => {}
                (Above::Diagram, Form::Columns) => {
                    return check_not_footer(self.lines.line(), &self.draft).map(|()| Some(form));
                }
                (_, Form::Blank | Form::Comment) => {}
                _ => return Ok(Some(form)),
            }
        }
        Ok(None)
    }

    fn is_footer(&self, form: Form) -> bool {
        matches!(form, Form::Letters(_))
            || form.coordinates().is_some_and(|n| Some(n) == self.draft.width())
    }

    /// Numbers are moves, unless they count off the columns of the board.
    fn is_heading(&self, form: Form) -> bool {
        match (form, self.game) {
            (Form::Letters(_), _) => true,
            (Form::Numbers(width), Some(game)) => width > 1 && width == game.columns(),
            (Form::Numbers(width), None) => width == Game::CONNECT4.columns(),
            _ => false,
        }
    }

    /// Reads the board after a `?`.
    fn read_judged(&mut self) -> Result<Position, ReadError> {
        self.file = File::Judge;
        let number = self.lines.line().number;
        match self.lines.next_form(|form| form.is_void() || form.coordinates().is_some())? {
            Some(Form::Board) => return self.read_board(),
            Some(form) if form.may_be_row() => return self.read_diagram(),
            Some(_) => self.lines.hold(),
            None => {}
        }
        Err(no_board(number))
    }

    /// Reads the diagram below a line of coordinates.
    fn read_headed(&mut self, heading: Form) -> Result<Position, ReadError> {
        let line = self.lines.line();
        let help = match heading {
            Form::Numbers(_) => "to play these columns, write them without blanks",
            _ => FORMS,
        };
        let alone = line.error(line.content(), "these coordinates have no board").with_help(help);
        match self.lines.next_form(|form| form == Form::Comment)? {
            Some(Form::Row) => return self.read_diagram(),
            Some(_) => self.lines.hold(),
            None => {}
        }
        Err(alone)
    }

    fn read_board(&mut self) -> Result<Position, ReadError> {
        self.draft.start(self.game);
        self.draft.push_board(self.lines.line())?;
        self.draft.position(self.turn_of_boards())
    }

    /// Reads to the end of the diagram even if a row is bad, so that it costs only one error.
    fn read_diagram(&mut self) -> Result<Position, ReadError> {
        self.draft.start(self.game);
        self.above = Above::Diagram;
        let mut result = Ok(());
        for height in 1.. {
            result = result.and_then(|()| self.draft.push_row(self.lines.line()));
            if height > Game::MAX_SIDE {
                self.above = Above::Surplus;
                break;
            }
            if self.game.is_some_and(|game| height == game.rows()) || !self.next_row()? {
                break;
            }
        }
        result.and_then(|()| self.draft.position(self.turn_of_boards()))
    }

    /// Moves to the diagram's next row, if it has one.
    fn next_row(&mut self) -> Result<bool, ReadError> {
        // As for `judge`, the rows of a judge file may have blank lines between them.
        let spaced = self.file == File::Judge && self.game.is_some();
        let form = self.lines.next_form(if spaced {
            Form::is_void
        } else {
            |form| form == Form::Comment
        })?;
        if form.is_some_and(|form| !form.may_be_row()) {
            self.lines.hold();
        }
        Ok(form.is_some_and(Form::may_be_row))
    }

    fn turn_of_boards(&self) -> Option<Player> {
        if self.file == File::Judge { Some(Player::X) } else { self.turn }
    }

    /// Hands the move to the side that was asked for.
    fn with_turn(&self, position: Position) -> Result<Position, ReadError> {
        if self.turn.is_none_or(|turn| turn == position.turn()) {
            return Ok(position);
        }
        let stones = [Player::X, Player::O].map(|side| *position.stones_of(side));
        Position::from_sets(position.game(), stones, self.turn).map_err(|error| {
            let line = self.lines.line();
            line.error(line.content(), error.to_string()).with_help(turn_help(&error))
        })
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// `1234567` directly below a diagram of seven columns reads as well as coordinates as it does as
/// moves.
fn check_not_footer(line: Line, diagram: &Draft) -> Result<(), ReadError> {
    let Some(width) = diagram.width() else { return Ok(()) };
    let coordinates: String = (1..=width).map(|column| column.to_string()).collect();
    if line.marks(line.content()).map(|symbol| symbol.char).eq(coordinates.chars()) {
        let predicate = format!("might be the diagram's coordinates or {}", count(width, "move"));
        return Err(line
            .reject(line.content(), &predicate)
            .with_help("put blanks between coordinates, or a blank line before moves"));
    }
    Ok(())
}

/// The error for a `?` on this line that no board follows.
pub(super) fn no_board(line: usize) -> ReadError {
    ReadError::new(line, "no board follows this `?`")
        .with_help("each `?` has the rows of a board below it, one row a line")
}
