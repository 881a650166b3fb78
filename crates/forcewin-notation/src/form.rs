//! Telling from one line which notation it is in.

use std::ops::Range;

use crate::alphabet::{Mark, is_link};
use crate::text::{Line, fold, is_separator};
use crate::{ReadError, array, heading, link, list};

pub const FORMS: &str = "a position is a board (o.../.ox./.xxx/xooo), a diagram, an array, \
                                moves (h8i9h9), columns (4453), `empty` or a record";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Blank,
    Comment,
    /// A line that names the game of the next position, in a comment or not.
    Heading,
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
    /// Nothing but separators: a row of blank cells, or padding.
    Gap,
    /// A ruled line that cannot be a row, such as `+---+---+`.
    Ruled,
    /// `a b c d` above or below a diagram.
    Letters,
    /// `1 2 3 4`: the coordinates of a diagram, or else columns.
    Numbers,
    /// `1 2 0`: a row of a diagram, or else columns.
    Digits,
    Moves,
    /// Moves or columns after `1.`.
    Numbered,
    Columns,
    Link,
    /// The start of a list in brackets.
    Array,
    /// The start of a JSON object.
    Object,
    /// The start of a `.psq` record.
    Psq,
    /// A tag, with which a record of PlayOK starts.
    Tag,
    /// The start of an SGF record.
    Sgf,
    /// Words.
    Prose,
    Unknown,
}

impl Form {
    pub fn of(line: Line) -> Self {
        let chars = line.chars();
        let mut opening = chars.clone();
        match (opening.next(), opening.next()) {
            _ if is_fence(line) => Self::Blank,
            (Some('['), _) if tag(line).is_some() => Self::Tag,
            (None, _) if line.text[line.part()].trim_matches(' ').contains('\t') => Self::Gap,
            (None, _) if ['|', ',', ';'].into_iter().any(|c| line.has(c)) => Self::Gap,
            (None, _) if line.comment().is_empty() => Self::Blank,
            (None, _) if heading::read(line).is_some() => Self::Heading,
            (None, _) => Self::Comment,
            // The line that tells Excel a file's separator.
            (Some('s'), Some('e')) if chars.clone().eq("sep=".chars()) => Self::Comment,
            (Some('?'), None) => Self::Question,
            (Some('$'), None) => Self::Dollar,
            (Some('{'), _) => Self::Object,
            // Nearly every line is one of these, and is told in one pass.
            _ if chars.clone().all(|c| matches!(c, 'x' | 'o' | '.' | ' ')) => Self::Row,
            _ if chars.clone().all(|c| matches!(c, 'x' | 'o' | '.' | '/')) => Self::Board,
            _ if find_sgf(line.text[line.part()].as_bytes()).is_some() => Self::Sgf,
            _ if chars.clone().take(9).eq("piskvorky".chars()) => Self::Psq,
            _ if chars.clone().eq("empty".chars()) => Self::Empty,
            _ if array::opens(line) => Self::Array,
            _ if link::moves(line).is_some() => Self::Link,
            _ if list::is_numbered(line) => Self::Numbered,
            _ if has_word(line) && list::is_cell_names(line) => Self::Moves,
            _ if has_word(line) && heading::read(line).is_some() => Self::Heading,
            _ if has_word(line) && !opens_like_a_position(line) => Self::Prose,
            _ if line.has('/') => Self::Board,
            _ if is_ruled(chars.clone()) => Self::Ruled,
            (Some('a'..='z'), Some('0'..='9')) if list::is_cell_names(line) => Self::Moves,
            (Some('0'..='9'), _) if is_labelled_gap(line) => Self::Digits,
            _ if is_mostly_cells(line) || is_labelled_gap(line) => Self::Row,
            (Some('a'..='z'), Some('0'..='9')) => Self::Moves,
            (Some('a'), _) if coordinates(line).is_some() => Self::Letters,
            (Some('0' | '1'), _) if are_apart(line) && coordinates(line).is_some() => Self::Numbers,
            _ if is_digit_row(line) => Self::Digits,
            (Some('0'..='9'), _) => Self::Columns,
            _ => Self::Unknown,
        }
    }

    /// Whether the line says nothing to a judge.
    pub fn is_void(self, line: Line) -> bool {
        matches!(self, Self::Blank | Self::Comment)
            || (self == Self::Heading && line.content().is_empty())
    }
}

/// The error for a line that is in no notation.
pub(crate) fn no_position(line: Line) -> ReadError {
    line.reject(line.content(), "is not a position", FORMS)
}

/// The name and the value in a line of PlayOK's such as `[GameType "61,15"]`.
pub(crate) fn tag<'a>(line: Line<'a>) -> Option<(&'a str, &'a str)> {
    let (name, value) =
        line.text.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    (name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some((name, value))
}

/// Where an SGF game opens in a line that starts with these bytes, at once or after some text.
pub(crate) fn find_sgf(line: &[u8]) -> Option<usize> {
    const LONGEST_TEXT: usize = 4096;
    let is_root = |&at: &usize| {
        let mut rest = line[at + 2..].trim_ascii_start().iter();
        matches!(rest.find(|byte| !byte.is_ascii_uppercase()), None | Some(b'['))
    };
    let mut places = memchr::memchr_iter(b'(', &line[..line.len().min(LONGEST_TEXT)])
        .filter(|&at| line.get(at + 1) == Some(&b';'));
    if opens_sgf(line) { Some(0) } else { places.find(is_root) }
}

fn opens_sgf(line: &[u8]) -> bool {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let Some(rest) = line.trim_ascii_start().strip_prefix(b"(") else { return false };
    let mut rest = rest.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!(rest.find(|byte| !byte.is_ascii_uppercase()), None | Some(b';' | b'[' | b'(' | b')'))
}

/// Whether the line opens or closes a Markdown block, perhaps with the name of a language.
fn is_fence(line: Line) -> bool {
    let Some(rest) = line.text[line.part()].trim().strip_prefix("```") else { return false };
    let name = rest.trim_start_matches(['`', ' ']);
    name.chars().all(|c| c.is_ascii_alphabetic() || "+#".contains(c))
        && (name.is_empty() || name.chars().any(|c| !Mark::of(fold(c)).is_cell()))
        && !name.eq_ignore_ascii_case("empty")
}

/// Whether three letters that are no stones, or two of a script without case, stand together.
pub fn has_word(line: Line) -> bool {
    let mut run = 0;
    let is_long = line.chars().any(|c| {
        run = match Mark::of(c) {
            _ if !c.is_alphabetic() => 0,
            Mark::Unknown => run + if c.is_ascii() { 2 } else { 3 },
            _ => run + usize::from(run > 0),
        };
        run > 4
    });
    is_long && coordinates(line).is_none()
}

/// Whether the first word is a position, as in a table that has words in its other columns.
fn opens_like_a_position(line: Line) -> bool {
    let first = line.words(line.content()).next().map(|word| line.within(word));
    first.is_some_and(|word| {
        word.has_only_digits() || list::is_cell_names(word) || (word.has('/') && !has_word(word))
    })
}

/// Whether there are only strokes, and one of them is no sign for an empty cell.
fn is_ruled(mut chars: impl Iterator<Item = char> + Clone) -> bool {
    let is_stroke = |c| matches!(c, '+' | '=' | ':' | '~' | '–' | '—' | '‾' | '¯' | '─'..='╿');
    chars.clone().any(is_stroke)
        && chars.all(|c| is_stroke(c) || is_separator(c) || "-_".contains(c))
}

/// Where the cells start, past a number or a letter that stands apart before them.
pub fn past_label(line: Line) -> Range<usize> {
    let content = line.content();
    let mut words = line.words(content.clone());
    let is_label = |word: &Range<usize>| {
        let mut chars = line.within(word.clone()).chars();
        chars.clone().all(|c| c.is_ascii_digit())
            || (chars.next().is_some_and(|c| !Mark::of(c).is_cell()) && chars.next().is_none())
    };
    match (words.next().filter(is_label), words.next()) {
        (Some(label), Some(_)) if label.len() < 3 || !line.text[label.clone()].is_ascii() => {
            label.end..content.end
        }
        _ => content,
    }
}

/// Whether the line is a row of blank cells with its label: `6,,,,,,,` or `3 |   |   | 3`.
pub fn is_labelled_gap(line: Line) -> bool {
    let mut words = line.words(line.content()).map(|word| &line.text[word]);
    let is_label = |word: &&str| word.len() == 1 || (word.len() == 2 && word.parse::<u8>().is_ok());
    let Some(label) = words.next().filter(is_label) else { return false };
    let gaps = line.text[line.part()].chars().filter(|&c| c == '\t' || "|,;".contains(fold(c)));
    words.next().is_none_or(|again| again == label) && words.next().is_none() && gaps.count() > 1
}

/// A majority is enough, so that a row with a typing error is still reported as a row.
/// Moves never have one: in `o1o2` every letter has its digit.
fn is_mostly_cells(line: Line) -> bool {
    let is_sign = |c| matches!(Mark::of(c), Mark::Stone(..) | Mark::Empty(_) | Mark::Hole(_));
    let marks = line.marks(past_label(line)).map(|symbol| symbol.char).filter(|&c| !is_link(c));
    let lead: isize = marks.map(|c| if is_sign(c) { 1 } else { -isize::from(c != '0') }).sum();
    // In `4 -1`, the 4 is a move and the -1 its score.
    lead > 0
}

/// Whether the line holds only cells, some of which are numbers.
fn is_digit_row(line: Line) -> bool {
    const MOST_CELLS: i16 = forcewin_solver::Game::MAX_CELLS as i16 + 1;
    let cells = past_label(line);
    let is_run = line.cells(cells.clone()).all(|cell| cell.mark.is_cell());
    let words = line.words(cells).map(|word| line.cell(word).mark);
    is_run
        || words.clone().all(Mark::is_cell)
        || (words.clone().all(|mark| !matches!(mark, Mark::Unknown | Mark::Number(MOST_CELLS..)))
            && (line.has('|') || words.clone().any(|mark| !matches!(mark, Mark::Number(1..)))))
}

/// Whether blanks or bars set the numbers apart. With commas they are moves.
fn are_apart(line: Line) -> bool {
    !line.has(',') && line.words(line.content()).nth(1).is_some()
}

/// How many columns the line names, if it is the alphabet or counts from 0 or 1.
pub fn coordinates(line: Line) -> Option<usize> {
    let mut marks = line.chars().filter(|&c| !is_separator(c)).peekable();
    let first = *marks.peek()?;
    let mut width = 0;
    while marks.peek().is_some() {
        let label = match first {
            'a' => ('a'..='z').nth(width)?.to_string(),
            '0' | '1' => (width + usize::from(first == '1')).to_string(),
            _ => return None,
        };
        marks.by_ref().take(label.len()).eq(label.chars()).then_some(())?;
        width += 1;
    }
    Some(width)
}
