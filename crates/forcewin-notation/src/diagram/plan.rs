//! Which lines of a drawing are its rows.

use super::Drawing;
use crate::form::{Form, coordinates, is_labelled_gap};
use crate::text::{Line, is_separator};

/// The most lines from one row to the next: padding, a ruled line, padding and the row.
const LONGEST_STEP: usize = 4;

/// What a line can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Row,
    /// Only `-` or `_`: an empty row or a ruled line.
    Dashes,
    /// Only separators: a row of blank cells, or padding.
    Gap,
    Ruled,
    /// `0 1 2` is a row too, and so is `1 | 2 | 3`, whose cells hold their indices.
    Coordinates {
        columns: usize,
        is_row: bool,
    },
}

impl Kind {
    pub fn of(line: Line, form: Form) -> Self {
        match form {
            Form::Gap => Self::Gap,
            Form::Ruled => Self::Ruled,
            Form::Row if is_dashes(line) => Self::Dashes,
            _ if form == Form::Row || is_labelled_gap(line) => Self::Row,
            _ => coordinates(line).map_or(Self::Row, |columns| {
                let is_row = form != Form::Letters && (line.has_only_cells() || line.has('|'));
                Self::Coordinates { columns, is_row }
            }),
        }
    }

    /// Whether the line can only be coordinates.
    pub fn is_header(self) -> bool {
        matches!(self, Self::Coordinates { is_row: false, .. })
    }

    pub fn may_be_row(self) -> bool {
        !matches!(self, Self::Ruled | Self::Coordinates { is_row: false, .. })
    }

    pub fn may_be_ruled(self) -> bool {
        matches!(self, Self::Ruled | Self::Dashes)
    }
}

pub(crate) fn is_dashes(line: Line) -> bool {
    line.chars().all(|c| matches!(c, '-' | '_') || is_separator(c))
}

#[derive(Clone)]
pub(super) struct Plan {
    /// The indices of the lines that are rows.
    pub rows: Vec<usize>,
    /// Whether it passes over lines that look like rows, which only a known game can justify.
    pub needs_game: bool,
}

impl Drawing {
    /// Every choice of rows that leaves only decoration, with the fewest rows first.
    pub(super) fn plans(&self) -> Vec<Plan> {
        let length = self.strokes.len();
        let mut plans = self.tables();
        for step in (1..=LONGEST_STEP).rev() {
            for first in (0..length.min(LONGEST_STEP + 1)).rev() {
                let lasts =
                    (first..length).step_by(step).filter(|last| length - last <= LONGEST_STEP + 1);
                plans.extend(lasts.filter_map(|last| self.plan(first, last, step)));
            }
        }
        plans.sort_by_key(|plan| plan.needs_game);
        plans
    }

    /// Whether the line is a row, or dashes just as the rows would write their empty cells.
    pub(super) fn looks_like_a_row(&self, index: usize) -> bool {
        let (line, kind) = (self.line(index), self.strokes[index].kind);
        if kind != Kind::Dashes {
            return kind == Kind::Row;
        }
        let width = |line: Line| line.marks(line.content()).count();
        let dash = line.chars().next().unwrap_or('-');
        let is_alike =
            |row: Line| row.has(dash) && !row.text.contains("-1") && width(row) == width(line);
        let of_kind = |wanted: Kind| self.lines_where(move |stroke| stroke.kind == wanted);
        match of_kind(Kind::Row).chain(of_kind(Kind::Gap)).next() {
            Some(_) => of_kind(Kind::Row).any(is_alike),
            // In an empty board, ruled lines are longer than rows.
            None => of_kind(Kind::Dashes).min_by_key(|&line| width(line)).is_some_and(is_alike),
        }
    }

    /// Rows at even steps, with one ruled line in each step that is longer than one.
    fn plan(&self, first: usize, last: usize, step: usize) -> Option<Plan> {
        let rows = Vec::from_iter((first..=last).step_by(step));
        let is_ruled = |&row: &usize| {
            let between = &self.strokes[row + 1..row + step];
            between.iter().filter(|stroke| stroke.kind.may_be_ruled()).count() == 1
        };
        if step > 1 && (first == last || !rows[..rows.len() - 1].iter().all(is_ruled)) {
            return None;
        }
        let mut needs_game = false;
        for (index, stroke) in self.strokes.iter().enumerate() {
            // A line that could be one more row must not be dropped from the edge.
            let is_in_step = index.abs_diff(first).is_multiple_of(step);
            let is_inside = (first..=last).contains(&index);
            let fits = match stroke.kind {
                kind if is_in_step && is_inside => kind.may_be_row(),
                Kind::Row => false,
                Kind::Ruled => true,
                Kind::Coordinates { .. } => !is_inside,
                Kind::Gap => !is_in_step,
                Kind::Dashes if self.looks_like_a_row(index) => {
                    needs_game = true;
                    !is_in_step
                }
                Kind::Dashes => true,
            };
            fits.then_some(())?;
        }
        Some(Plan { rows, needs_game })
    }

    /// A Markdown table has one ruled line, below a header that may be its first row.
    fn tables(&self) -> Vec<Plan> {
        let [header, ruled, body @ ..] = &self.strokes[..] else { return Vec::new() };
        let is_row =
            |index: usize| self.strokes[index].kind != Kind::Dashes || self.looks_like_a_row(index);
        let is_table = ruled.kind.may_be_ruled()
            && self.line(1).has('|')
            && body.len() > 1
            && body.iter().all(|stroke| stroke.kind.may_be_row())
            && (2..self.strokes.len()).all(is_row);
        let is_doubtful = self.looks_like_a_row(1);
        let plan = |first: Option<usize>| Plan {
            rows: first.into_iter().chain(2..self.strokes.len()).collect(),
            needs_game: is_doubtful && header.kind.may_be_row(),
        };
        let without =
            matches!(header.kind, Kind::Gap | Kind::Coordinates { .. }).then(|| plan(None));
        let with = (header.kind.may_be_row() && !is_doubtful).then(|| plan(Some(0)));
        without.into_iter().chain(with).filter(|_| is_table).collect()
    }
}
