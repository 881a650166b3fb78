//! Taking the labels off rows, and splitting what is left into cells.

use std::ops::Range;

use crate::alphabet::{Mark, Token, is_link};
use crate::naming::Count;
use crate::text::{Line, fold};

/// The character between the fields of a line, if it has one.
pub(super) fn separator(line: Line) -> Option<char> {
    let tab = line.text[line.part()].contains('\t').then_some('\t');
    ['|', ',', ';'].into_iter().find(|&c| line.has(c)).or(tab)
}

fn fields(line: Line, separator: char) -> Vec<Range<usize>> {
    line.split(line.part(), move |c| c == separator || fold(c) == separator).collect()
}

/// What remains of each row without the number or the letter beside it.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Labels {
    parts: Vec<Range<usize>>,
    /// How they count, if the rows have them.
    pub count: Option<Count>,
}

impl Labels {
    /// Every way to find labels that count the rows, the left before the right, and then none.
    pub fn of(rows: &[Line]) -> Vec<Self> {
        let height = rows.len();
        let numbers = [Count::Falling(1), Count::Rising(1), Count::Falling(0), Count::Rising(0)];
        // Numbers may be filled up to two digits with zeros.
        let numbers = [1, 2].into_iter().flat_map(|width| numbers.map(|count| (count, width)));
        let kinds = numbers.chain([(Count::FallingLetters, 1), (Count::Letters, 1)]);
        let mut found = Vec::new();
        for sides in [[true, true], [true, false], [false, true]] {
            for (count, width) in kinds.clone() {
                let label = |row: usize| format!("{:0>width$}", count.label(row, height));
                let part = |row: usize| unlabelled(rows[row], &label(row), sides);
                let parts = (0..height).map(part).collect::<Option<_>>();
                found.extend(parts.map(|parts| Self { parts, count: Some(count) }));
            }
        }
        let bare = Self { parts: rows.iter().map(|line| line.part()).collect(), count: None };
        // Some rows may lack their number.
        let some = rows.iter().zip((1..=height).rev()).map(|(&line, number)| {
            let (label, first) = (number.to_string(), line.words(line.content()).next());
            let is_apart = first.is_some_and(|word| line.text[word] == label);
            unlabelled(line, &label, [true, false]).filter(|_| is_apart).unwrap_or(line.part())
        });
        let some = Self { parts: some.collect(), count: None };
        let has_some = found.is_empty() && some.parts != bare.parts;
        found.push(bare);
        found.extend(has_some.then_some(some));
        found
    }

    pub fn are_absent(&self, rows: &[Line]) -> bool {
        self.parts.iter().cloned().eq(rows.iter().map(|row| row.part()))
    }

    pub fn strip<'a>(&self, rows: &[Line<'a>]) -> Vec<Line<'a>> {
        rows.iter().zip(&self.parts).map(|(line, part)| line.within(part.clone())).collect()
    }
}

/// The line without `label` on its left, its right or both, if it has it there.
fn unlabelled(line: Line, label: &str, [left, right]: [bool; 2]) -> Option<Range<usize>> {
    // In a spreadsheet the label has a field of its own. A bar may be the frame.
    let own = separator(line).filter(|&c| c != '|');
    let (mut part, mut content) = (line.part(), line.content());
    if left {
        let mut symbols = line.symbols(content.clone());
        for c in label.chars() {
            content.start = symbols.next().filter(|symbol| symbol.char == c)?.span.end;
        }
        let closer = symbols.next().filter(|symbol| ":)".contains(symbol.char));
        content.start = closer.map_or(content.start, |symbol| symbol.span.end);
        part.start = content.start;
        let first = own.map(|own| fields(line.within(part.clone()), own)).unwrap_or_default();
        if let [rest, next, ..] = &first[..]
            && line.cell(rest.clone()).mark == Mark::BLANK
        {
            part.start = next.start;
        }
    }
    if right {
        let mut symbols = Vec::from_iter(line.symbols(content));
        for c in label.chars().rev() {
            let last = symbols.pop().filter(|it| it.char == c && it.span.start >= part.start)?;
            part.end = last.span.start;
        }
        let last = own.map(|own| fields(line.within(part.clone()), own)).unwrap_or_default();
        if let [.., before, rest] = &last[..]
            && line.cell(rest.clone()).mark == Mark::BLANK
        {
            part.end = before.end;
        }
    }
    Some(part)
}

/// How a row is split into cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// Each character is a cell, and separators mean nothing.
    Marks,
    /// The same, in rows whose blank outer fields might have been cells.
    MarksInBlanks,
    /// Each word is a cell, as in `-1 0 1`.
    Words,
    /// Each field is a cell, blank or not, except one outside a frame on the left or on the right.
    Fields { separator: char, frame: [bool; 2] },
}

impl Layout {
    /// The layouts that the rows may have, the likeliest first.
    pub fn of(rows: &[Line], knows_game: bool) -> Vec<Self> {
        let has_numbers = rows.iter().any(|row| {
            row.words(row.content())
                .any(|word| word.len() > 1 && matches!(row.cell(word).mark, Mark::Number(_)))
        });
        let loose = |marks| if has_numbers { vec![Self::Words, marks] } else { vec![marks] };
        let Some(table) = Table::of(rows) else { return loose(Self::Marks) };
        let has_empty_sign = table.rows.iter().flatten().any(|&(mark, _)| {
            matches!(mark, Mark::Hole(_) | Mark::Number(0))
                || matches!(mark, Mark::Empty(sign) if sign != ' ')
        });
        let margin = table.rows.iter().flat_map(|row| margins(row)).fold(0, usize::max);
        let has_blank_inside = table.rows.iter().any(|row| {
            let [left, right] = margins(row);
            row.get(left..row.len() - right)
                .is_some_and(|inner| inner.iter().any(|field| field.0 == Mark::BLANK))
        });
        let fields = table.layouts(knows_game);
        match (has_blank_inside, has_empty_sign, margin) {
            (false, true, _) | (false, _, 0) => [loose(Self::Marks), fields].concat(),
            (false, false, 1) if table.separator != '|' => {
                [fields, loose(Self::MarksInBlanks)].concat()
            }
            // Passing over blank cells would leave a smaller board, which may be of a named game.
            _ if !knows_game => fields,
            _ => [fields, loose(Self::Marks)].concat(),
        }
    }

    pub fn cells(self, row: Line) -> Vec<Token> {
        match self {
            Self::Marks | Self::MarksInBlanks => {
                let is_cell = |cell: &Token| !row.text[cell.span.clone()].starts_with(is_link);
                row.cells(row.content()).filter(is_cell).collect()
            }
            Self::Words => row.words(row.content()).map(|word| row.cell(word)).collect(),
            Self::Fields { separator, frame: [left, right] } => {
                let fields = fields(row, separator).into_iter();
                let inner = fields.len() - usize::from(right);
                fields.take(inner).skip(left.into()).map(|field| row.cell(field)).collect()
            }
        }
    }
}

/// What a field holds, and whether it has any width.
type Field = (Mark, bool);

/// Rows as fields between separators.
struct Table {
    separator: char,
    rows: Vec<Vec<Field>>,
}

impl Table {
    /// The fields, unless one holds several cells.
    fn of(lines: &[Line]) -> Option<Self> {
        let separator = lines.iter().find_map(|&line| separator(line))?;
        let row = |&line: &Line| {
            let field = |span: Range<usize>| {
                let mark = line.cell(span.clone()).mark;
                let is_several = mark == Mark::Unknown && line.marks(span.clone()).count() > 1;
                (!is_several).then_some((mark, !span.is_empty()))
            };
            fields(line, separator).into_iter().map(field).collect::<Option<_>>()
        };
        Some(Self { separator, rows: lines.iter().map(row).collect::<Option<_>>()? })
    }

    /// Only bars make a frame, and only where the field outside it is blank in every row.
    fn layouts(&self, knows_game: bool) -> Vec<Layout> {
        let edge = |side: usize| self.rows.iter().map(move |row| row[side * (row.len() - 1)]);
        let may_be_frame = [0, 1]
            .map(|side| self.separator == '|' && edge(side).all(|field| field.0 == Mark::BLANK));
        // Where every other cell has a width, a field of none is no cell. Editors trim the last.
        let inner = self.rows.iter().filter_map(|row| row.get(1..row.len() - 1));
        let is_tight = inner.flatten().any(|field| !field.1);
        let may_be_cell =
            [0, 1].map(|side| !may_be_frame[side] || is_tight || edge(side).any(|field| field.1));
        let is_plausible = |frame: &[bool; 2]| match *frame {
            [true, true] => may_be_frame == [true, true],
            [false, false] => may_be_cell[0],
            _ if may_be_frame == [true, true] && !knows_game => false,
            [left, _] => may_be_frame[usize::from(!left)] && may_be_cell[usize::from(left)],
        };
        let frames = [[true, true], [false, false], [true, false], [false, true]];
        let layout = |frame| Layout::Fields { separator: self.separator, frame };
        frames.into_iter().filter(is_plausible).map(layout).collect()
    }
}

/// How many blank fields a row has at its left and at its right.
fn margins(row: &[Field]) -> [usize; 2] {
    let is_blank = |field: &&Field| field.0 == Mark::BLANK;
    [row.iter().take_while(is_blank).count(), row.iter().rev().take_while(is_blank).count()]
}
