//! Telling from one line which notation it is in.

use std::io::Read;
use std::ops::Range;

use super::ReadError;
use super::lines::Lines;
use super::record::opens_sgf;
use super::row::{self, Mark};
use super::text::{Line, is_separator};

pub(super) const FORMS: &str = "a position is a board (o.../.ox./.xxx/xooo), a diagram, \
                                moves (h8i9h9), columns (4453), `empty` or a record";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Blank,
    Comment,
    /// The `?` before a board of a judge file.
    Question,
    /// The `$` that closes a judge file.
    Dollar,
    /// The word `empty`.
    Empty,
    /// Rows with `/` between them.
    Board,
    /// A line of a diagram.
    Row,
    /// `a b c d` above or below a diagram of this width.
    Letters(usize),
    /// `1 2 3 4`: the coordinates of a diagram of this width, or else columns.
    Numbers(usize),
    Moves,
    Columns,
    /// The start of a `.psq` record.
    Psq,
    /// The start of an SGF record.
    Sgf,
    Unknown,
}

impl Form {
    pub fn of(line: Line) -> Self {
        let content = line.content();
        let chars = || line.symbols(content.clone()).map(|symbol| symbol.char);
        let starts_with = |word: &str| chars().take(word.len()).eq(word.chars());
        let mut opening = chars();
        match (opening.next(), opening.next()) {
            (None, _) if line.comment().is_some() => Self::Comment,
            (None, _) => Self::Blank,
            (Some('?'), None) => Self::Question,
            (Some('$'), None) => Self::Dollar,
            (Some('('), _) if opens_sgf(line.text.as_bytes()) => Self::Sgf,
            _ if starts_with("piskvorky") => Self::Psq,
            _ if chars().eq("empty".chars()) => Self::Empty,
            _ if chars().any(|c| c == '/') => Self::Board,
            _ if is_mostly_cells(line, content.clone()) => Self::Row,
            (Some('a'..='z'), Some('0'..='9')) => Self::Moves,
            (Some('0'..='9'), _) => numbers(line, content).map_or(Self::Columns, Self::Numbers),
            _ => letters(line, content).map_or(Self::Unknown, Self::Letters),
        }
    }

    /// Whether the line says nothing.
    pub fn is_void(self) -> bool {
        matches!(self, Self::Blank | Self::Comment)
    }

    /// Whether a diagram that lacks a row takes this line for one, if only to say what is wrong.
    pub fn may_be_row(self) -> bool {
        matches!(self, Self::Row | Self::Unknown)
    }

    /// The width of the diagram whose coordinates this line may be.
    pub fn coordinates(self) -> Option<usize> {
        match self {
            Self::Letters(width) | Self::Numbers(width) => Some(width),
            _ => None,
        }
    }
}

impl<R: Read> Lines<R> {
    /// Moves to the next line that `skips` does not hold for.
    pub(super) fn next_form(&mut self, skips: fn(Form) -> bool) -> Result<Option<Form>, ReadError> {
        while self.advance()? {
            let form = Form::of(self.line());
            if !skips(form) {
                return Ok(Some(form));
            }
        }
        Ok(None)
    }
}

/// A majority is enough, so that a row with a typing error is still reported as a row.
/// Moves never have one: in `o1o2` every letter has its digit.
fn is_mostly_cells(line: Line, mut content: Range<usize>) -> bool {
    // In `4 0`, the 4 is a move and the 0 its score.
    let ends_in_digit =
        line.symbols(content.clone()).last().is_some_and(|s| s.char.is_ascii_digit());
    if !ends_in_digit && let Some((_, label)) = row::label(line, content.clone()) {
        content.start = label.end;
    }
    let (mut lead, mut in_number) = (0_isize, false);
    for symbol in line.symbols(content) {
        in_number = matches!(symbol.char, '1'..='9') || (in_number && symbol.char == '0');
        if !is_separator(symbol.char) {
            lead += if !in_number && Mark::of(symbol.char).is_some() { 1 } else { -1 };
        }
    }
    lead > 0
}

/// How many letters there are, if they are the alphabet from its start.
fn letters(line: Line, content: Range<usize>) -> Option<usize> {
    let mut alphabet = 'a'..='z';
    line.marks(content)
        .try_fold(0, |width, symbol| (alphabet.next()? == symbol.char).then_some(width + 1))
}

/// How many numbers there are, if they count from 1 and stand apart. With commas they are moves.
fn numbers(line: Line, mut rest: Range<usize>) -> Option<usize> {
    if line.symbols(rest.clone()).any(|symbol| symbol.char == ',') {
        return None;
    }
    let mut width = 0;
    while let Some(symbol) = line.marks(rest.clone()).next() {
        width += 1;
        (_, rest.start) =
            line.number_at(symbol.span.start..rest.end).filter(|&(n, _)| n == width)?;
    }
    Some(width)
}
