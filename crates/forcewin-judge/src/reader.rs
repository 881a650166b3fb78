//! The input of the contest problem: `?` and the rows of each board, then `$`.

use std::io::Read;

use forcewin_notation::board::Draft;
use forcewin_notation::diagram::{Drawing, Manner};
use forcewin_notation::form::Form;
use forcewin_notation::game::size_help;
use forcewin_notation::given::Given;
use forcewin_notation::lines::Lines;
use forcewin_notation::opening::is_footer;
use forcewin_notation::reader::no_board;
use forcewin_notation::text::{Line, count};
use forcewin_notation::{ReadError, Result};
use forcewin_solver::internal::{CellSet, RunFinder, position_of};
use forcewin_solver::{Game, Player, Position, SetupError};

use crate::clean::Layout;

/// A board of a judge file.
///
/// ```
/// use forcewin::Game;
/// use forcewin::notation::JudgeReader;
///
/// let case = JudgeReader::new("?\nxxx\noo.\n...\n".as_bytes(), Game::TICTACTOE).next().unwrap()?;
/// assert_eq!((case.position, case.line), (None, 1));
/// # Ok::<(), forcewin::notation::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The position, with x to move whatever the stone counts are. It is `None` if the board is
    /// finished: either side has a winning run, or no cell is empty.
    pub position: Option<Position>,
    /// The line of the board's `?`, from 1.
    pub line: usize,
}

/// Reads the boards of a judge file, up to its `$`, its end or its first error.
///
/// It buffers its input, and never waits for more of it than the next board needs.
///
/// ```
/// use forcewin::Game;
/// use forcewin::notation::JudgeReader;
///
/// let file = "?\n....\n.xo.\n.ox.\n....\n$\n";
/// let cases = JudgeReader::new(file.as_bytes(), Game::POJ1568).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(cases[0].position.as_ref().unwrap().to_string(), "..../.xo./.ox./....");
/// # Ok::<(), forcewin::notation::ReadError>(())
/// ```
pub struct JudgeReader<R> {
    lines: Lines<R>,
    game: Game,
    finder: Option<RunFinder>,
    drawing: Drawing,
    draft: Draft,
    lf: Layout,
    crlf: Layout,
    /// While at least this many bytes are unread, they hold a whole case.
    enough: usize,
}

impl<R: Read> JudgeReader<R> {
    /// A reader of boards of this game.
    pub fn new(input: R, game: Game) -> Self {
        let (lf, crlf) = (Layout::new(game, "\n"), Layout::new(game, "\r\n"));
        Self {
            lines: Lines::new(input),
            game,
            finder: RunFinder::new(game),
            drawing: Drawing::default(),
            draft: Draft::default(),
            lf,
            crlf,
            enough: usize::MAX,
        }
    }

    /// If this is true, `next` will not have to wait for input. A program that answers a person
    /// or another program flushes its output when it is false.
    #[inline]
    pub fn has_buffered_case(&self) -> bool {
        self.lines.unread().len() >= self.enough || self.lines.at_end()
    }

    /// The layout that the next board has, if it is clean.
    #[inline(always)]
    fn layout(&self) -> &Layout {
        if self.lines.unread().get(1) == Some(&b'\r') { &self.crlf } else { &self.lf }
    }

    /// Passes over a clean board, and returns its line.
    #[inline(always)]
    fn skip_clean(&mut self) -> usize {
        self.lines.skip(self.layout().length(), 1 + self.game.rows())
    }

    /// Reads any board that is not small, clean and unfinished.
    #[inline(never)]
    fn read_rest(&mut self) -> Option<Result<Case>> {
        if let Some(stones) = self.layout().read(self.lines.unread())
            && let Ok(position) = unfinished(self.game, stones)
        {
            return Some(Ok(Case { position, line: self.skip_clean() }));
        }
        let reads = self.lines.reads();
        let case = self.read_case().transpose();
        if !matches!(case, Some(Ok(_))) {
            self.lines.close();
        }
        self.lines.skip_line_feed();
        if self.lines.reads() != reads {
            // Besides its `?` and its rows, a case may have to pass two lines of coordinates.
            self.enough =
                tail_length(self.lines.unread(), self.game.rows() + 3).unwrap_or(usize::MAX);
        }
        case
    }

    fn read_case(&mut self) -> Result<Option<Case>> {
        let (after_board, columns) = (self.lines.line().number > 0, self.game.columns());
        let mut form = self.next_form()?;
        let closes_board = |line: Line, form| is_footer(line, form, Some(columns));
        while after_board && form.is_some_and(|form| closes_board(self.lines.line(), form)) {
            form = self.next_form()?;
        }
        match form {
            None | Some(Form::Dollar) => return Ok(None),
            Some(Form::Question) => {}
            Some(form) => return Err(self.no_question(form, after_board)),
        }
        let (line, given) = (self.lines.line().number, Given::of(self.game));
        match self.lines.next_form()? {
            None | Some(Form::Question | Form::Dollar) => return Err(no_board(line)),
            Some(Form::Board) => self.draft.read_board(self.lines.line(), given)?,
            Some(form) => {
                self.drawing.gather(&mut self.lines, form, given, Manner::Judged)?;
                self.lines.release();
                self.drawing.read(given, &mut self.draft)?;
            }
        }
        let position = unfinished(self.game, self.draft.stones(self.game)?);
        Ok(Some(Case { position: position.map_err(|error| self.draft.explain(&error))?, line }))
    }

    /// Moves to the next line that has more than separators.
    fn next_form(&mut self) -> Result<Option<Form>> {
        loop {
            let form = self.lines.next_form()?;
            if form != Some(Form::Gap) {
                return Ok(form);
            }
        }
    }

    fn no_question(&self, form: Form, after_board: bool) -> ReadError {
        let (line, game) = (self.lines.line(), self.game);
        if form == Form::Row && after_board {
            let cause =
                format!("expected `?` or `$` after the board's {}", count(game.rows(), "row"));
            let taller = size_help(game, game.columns(), game.rows() + 1);
            line.fault(cause, "start each board with `?`").with_help(taller)
        } else {
            let help =
                "a judge file has a line `?` before each board; `forcewin solve` reads other forms";
            line.reject(line.content(), "stands where `?` or `$` is expected", help)
        }
    }
}

impl<R: Read> Iterator for JudgeReader<R> {
    type Item = Result<Case, ReadError>;

    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        // Boards of one word come by the million, and copying their positions from one enum to
        // the next would cost more than reading them.
        if let Some(finder) = &self.finder
            && let Some(stones) = self.layout().read::<1>(self.lines.unread())
            && let position @ Some(_) = finder.unfinished(stones)
        {
            return Some(Ok(Case { position, line: self.skip_clean() }));
        }
        self.read_rest()
    }
}

/// The position with x to move, unless the board is finished.
#[inline]
fn unfinished(game: Game, stones: [CellSet; 2]) -> Result<Option<Position>, SetupError> {
    match position_of(game, stones, Some(Player::X)) {
        Ok(position) => Ok((!position.is_over()).then_some(position)),
        Err(SetupError::AlreadyWon(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The length of the shortest end of `bytes` with this many whole lines that surely say something.
fn tail_length(bytes: &[u8], lines: usize) -> Option<usize> {
    let says_something = |bytes| {
        str::from_utf8(bytes).is_ok_and(|text| {
            !Line::new(0, text.trim_start_matches('\u{feff}')).content().is_empty()
        })
    };
    let mut length = 0;
    let ends = bytes.rsplit(|byte| matches!(byte, b'\n' | b'\r')).map(|line| {
        length += line.len() + 1;
        (line, length - 1)
    });
    // The first piece has no line break yet.
    ends.skip(1).filter(|&(line, _)| says_something(line)).nth(lines - 1).map(|(_, length)| length)
}
