//! One row of a board.

use std::ops::Range;

use super::ReadError;
use super::text::{Line, is_separator};

/// What a character says about a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    X,
    O,
    /// `0`, which some write for o and others for an empty cell.
    Zero,
    Empty,
}

impl Mark {
    /// The meaning of a folded character. `*` is an empty cell that was drawn as a winning move.
    #[inline]
    pub fn of(c: char) -> Option<Self> {
        match c {
            'x' => Some(Self::X),
            'o' => Some(Self::O),
            '0' => Some(Self::Zero),
            '.' | '-' | '_' | '*' => Some(Self::Empty),
            _ => None,
        }
    }
}

pub(super) struct Row {
    /// The row's number, if one is written before it, and where.
    pub label: Option<(usize, Range<usize>)>,
    /// Where the cells are in the line.
    pub cells: Range<usize>,
    pub width: usize,
    /// For each kind of [`Mark`], a bit for each column that has it.
    columns: [u32; 4],
}

impl Row {
    /// Reads the `cells` of a line.
    pub fn new(line: Line, cells: Range<usize>) -> Result<Self, ReadError> {
        let mut row = Self { label: None, cells: cells.clone(), width: 0, columns: [0; 4] };
        for symbol in line.marks(cells) {
            let Some(mark) = Mark::of(symbol.char) else {
                let error = line.reject(symbol.span, "is not a cell");
                return Err(error.with_help("a cell is `x`, `o`, or `.` if it is empty"));
            };
            row.columns[mark as usize] |= 1_u32.unbounded_shl(row.width as u32);
            row.width += 1;
        }
        Ok(row)
    }

    /// Reads a whole line of a diagram, which may start with the row's number.
    pub fn of_diagram(line: Line) -> Result<Self, ReadError> {
        let content = line.content();
        let label = label(line, content.clone());
        let start = label.as_ref().map_or(content.start, |(_, span)| span.end);
        Ok(Self { label, ..Self::new(line, start..content.end)? })
    }

    pub fn columns(&self, mark: Mark) -> u32 {
        self.columns[mark as usize]
    }

    /// Where the cell in `column` is written, or where it is missing.
    pub fn span(&self, line: Line, column: usize) -> Range<usize> {
        let symbol = line.marks(self.cells.clone()).nth(column);
        symbol.map_or(self.cells.end..self.cells.end, |symbol| symbol.span)
    }
}

/// The number that opens a row and stands apart from its cells.
pub(super) fn label(line: Line, content: Range<usize>) -> Option<(usize, Range<usize>)> {
    line.symbols(content.clone()).next().filter(|first| first.char != '0')?;
    let (number, end) = line.number_at(content.clone())?;
    line.symbols(end..content.end).next().filter(|next| is_separator(next.char))?;
    Some((number, content.start..end))
}
