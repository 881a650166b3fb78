//! Cutting a list of moves into its moves, past separators and the numbers of turns.

use std::ops::Range;

use crate::Result;
use crate::text::{Line, is_separator};

/// One move, or with gravity a run of them: `h8` or `4453`.
pub(super) struct Item {
    pub span: Range<usize>,
    /// The column's letter, from 1, if the move names a cell.
    pub letter: Option<usize>,
    /// The row, or without a letter the column. It is 0 if it has a sign.
    pub number: usize,
    /// The number without its sign.
    pub size: usize,
    /// Whether nothing but blanks set it apart from the move before.
    pub after_blank: bool,
    /// A pass counts as a cell of the first column, in row 0.
    pub is_pass: bool,
}

const PASS: &str = "pass";
pub(super) const CELL_NAME: &str = "a move is a column letter and then a row number, such as h8";
const COLUMN: &str = "give each move as its column's number, such as 4453";

fn is_gap(c: char) -> bool {
    is_separator(c) || matches!(c, '_' | '\'' | '[' | ']')
}

/// The moves of a list, which all name cells or all name columns, as the first does.
pub(super) fn items(line: Line<'_>) -> impl Iterator<Item = Result<Item>> {
    let (mut rest, mut ply, mut names_cells) = (line.content(), 0, None);
    let is_numbered = is_numbered(line);
    std::iter::from_fn(move || {
        loop {
            let first = line.symbols(rest.clone()).find(|symbol| !is_gap(symbol.char))?;
            let gap = std::mem::replace(&mut rest.start, first.span.start)..first.span.start;
            if let Some((number, end)) = turn_number(line, rest.clone()).filter(|_| is_numbered) {
                // Some number each move, and some each pair, perhaps with `1...` before its second.
                let is_resumed =
                    line.symbols(rest.start..end).filter(|symbol| symbol.char == '.').count() > 1;
                if number != ply + 1
                    && number.saturating_mul(2) != ply + 2 - usize::from(is_resumed)
                {
                    let predicate = format!("stands before move {}", ply + 1);
                    let help = "number each move, or each pair of moves, from 1";
                    return Some(Err(line.reject(rest.start..end, &predicate, help)));
                }
                rest.start = end;
                continue;
            }
            let word = line.symbols(rest.clone()).take(PASS.len());
            let is_pass = word.clone().map(|symbol| symbol.char).eq(PASS.chars());
            let letter = ('a'..='z').position(|letter| letter == first.char).map(|at| at + 1);
            let names_cells = *names_cells.get_or_insert(letter.is_some());
            let signed = !names_cells && matches!(first.char, '-' | '+');
            let digits = if names_cells || signed { first.span.end } else { first.span.start };
            let refuse = |predicate, help| Some(Err(line.reject(first.span, predicate, help)));
            let (size, end) = match (names_cells, letter, line.number_at(digits..rest.end)) {
                (true, ..) if is_pass => (0, word.last()?.span.end),
                (true, Some(_), Some(number)) | (false, _, Some(number)) => number,
                (true, Some(_), None) => return refuse("has no row number", CELL_NAME),
                (true, None, _) => return refuse("is not a column letter", CELL_NAME),
                (false, _, None) => return refuse("is not a column", COLUMN),
            };
            let after_blank = !is_numbered
                && !gap.is_empty()
                && line.symbols(gap).all(|symbol| symbol.char == ' ');
            let span = std::mem::replace(&mut rest.start, end)..end;
            ply += 1;
            let letter = if is_pass { Some(1) } else { letter };
            let number = if signed { 0 } else { size };
            return Some(Ok(Item { span, letter, number, size, after_blank, is_pass }));
        }
    })
}

/// Refuses runs of moves that commas or quotes set apart, as in `h8h9i10,g7i7`. Only pairs of moves are
/// grouped like that within one game.
pub(super) fn check_is_one_game(line: Line, items: &[Item]) -> Result<()> {
    let is_field = |before: &Item, item: &Item| {
        line.text[before.span.end..item.span.start].contains([',', ';', '|', '"', '\'', '\t'])
    };
    let fields = items.chunk_by(|before, item| !is_field(before, item));
    let mut runs = fields.filter(|field| field.len() > 1 && field[0].letter.is_some());
    let has_long_run = runs.clone().any(|run| run.len() > 2);
    let Some(second) = runs.nth(1).filter(|_| has_long_run && !is_numbered(line)) else {
        return Ok(());
    };
    let span = second[0].span.start..second[second.len() - 1].span.end;
    let help = "give each game a line, and set all of its moves apart in the same way";
    Err(line.reject(span, "might be a game of its own, or the rest of one game", help))
}

/// The number in `12.`, `12)` or `12...`, and where that ends.
fn turn_number(line: Line, part: Range<usize>) -> Option<(usize, usize)> {
    let (number, end) = line.number_at(part.clone())?;
    let stop =
        line.symbols(end..part.end).take_while(|symbol| ".)…".contains(symbol.char)).last()?;
    Some((number, stop.span.end))
}

/// Whether the line opens with the number of a turn and then a move.
pub(super) fn is_numbered(line: Line) -> bool {
    let content = line.content();
    let Some((_, end)) = turn_number(line, content.clone()) else { return false };
    let Some(word) = line.words(end..content.end).next() else { return false };
    let first = line.within(word.clone());
    // `1.0` and `1. 1. 0.` are numbers.
    let is_column = word.start > end && !first.has('.') && first.has_only_digits();
    is_column || is_cell_names(first)
}

/// Whether the line opens with the number 1, and not a later one.
pub(super) fn opens_a_game(line: Line) -> bool {
    let content = line.content();
    // `1...` stands before the second move.
    turn_number(line, content.clone())
        .is_some_and(|(number, end)| number == 1 && line.symbols(content.start..end).count() == 2)
}

/// Whether the line holds only names of cells and passes, such as `o1_o2`.
pub(super) fn is_cell_names(line: Line) -> bool {
    let (mut before, mut count) = (' ', 0);
    let is_regular = String::from_iter(line.chars()).replace(PASS, "a1").chars().all(|c| {
        count += usize::from(c.is_ascii_lowercase());
        match (std::mem::replace(&mut before, c), c) {
            ('a'..='z', _) => matches!(c, '1'..='9'),
            (last, '0'..='9') => last.is_ascii_digit(),
            ('_', '_') => false,
            _ => c.is_ascii_lowercase() || is_gap(c),
        }
    });
    is_regular && count > 0 && before.is_ascii_digit()
}
