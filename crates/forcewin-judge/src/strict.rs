//! The problem setter's validator for judge files.

use std::collections::VecDeque;
use std::io::Read;

use forcewin_notation::board::Draft;
use forcewin_notation::form::{Form, past_label};
use forcewin_notation::given::Given;
use forcewin_notation::lines::{Break, Lines};
use forcewin_notation::text::count;
use forcewin_notation::{ReadError, Result};
use forcewin_solver::internal::{BitSet, CellSet, position_of};
use forcewin_solver::{Game, Player, SetupError};

const FORMAT: &str = "the file holds a line `?` and the rows for each board, then a line `$`, \
                      and nothing else";

/// Lists every departure of a judge file from the contest problem's statement.
///
/// The format must be exact, though lines may end in CRLF. There is at least one board, and on each
/// both sides have the same number of stones, at least two, nobody has won, and a cell is empty.
///
/// ```
/// use forcewin::Game;
/// use forcewin::notation::StrictCheck;
///
/// let file = "?\nxx..\n.xo.\n.ox.\n....\n";
/// let faults = StrictCheck::new(file.as_bytes(), Game::POJ1568).map(|fault| fault.to_string());
/// assert!(faults.eq(["this board has 4 x and 2 o", "the closing `$` is missing"]));
/// ```
pub struct StrictCheck<R> {
    lines: Lines<R>,
    game: Game,
    draft: Draft,
    board: Option<Board>,
    has_board: bool,
    stage: Stage,
    has_lone_cr: bool,
    faults: VecDeque<ReadError>,
}

/// A board that still lacks rows.
struct Board {
    line: usize,
    rows: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Boards,
    AfterDollar,
    Done,
}

impl<R: Read> StrictCheck<R> {
    /// A check of a file with boards of this game.
    pub fn new(input: R, game: Game) -> Self {
        Self {
            lines: Lines::new(input),
            game,
            draft: Draft::default(),
            board: None,
            has_board: false,
            stage: Stage::Boards,
            has_lone_cr: false,
            faults: VecDeque::new(),
        }
    }

    fn report(&mut self, line: usize, cause: impl Into<String>, help: &str) {
        self.faults.push_back(ReadError::new(line, cause).with_help(help));
    }

    fn check_line(&mut self) -> Result<()> {
        if !self.lines.advance()? {
            self.check_end();
            return Ok(());
        }
        let line = self.lines.line();
        if self.stage == Stage::AfterDollar {
            let error = line.error(0..line.text.len(), "the file goes on after the closing `$`");
            self.stage = Stage::Done;
            return Err(error.with_help(FORMAT));
        }
        let form = Form::of(line);
        if matches!(form, Form::Question | Form::Dollar) {
            self.check_cut_off();
        }
        self.check_encoding();
        self.check_form(form);
        self.check_line_break()
    }

    fn check_encoding(&mut self) {
        let (number, help) = (self.lines.line().number, "save the file as plain ASCII");
        if self.lines.is_utf16() && number == 1 {
            self.report(number, "the file is in UTF-16", help);
        } else if self.lines.had_mark() {
            self.report(number, "this line starts with a byte-order mark", help);
        }
    }

    fn check_line_break(&mut self) -> Result<()> {
        let (number, help) = (self.lines.line().number, "end every line with LF or CRLF");
        match self.lines.ending()? {
            Break::None => self.report(number, "the last line has no line break", help),
            // A file with one has it on every line, and one report says as much.
            Break::Cr if !std::mem::replace(&mut self.has_lone_cr, true) => {
                self.report(number, "this line ends in CR without LF", help);
            }
            _ => {}
        }
        Ok(())
    }

    fn check_form(&mut self, form: Form) {
        let line = self.lines.line();
        let number = line.number;
        let cause = match form {
            Form::Question => {
                self.check_characters("?");
                self.draft.start(Given::of(self.game), self.game.rows());
                (self.board, self.has_board) = (Some(Board { line: number, rows: 0 }), true);
                return;
            }
            Form::Dollar => {
                self.check_characters("$");
                if !self.has_board {
                    self.report(number, "the file has no board", "give at least one");
                }
                self.stage = Stage::AfterDollar;
                return;
            }
            Form::Blank | Form::Gap => "this line is blank",
            _ if form.is_void(line) => "this line is a comment",
            _ if self.board.is_some() => return self.check_row(),
            _ => "expected `?` or `$`",
        };
        self.faults.push_back(line.error(0..line.text.len(), cause).with_help(FORMAT));
    }

    /// Reports the line's first character that is not one of `allowed`.
    fn check_characters(&mut self, allowed: &str) {
        let line = self.lines.line();
        if let Some((at, found)) = line.text.match_indices(|c| !allowed.contains(c)).next() {
            let help = format!("this line may hold nothing but `{allowed}`");
            self.faults.push_back(line.reject(at..at + found.len(), "is not allowed here", help));
        }
    }

    /// The stones are checked too wherever a lenient reader can tell what they are.
    fn check_row(&mut self) {
        let before = self.faults.len();
        self.check_characters(".xo");
        let line = self.lines.line();
        if let Err(error) =
            self.draft.push_row(line, line.cells(past_label(line)), line.content().end)
            && self.faults.get(before).is_none_or(|told| told.column() != error.column())
        {
            self.faults.push_back(error);
        }
        self.count_row();
    }

    fn count_row(&mut self) {
        let (game, draft) = (self.game, &self.draft);
        let Some(board) = &mut self.board else { return };
        board.rows += 1;
        if board.rows == game.rows() {
            let line = board.line;
            self.board = None;
            // Whatever keeps the stones from being known has been reported with its row.
            if let Some(Ok(stones)) = (draft.height() == game.rows()).then(|| draft.stones(game)) {
                self.check_stones(line, stones);
            }
        }
    }

    fn check_stones(&mut self, line: usize, stones: [CellSet; 2]) {
        let [x, o] = stones.map(|stones| stones.len() as usize);
        if x != o {
            let help = "x is to move, so both sides have the same number of stones";
            self.report(line, format!("this board has {x} x and {o} o"), help);
        }
        for (side, moves) in [(Player::X, x), (Player::O, o)] {
            if moves < 2 {
                let cause = format!("{side} has made {} on this board", count(moves, "move"));
                self.report(line, cause, "each side has made at least two moves");
            }
        }
        let unfinished = "the game is not over: nobody has won, and a cell is empty";
        for side in [Player::X, Player::O] {
            match position_of(self.game, stones, Some(side)) {
                Ok(_) => {}
                Err(SetupError::AlreadyWon(_)) => {
                    self.report(line, format!("{side} has already won on this board"), unfinished);
                }
                Err(error) => {
                    self.faults.push_back(self.draft.explain(&error));
                    break;
                }
            }
        }
        if x + o == self.game.area() {
            self.report(line, "this board is full", unfinished);
        }
    }

    fn check_cut_off(&mut self) {
        if let Some(Board { line, rows }) = self.board.take() {
            let cause = format!("this board ends after {rows} of its {} rows", self.game.rows());
            self.report(line, cause, FORMAT);
        }
    }

    fn check_end(&mut self) {
        self.check_cut_off();
        if self.stage == Stage::Boards {
            self.report(self.lines.line().number + 1, "the closing `$` is missing", FORMAT);
        }
        self.stage = Stage::Done;
    }
}

impl<R: Read> Iterator for StrictCheck<R> {
    type Item = ReadError;

    fn next(&mut self) -> Option<ReadError> {
        while self.faults.is_empty() && self.stage != Stage::Done {
            if let Err(error) = self.check_line() {
                self.faults.push_back(error);
                if self.lines.at_end() && self.lines.unread().is_empty() {
                    // What could not be read cannot be said to lack anything.
                    self.stage = Stage::Done;
                } else {
                    self.count_row();
                }
            }
        }
        self.faults.pop_front()
    }
}
