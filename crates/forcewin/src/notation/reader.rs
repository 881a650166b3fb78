//! A stream of positions in any notation.

use std::io::Read;

use super::board::{Draft, with_turn_help};
use super::form::{FORMS, Form};
use super::lines::Lines;
use super::moves::{self, Played};
use super::remedy::{Remedy, Setting};
use super::text::{Line, count};
use super::{ReadError, record};
use crate::{Cell, Game, Player, Position};

/// A position, where it was read, and the moves that led to it.
///
/// ```
/// use forcewin::notation::Reader;
///
/// let entry = Reader::new("# a comment\n4453\n".as_bytes()).next().unwrap()?;
/// assert_eq!((entry.line, entry.moves.len()), (2, 4));
/// # Ok::<(), forcewin::notation::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The position.
    pub position: Position,
    /// The line on which it starts, from 1. In a judge file, that is the line of its `?`.
    pub line: usize,
    /// The position before [`moves`](Self::moves): the empty board, or a record's set-up.
    pub start: Position,
    /// The moves that lead from [`start`](Self::start) to [`position`](Self::position). A board
    /// has none, and nor has a game whose side to move was changed by [`Reader::turn`].
    pub moves: Vec<Cell>,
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
    ply: Option<usize>,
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
    /// An SGF game, which may end within a line.
    Sgf,
    Other,
}

impl<R: Read> Reader<R> {
    /// A reader that tells the game and the side to move from each position.
    pub fn new(input: R) -> Self {
        let (lines, draft) = (Lines::new(input), Draft::default());
        Self {
            lines,
            draft,
            game: None,
            turn: None,
            ply: None,
            file: File::Unread,
            above: Above::Other,
        }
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

    /// Stops each game after this many moves. A position with fewer is an error.
    #[must_use]
    pub fn ply(self, ply: Option<usize>) -> Self {
        Self { ply, ..self }
    }

    fn read(&mut self) -> Result<Option<Entry>, ReadError> {
        let Some(form) = self.find_start()? else { return Ok(None) };
        if form == Form::Dollar && self.file != File::Positions {
            self.lines.close();
            return Ok(None);
        }
        if self.file == File::Unread {
            self.file = File::Positions;
        }
        let line = match form {
            Form::Sgf => self.lines.line_of_next_byte(),
            _ => self.lines.line().number,
        };
        let mut played = self.read_game(form)?;
        if let Some(ply) = self.ply {
            played = played.stop_at(ply, line)?;
        }
        // Boards have been given their turn already.
        if matches!(form, Form::Empty | Form::Moves | Form::Psq | Form::Sgf)
            || (matches!(form, Form::Columns | Form::Numbers(_)) && !self.is_heading(form))
        {
            played = self.with_turn(played, line)?;
        }
        let Played { position, start, moves } = played;
        Ok(Some(Entry { position, line, start, moves }))
    }

    fn read_game(&mut self, form: Form) -> Result<Played, ReadError> {
        let line = self.lines.line();
        match form {
            Form::Question => self.read_judged().map(Played::new),
            Form::Board => self.read_board().map(Played::new),
            Form::Row => self.read_diagram().map(Played::new),
            _ if self.is_heading(form) => self.read_headed(form).map(Played::new),
            Form::Empty => self.game.map(Position::new).map(Played::new).ok_or_else(|| {
                line.error(line.content(), "an empty board fits several games").with_help(
                    Remedy::new(
                        "pass % with a name or COLUMNS,ROWS,K, such as %",
                        [Setting::Game(None), Setting::game(Game::POJ1568)],
                    ),
                )
            }),
            Form::Moves => moves::play_cells(line, self.game),
            Form::Columns | Form::Numbers(_) => moves::play_columns(line, self.game),
            Form::Psq => record::read_psq(&mut self.lines)?.replay(self.game, self.turn, self.ply),
            Form::Sgf => {
                self.above = Above::Sgf;
                record::read_sgf(&mut self.lines)?.replay(self.game, self.turn, self.ply)
            }
            _ => Err(line.reject(line.content(), "is not a position").with_help(FORMS)),
        }
    }

    /// Moves to the next line, or to just before it if it opens an SGF game, whose lines may have
    /// any length.
    fn next_start(&mut self) -> Result<Option<Form>, ReadError> {
        if self.above == Above::Sgf {
            self.above = Above::Other;
            while self.lines.peek(0)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
                self.lines.next_byte()?;
            }
            if self.lines.peek(0)? == Some(b'(') {
                return Ok(Some(Form::Sgf));
            }
        }
        let form = match self.lines.advance() {
            Ok(false) => return Ok(None),
            Ok(true) => Form::of(self.lines.line()),
            Err(_) if self.lines.overlong().is_some_and(record::opens_sgf) => Form::Sgf,
            Err(error) => return Err(error),
        };
        if form == Form::Sgf {
            self.lines.rewind();
        }
        Ok(Some(form))
    }

    /// Moves to the first line of the next position, past what is left of the last one.
    fn find_start(&mut self) -> Result<Option<Form>, ReadError> {
        while let Some(form) = self.next_start()? {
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
    fn with_turn(&self, played: Played, line: usize) -> Result<Played, ReadError> {
        let Some(turn) = self.turn.filter(|&turn| turn != played.position.turn()) else {
            return Ok(played);
        };
        played
            .position
            .with_turn(turn)
            .map(Played::new)
            .map_err(|error| with_turn_help(ReadError::new(line, error.to_string()), &error))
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
