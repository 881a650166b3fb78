//! One figure in SVG, with a cell as the unit of length.

use std::fmt::{self, Formatter};
use std::ops::Range;

use forcewin::{Cell, Player};
use itertools::Itertools;

use super::Figure;
use crate::words::column_name;

/// A board with a longer side than this is shown only around its stones and marks.
const WHOLE_SIDE: usize = 9;

/// The room for coordinates, at the left and below.
const MARGIN: f64 = 0.6;

/// The classes that a board uses.
pub const STYLE: &str = "\
.board{fill:#fff}.edge{stroke:#64748b;stroke-width:.05;stroke-linecap:square}.grid{stroke:#cbd5e1;stroke-width:.03}\
.name{font-size:.42px;fill:#64748b}.new{fill:#fde68a}.claimed{fill:#bbf7d0}.foul{fill:#fca5a5}\
.x,.o{fill:none;stroke-width:.13;stroke-linecap:round}.x{stroke:#1d4ed8}.o{stroke:#c2410c}\
.run{stroke:#0f172a;stroke-width:.09;stroke-linecap:round}\
.pair{fill:none;stroke:#047857;stroke-width:.07}.end{fill:#047857}\
.mark{font-size:.75px;font-weight:700;fill:#7e22ce}";

pub struct Board<'a> {
    figure: &'a Figure,
    rows: Range<usize>,
    columns: Range<usize>,
}

impl<'a> Board<'a> {
    pub fn new(figure: &'a Figure) -> Self {
        let game = figure.position.game();
        let stones = game.cells().filter(|&cell| figure.position.stone(cell).is_some());
        let marks =
            [figure.plan.as_slice(), &figure.threats, figure.pairs.as_flattened(), &figure.claimed];
        let used: Vec<Cell> =
            stones.chain(marks.concat()).chain(figure.position.forbidden()).collect();
        let span = |side: usize, place: fn(&Cell) -> usize| {
            let ends = used.iter().map(place).minmax().into_option().filter(|_| side > WHOLE_SIDE);
            ends.map_or(0..side, |(low, high)| low.saturating_sub(1)..side.min(high + 2))
        };
        let (rows, columns) =
            (span(game.rows(), |at| at.row), span(game.columns(), |at| at.column));
        Self { figure, rows, columns }
    }

    /// The width and the height.
    pub fn size(&self) -> (f64, f64) {
        (self.columns.len() as f64 + MARGIN, self.rows.len() as f64 + MARGIN)
    }

    /// The middle of a cell.
    fn centre(&self, cell: Cell) -> (f64, f64) {
        ((cell.column - self.columns.start) as f64 + 0.5, (cell.row - self.rows.start) as f64 + 0.5)
    }

    fn grid(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let game = self.figure.position.game();
        let (width, height) = (self.columns.len(), self.rows.len());
        write!(f, r#"<rect class="board" width="{width}" height="{height}"/>"#)?;
        let Figure { position, moves, claimed, .. } = self.figure;
        let fouls = &position.forbidden().collect();
        for (cells, class) in [(moves, "new"), (claimed, "claimed"), (fouls, "foul")] {
            for (x, y) in cells.iter().map(|&cell| self.centre(cell)) {
                let (x, y) = (x - 0.48, y - 0.48);
                write!(
                    f,
                    r#"<rect class="{class}" x="{x:.2}" y="{y:.2}" width=".96" height=".96"/>"#
                )?;
            }
        }
        let verticals = (1..width).map(|x| format!("M{x} 0v{height}"));
        let path: String =
            verticals.chain((1..height).map(|y| format!("M0 {y}h{width}"))).collect();
        write!(f, r#"<path class="grid" d="{path}"/>"#)?;
        // A side at which the board has been cropped stays open.
        let edges = [
            (self.rows.start == 0, format!("M0 0h{width}")),
            (self.columns.start == 0, format!("M0 0v{height}")),
            (self.rows.end == game.rows(), format!("M0 {height}h{width}")),
            (self.columns.end == game.columns(), format!("M{width} 0v{height}")),
        ];
        let path: String =
            edges.into_iter().filter_map(|(is_real, edge)| is_real.then_some(edge)).collect();
        write!(f, r#"<path class="edge" d="{path}"/>"#)?;
        for (y, row) in self.rows.clone().enumerate() {
            write!(f, r#"<text class="name" x="-.33" y="{y}.65">{}</text>"#, game.rows() - row)?;
        }
        for (x, column) in self.columns.clone().enumerate() {
            let name = column_name(game, column);
            write!(f, r#"<text class="name" x="{x}.5" y="{height}.47">{name}</text>"#)?;
        }
        Ok(())
    }

    fn stones(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let position = &self.figure.position;
        for cell in position.game().cells() {
            let Some(player) = position.stone(cell) else { continue };
            let (x, y) = self.centre(cell);
            match player {
                Player::X => {
                    write!(f, r#"<path class="x" d="M{x} {y}m-.24-.24l.48.48m0-.48l-.48.48"/>"#)?
                }
                Player::O => write!(f, r#"<circle class="o" cx="{x}" cy="{y}" r=".26"/>"#)?,
            }
        }
        if let [first, .., last] = position.winning_run()[..] {
            let ((x1, y1), (x2, y2)) = (self.centre(first), self.centre(last));
            write!(f, r#"<path class="run" d="M{x1} {y1}L{x2} {y2}"/>"#)?;
        }
        Ok(())
    }

    fn marks(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Figure { threats, plan, pairs, claimed, .. } = self.figure;
        for (cells, mark) in [(&threats[..], "★"), (plan.as_slice(), "!"), (claimed, "+")] {
            for (x, y) in cells.iter().map(|&cell| self.centre(cell)) {
                write!(f, r#"<text class="mark" x="{x}" y="{y}" dy=".27">{mark}</text>"#)?;
            }
        }
        for pair in pairs {
            let [(x1, y1), (x2, y2)] = pair.map(|cell| self.centre(cell));
            // A link over other cells bows out, so that it does not seem to join them.
            let (dx, dy) = (x2 - x1, y2 - y1);
            let bow = if dx.abs().max(dy.abs()) > 1.0 { 0.8 / dx.hypot(dy) } else { 0.0 };
            let (x, y) = ((x1 + x2) / 2.0 + dy * bow, (y1 + y2) / 2.0 - dx * bow);
            write!(f, r#"<path class="pair" d="M{x1} {y1}Q{x:.2} {y:.2} {x2} {y2}"/>"#)?;
            for (x, y) in [(x1, y1), (x2, y2)] {
                write!(f, r#"<circle class="end" cx="{x}" cy="{y}" r=".13"/>"#)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#"<g transform="translate({MARGIN} 0)">"#)?;
        self.grid(f)?;
        self.stones(f)?;
        self.marks(f)?;
        write!(f, "</g>")
    }
}
