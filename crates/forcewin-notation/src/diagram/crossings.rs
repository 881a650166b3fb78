//! Boards whose stones stand on the crossings of lines, as in `├┼●○┤` or `├─┼─●─┤`.
//!
//! The same characters draw the frame around a table's cells. A stone among them tells the two apart.

use super::Drawing;
use super::plan::Kind;
use crate::alphabet::is_crossing;
use crate::text::Line;

/// An empty board of crossings has at least so many rows and columns. A smaller drawing is a frame.
const LEAST_SIDE: usize = 3;

impl Drawing {
    /// Takes each line of crossings for a row, if the drawing is of that kind, and drops the strokes
    /// between its rows.
    pub(super) fn settle_crossings(&mut self) {
        let crossings = |line: Line| line.chars().filter(|&c| is_crossing(c)).count();
        let body = || self.lines_where(|stroke| !matches!(stroke.kind, Kind::Coordinates { .. }));
        let is_of_crossings = body().any(|line| crossings(line) > 0 && line.has_stone())
            || (body().count() >= LEAST_SIDE && body().all(|line| crossings(line) >= LEAST_SIDE));
        if !is_of_crossings {
            return;
        }
        for index in 0..self.strokes.len() {
            if crossings(self.line(index)) > 0 {
                self.strokes[index].kind = Kind::Row;
            }
        }
        self.strokes.retain(|stroke| stroke.kind != Kind::Gap);
    }
}
