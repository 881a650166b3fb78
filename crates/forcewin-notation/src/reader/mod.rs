//! A stream of positions in any notation.

mod whole;

use std::io::Read;
use std::mem::take;
use std::path::Path;
use std::vec;

use forcewin_solver::{Game, Move, Outcome, Player, Position, WinRule};

use crate::board::Draft;
use crate::diagram::{Drawing, Manner};
use crate::form::{FORMS, Form, coordinates};
use crate::format::{self, Format};
use crate::given::Given;
use crate::lines::Lines;
use crate::moves::{self, Played};
use crate::opening::{Above, Context};
use crate::record::{LONGEST_RECORD, playok, psq, sgf, yixin};
use crate::text::Line;
use crate::{Naming, ReadError, Remedy, Result, Setting, array, games, inline, report, table};

pub use whole::Kind;

const BOARD_OR_COLUMNS: &str = "pass % for the board, or % for the columns";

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
    /// The line on which it starts, from 1. In a judge file, that is the line of its `?`, and in a
    /// RenLib library the number of the line of moves.
    pub line: usize,
    /// The position before [`moves`](Self::moves): the empty board, or a record's set-up.
    pub start: Position,
    /// The moves that lead from [`start`](Self::start) to [`position`](Self::position). A board
    /// has none, and nor has a game whose side to move was changed by [`Reader::turn`].
    pub moves: Vec<Move>,
    /// What was passed over to read it, each with its place and a way to be sure.
    pub warnings: Vec<ReadError>,
    /// How its diagram names the cells, if that is not forcewin's way.
    pub naming: Option<Naming>,
    /// How the game ended for x, where SGF, PlayOK's text or the federation's database says so.
    pub result: Option<Outcome>,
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
#[must_use]
pub struct Reader<R> {
    lines: Lines<R>,
    context: Context,
    drawing: Drawing,
    draft: Draft,
    given: Given,
    ply: Option<usize>,
    leaf: Option<usize>,
    /// The ending of the file's name.
    ending: String,
    /// What the input has turned out to be.
    format: Option<Format>,
    /// The items of a list of positions that are still to come, each with the number of its line.
    items: vec::IntoIter<(usize, String)>,
    is_judge_file: bool,
    /// Whether a warning has said that only the first column is read.
    has_told_of_columns: bool,
    /// The bytes that an SGF game may have.
    longest_sgf: usize,
    /// Whether the database has turned out to be cut off or damaged.
    is_damaged: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that tells the game and the side to move from each position.
    pub fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            context: Context::default(),
            drawing: Drawing::default(),
            draft: Draft::default(),
            given: Given::default(),
            ply: None,
            leaf: None,
            ending: String::new(),
            format: None,
            items: Default::default(),
            is_judge_file: false,
            has_told_of_columns: false,
            longest_sgf: LONGEST_RECORD,
            is_damaged: false,
        }
    }

    /// Sets the game. Without one, each position must state its own or fit exactly one named game.
    pub fn game(mut self, game: Option<Game>) -> Self {
        self.given.stated.game = game;
        self
    }

    /// Sets the game of the positions that do not state their own.
    pub fn likely(mut self, game: Option<Game>) -> Self {
        self.given.likely = game;
        self
    }

    /// Gives the name of the file that is read. Yixin's `.pos` is known by that alone.
    pub fn file_name(self, name: impl AsRef<Path>) -> Self {
        Self { ending: format::ending(name.as_ref()), ..self }
    }

    /// Sets the rule, on whatever board a position has. A record that names none needs this or a game.
    pub fn rule(mut self, rule: Option<WinRule>) -> Self {
        self.given.rule = rule;
        self
    }

    /// Sets the side to move, whatever the stone counts are. In a judge file it is always x.
    pub fn turn(mut self, turn: Option<Player>) -> Self {
        self.given.stated.turn = turn;
        self
    }

    /// Stops each game after this many moves. A position with fewer is an error.
    pub fn ply(self, ply: Option<usize>) -> Self {
        Self { ply, ..self }
    }

    /// Takes only this line of a RenLib library, counted from 1. Any other input is then an error.
    pub fn leaf(self, leaf: Option<usize>) -> Self {
        Self { leaf, ..self }
    }

    /// Reads an input that holds exactly one position.
    ///
    /// # Errors
    ///
    /// If it holds none, a bad one, or more than one.
    pub fn only(mut self) -> Result<Entry, ReadError> {
        let nothing = || ReadError::new(1, "there is no position here").with_help(FORMS);
        let first = self.read()?.ok_or_else(nothing)?;
        let Some(second) = self.read()? else { return Ok(first) };
        Err(ReadError::new(second.line, "a second position starts here")
            .with_help("give exactly one position"))
    }

    fn read(&mut self) -> Result<Option<Entry>> {
        let format = match &mut self.format {
            Some(format) => format,
            unknown => {
                let format = unknown.insert(Format::Ended);
                let found = Format::of(&mut self.lines, &self.ending)?;
                if self.leaf.is_some() && !matches!(found, Format::Library(_)) {
                    let help = Remedy::new("leave out %", [Setting::Leaf]);
                    return Err(ReadError::new(1, "this is no RenLib library").with_help(help));
                }
                *format = found;
                format
            }
        };
        let transcript = match format {
            Format::Text | Format::Sav => return self.read_text(),
            Format::Ended => None,
            Format::Pos => {
                *format = Format::Ended;
                Some(yixin::read_pos(&mut self.lines)?)
            }
            Format::Database(games) => games
                .game(&mut self.lines, &mut self.context.warnings)
                .inspect_err(|_| self.is_damaged = true)?,
            Format::Library(library) => {
                let line = library.line(&mut self.lines, self.leaf)?;
                // All lines are of one game, so one error is enough.
                let game = line.as_ref().map(|line| line.game(self.given)).transpose();
                game.inspect_err(|_| *format = Format::Ended)?;
                line
            }
        };
        let Some(transcript) = transcript else { return Ok(None) };
        let played = transcript.replay(self.given, self.ply, &mut self.context.warnings);
        self.entry(played, self.given, transcript.line).map(Some)
    }

    /// What has been played, as far as it is asked for, with the warnings that have come up.
    fn entry(&mut self, played: Result<Played>, given: Given, line: usize) -> Result<Entry> {
        let (warnings, naming) = (take(&mut self.context.warnings), take(&mut self.context.naming));
        let played = match self.ply {
            Some(ply) => played?.stop_at(ply, line)?,
            None => played?,
        };
        let played = played.with_turn(line)?;
        played.check_renju(given, line)?;
        let Played { position, start, moves, result, .. } = played;
        Ok(Entry { position, line, start, moves, warnings, naming, result })
    }

    fn read_text(&mut self) -> Result<Option<Entry>> {
        loop {
            if let Some((line, text)) = self.items.next() {
                let given = self.given.or(self.context.stated);
                let played = inline::read(Line::whole(line, &text), given, &mut self.draft);
                self.context.has_begun = true;
                if self.items.len() == 0 {
                    self.context.stated = Default::default();
                }
                return self.entry(played, given, line).map(Some);
            }
            let Some(form) = self.context.find(&mut self.lines, self.given)? else {
                return Ok(None);
            };
            if form == Form::Dollar && (self.is_judge_file || !self.context.has_begun) {
                self.lines.close();
                return Ok(None);
            }
            let line = match form {
                Form::Sgf => self.lines.line_of_next_byte(),
                _ => self.lines.line().number,
            };
            self.is_judge_file |= form == Form::Question;
            let mut given = self.given.or(self.context.stated);
            if self.is_judge_file && self.is_board(form, given) {
                given.stated.turn = Some(Player::X);
            }
            let Some(played) = self.read_game(form, given).transpose() else { continue };
            (self.context.has_begun, self.context.stated) = (true, Default::default());
            return self.entry(played, given, line).map(Some);
        }
    }

    /// Whether what starts on the current line cannot be moves, which tell their own side to move.
    fn is_board(&self, form: Form, given: Given) -> bool {
        use Form::{Board, Empty, Gap, Letters, Numbers, Question, Row, Ruled};
        matches!(form, Question | Empty | Board | Row | Gap | Ruled | Letters)
            || form == Numbers && is_header(self.lines.line(), given)
    }

    /// Reads what starts on the current line, which may turn out to be mere decoration.
    fn read_game(&mut self, form: Form, given: Given) -> Result<Option<Played>> {
        let is_sav = form != Form::Sgf
            && !self.context.has_begun
            && self.context.table.is_none()
            && (matches!(self.format, Some(Format::Sav)) || yixin::opens_sav(&mut self.lines));
        let (line, warnings) = (self.lines.line(), &mut self.context.warnings);
        let played = match form {
            _ if is_sav => yixin::read_sav(&mut self.lines)?.replay(given, self.ply, warnings),
            Form::Psq => psq::read(&mut self.lines)?.replay(given, self.ply, warnings),
            Form::Tag => playok::read(&mut self.lines)?.replay(given, self.ply, warnings),
            Form::Sgf => {
                self.context.above = Above::Sgf;
                sgf::read(&mut self.lines, self.longest_sgf)?.replay(given, self.ply, warnings)
            }
            _ if take(&mut self.context.is_explained) => {
                self.context.above = Above::Words;
                report::read_board(&mut self.lines, given, &mut self.draft)?;
                self.draft.position().map(Played::new)
            }
            _ if let Some(table) =
                self.context.table.as_ref().filter(|table| table.has_row(line)) =>
            {
                table.read(line, given, &mut self.draft)
            }
            Form::Question => self.read_judged(given),
            Form::Gap | Form::Ruled => return self.read_frame(form, given),
            Form::Row | Form::Letters => self.read_diagram(form, given, Manner::Sure),
            Form::Numbers if is_header(line, given) => self.read_diagram(form, given, Manner::Sure),
            Form::Numbers | Form::Digits => self.read_digits(form, given),
            Form::Columns if coordinates(line).is_some() => self.read_digits(form, given),
            Form::Numbered => moves::play(self.lines.numbered()?.line(), given),
            Form::Array if array::may_be_row(line, given) => self.read_listed_rows(given),
            Form::Array | Form::Object => {
                let passage = self.lines.bracketed()?;
                if let Some(items) = games::listed(passage.line(), given, &mut self.draft)? {
                    self.items = items.into_iter();
                    return Ok(None);
                }
                inline::read_as(form, passage.line(), given, &mut self.draft)
            }
            _ => self.read_line(form, given),
        };
        played.map(Some)
    }

    /// Reads a position of one line, or else of its first column.
    fn read_line(&mut self, form: Form, given: Given) -> Result<Played> {
        let line = self.lines.line();
        inline::read_as(form, line, given, &mut self.draft).or_else(|error| {
            let (played, rest) =
                table::first_column(line, given, &mut self.draft).ok_or(error)??;
            if !std::mem::replace(&mut self.has_told_of_columns, true) {
                let cause = "only the first column is read, here and in rows like this one";
                let help = "to be sure, put a header such as `moves,score` above the rows";
                self.context.warnings.push(line.error(rest, cause).with_help(help));
            }
            Ok(played)
        })
    }

    /// Reads the board after a `?`.
    fn read_judged(&mut self, given: Given) -> Result<Played> {
        let number = self.lines.line().number;
        let manner = if given.game().is_some() { Manner::Judged } else { Manner::Sure };
        match self.lines.next_form()? {
            Some(form @ Form::Board) => return self.read_line(form, given),
            Some(Form::Question | Form::Dollar | Form::Moves | Form::Psq | Form::Sgf) => {
                self.lines.hold()
            }
            Some(form) => return self.read_diagram(form, given, manner),
            None => {}
        }
        Err(no_board(number))
    }

    fn read_diagram(&mut self, form: Form, given: Given, manner: Manner) -> Result<Played> {
        self.drawing.gather(&mut self.lines, form, given, manner)?;
        let read = self.drawing.read_first(&mut self.lines, given, &mut self.draft);
        self.finish_diagram(read)
    }

    /// Reads a diagram that opens with a frame or blank cells, unless no board follows those.
    fn read_frame(&mut self, form: Form, given: Given) -> Result<Option<Played>> {
        self.drawing.gather(&mut self.lines, form, given, Manner::Sure)?;
        let read = self.drawing.read_first(&mut self.lines, given, &mut self.draft);
        // A spreadsheet may end in blank rows, which are not one more board.
        let is_padding = self.context.has_begun && !self.drawing.lines().any(|line| line.has('|'));
        if !self.drawing.says_something() && (read.is_err() || is_padding) {
            return Ok(None);
        }
        self.finish_diagram(read).map(Some)
    }

    fn finish_diagram(&mut self, read: Result<()>) -> Result<Played> {
        self.context.above = match read {
            _ if self.drawing.is_endless => Above::Surplus,
            _ if self.drawing.is_spaced() => {
                Above::Spaced(self.draft.width().filter(|_| read.is_ok()))
            }
            _ if self.drawing.ends_in_blank => Above::Other,
            Ok(()) => Above::Diagram(self.draft.width()),
            Err(_) => Above::Diagram(None),
        };
        self.context.naming = self.drawing.naming.take();
        read.and_then(|()| self.draft.position()).map(Played::new)
    }

    /// Reads a line of digits, which are columns unless the lines below make a diagram of them.
    fn read_digits(&mut self, form: Form, given: Given) -> Result<Played> {
        let has_gravity = given.game_of_columns().has_gravity();
        let is_row = |line: Line| {
            !has_gravity
                || (line.chars().any(|c| matches!(c, '0' | '-' | '.' | 'x' | 'o'))
                    && moves::play(line, given).is_err()
                    && table::first_column(line, given, &mut Draft::default()).is_none())
        };
        let manner = if is_row(self.lines.line()) { Manner::Sure } else { Manner::Tentative };
        let (has_told, warnings) = (self.has_told_of_columns, self.context.warnings.len());
        let alone = self.read_line(form, given);
        self.drawing.gather(&mut self.lines, form, given, manner)?;
        let are_moves = self.drawing.lines().all(|line| moves::play(line, given).is_ok());
        let read = match manner {
            Manner::Tentative => self.drawing.read(given, &mut self.draft),
            _ => self.drawing.read_first(&mut self.lines, given, &mut self.draft),
        };
        let (first, length) =
            (self.drawing.lines().next().expect("it has a line"), self.drawing.lines().count());
        let has_rows = || {
            !has_gravity
                || (self.drawing.opens_evenly()
                    && self.drawing.lines().any(|line| Form::of(line) == Form::Row || is_row(line)))
        };
        if are_moves && read.is_ok() && length > 1 {
            let (board, columns) = (self.draft.game()?, given.game_of_columns());
            let help = match board.has_gravity() {
                true => {
                    "write a board with `x` and `o`, or put blank lines between the lists".into()
                }
                false => Remedy::new(BOARD_OR_COLUMNS, [board, columns].map(Setting::game)),
            };
            let cause =
                format!("these {length} lines might be the rows of a board or lists of columns");
            self.context.warnings.truncate(warnings);
            return Err(first.fault(cause, help));
        } else if (read.is_ok() && !are_moves) || (length > 1 && has_rows()) {
            self.has_told_of_columns = has_told;
            self.context.warnings.truncate(warnings);
            let has_coordinates = coordinates(first).is_some_and(|columns| columns > 2);
            if alone.is_ok() && read.is_ok() && has_coordinates && form != Form::Numbers {
                let predicate = "is read as the coordinates of the board below it";
                let help = "if it is a list of columns, put a blank line after it";
                self.context.warnings.push(first.reject(first.content(), predicate, help));
            }
            return self.finish_diagram(read);
        }
        self.drawing.put_back(&mut self.lines, 1);
        alone
    }

    /// Reads a short list, which is columns unless the lists below make a board of it.
    fn read_listed_rows(&mut self, given: Given) -> Result<Played> {
        let is_moves = |line: Line| moves::play_unscored(line, given).is_ok();
        let is_urgent = is_moves(self.lines.line());
        let passage = self.lines.listed_rows(given, is_urgent);
        let whole = passage.line();
        let rows = (whole.number..).zip(whole.text.split('\n'));
        let rows = Vec::from_iter(rows.map(|(number, text)| Line::whole(number, text)));
        let board = inline::read_as(Form::Array, whole, given, &mut self.draft);
        if rows.len() == 1 || !rows.iter().all(|&row| is_moves(row)) {
            return board;
        }
        if let Ok(board) = board {
            let games = [board.position.game(), given.game_of_columns()].map(Setting::game);
            let cause = "these lists might be the rows of a board or lists of columns";
            return Err(whole.error(rows[0].content(), cause).with_remedy(BOARD_OR_COLUMNS, games));
        }
        rows[1..].iter().rev().for_each(|&row| self.lines.put_back(row));
        inline::read_as(Form::Array, rows[0], given, &mut self.draft)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// Numbers that stand apart and count off the columns of the board are never moves.
fn is_header(line: Line, given: Given) -> bool {
    let columns = given.game_of_columns().columns();
    columns > 1 && coordinates(line) == Some(columns)
}

/// The error for a `?` on this line that no board follows.
pub fn no_board(line: usize) -> ReadError {
    ReadError::new(line, "no board follows this `?`")
        .with_help("each `?` has the rows of a board below it, one row a line")
}
