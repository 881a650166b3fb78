//! Panels as an SVG picture: a tree from the top down, with each caption under its board.

use std::borrow::Cow;
use std::fmt::{self, Formatter};
use std::iter::{once, repeat};

use super::board::{self, Board};
use super::{Branch, Panel};

const LINE: f64 = 16.0;
/// A generous width for a character of a caption.
const CHARACTER: f64 = 7.0;
const GAP: f64 = 18.0;
/// The height that the branches between two levels take.
const DROP: f64 = 44.0;
const BORDER: f64 = 28.0;

const STYLE: &str = "\
text{font:12px Helvetica,Arial,sans-serif;fill:#334155;text-anchor:middle}\
.title{font-weight:700;fill:#0f172a}.heading{font-size:20px;font-weight:700;fill:#0f172a}\
.footer{font-size:14px}.branch{fill:none;stroke:#475569;stroke-width:1.3}\
.branch.chosen{stroke:#0f172a;stroke-width:3.5}.branch.cut{stroke:#a3a3a3;stroke-dasharray:5 4}\
g.cut .x,g.cut .o,g.cut .edge{stroke:#a3a3a3}g.cut .board{fill:#f1f1f1}g.cut .new{fill:#d9d9d9}\
g.cut text{fill:#858585}";

pub struct Slide<'a> {
    pub heading: &'a str,
    pub panel: &'a Panel,
    pub footer: &'a [String],
    pub scale: Scale,
}

/// How much room a panel gets.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The most characters in a line of a caption, unless its board is wider.
    caption: usize,
    /// The side of a cell, unless the board is large.
    cell: f64,
}

impl Scale {
    pub const ROOMY: Self = Self { caption: 44, cell: 34.0 };
    pub const COMPACT: Self = Self { caption: 16, cell: 22.0 };
}

/// A panel with its sizes worked out.
struct Card<'a> {
    branch: Branch,
    board: Board<'a>,
    /// The side of a cell.
    scale: f64,
    /// Each line of the caption, and its class.
    caption: Vec<(Cow<'a, str>, &'static str)>,
    children: Vec<Card<'a>>,
    /// The width that it needs together with all that is below it.
    breadth: f64,
}

impl<'a> Card<'a> {
    fn new(panel: &'a Panel, room: Scale) -> Self {
        let board = Board::new(&panel.figure);
        let (columns, rows) = board.size();
        let scale = (8.0 * room.cell / columns.max(rows)).clamp(16.0, room.cell).round();
        let width = room.caption.max((columns * scale / CHARACTER) as usize);
        // Remarks may refer to their siblings, so they move into the caption only all together.
        let (remarks, boards) = match panel.children.iter().all(|child| child.is_remark) {
            true => (&panel.children[..], &[][..]),
            false => (&[][..], &panel.children[..]),
        };

        let wrap =
            |text: &'a str, class| textwrap::wrap(text, width).into_iter().zip(repeat(class));
        let remarks = remarks.iter().flat_map(|remark| once(&remark.title).chain(&remark.notes));
        let notes = panel.notes.iter().chain(remarks).flat_map(|note| wrap(note, "note"));
        let caption: Vec<_> = wrap(&panel.title, "title").chain(notes).collect();
        let children: Vec<_> = boards.iter().map(|child| Self::new(child, room)).collect();
        let longest = caption.iter().map(|(line, _)| line.chars().count()).max().unwrap_or(0);
        let own = (longest as f64 * CHARACTER).max(columns * scale) + GAP;
        let breadth = own.max(children.iter().map(|child| child.breadth).sum());
        Self { branch: panel.branch, board, scale, caption, children, breadth }
    }

    fn height(&self) -> f64 {
        self.board.size().1 * self.scale + self.caption.len() as f64 * LINE + LINE / 2.0
    }

    /// Raises the height of each level, from this card's on, to that of its tallest card.
    fn measure(&self, heights: &mut Vec<f64>, level: usize) {
        heights.resize(heights.len().max(level + 1), 0.0);
        heights[level] = heights[level].max(self.height());
        self.children.iter().for_each(|child| child.measure(heights, level + 1));
    }

    /// Draws the card with the middle of its top at `x`, `y`, and all that is below it.
    fn draw(&self, f: &mut Formatter<'_>, (x, y): (f64, f64), heights: &[f64]) -> fmt::Result {
        let (scale, (columns, rows)) = (self.scale, self.board.size());
        let left = x - (columns + 0.6) * scale / 2.0;
        write!(f, r#"<g class="{}">"#, self.branch)?;
        write!(
            f,
            r#"<g transform="translate({left:.1} {y:.1}) scale({scale})">{}</g>"#,
            self.board
        )?;
        for ((line, class), number) in self.caption.iter().zip(1..) {
            text(f, class, (x, y + rows * scale + f64::from(number) * LINE), line)?;
        }
        writeln!(f, "</g>")?;

        let (foot, fork) = (y + self.height(), y + heights[0]);
        let mut edge = x - self.children.iter().map(|child| child.breadth).sum::<f64>() / 2.0;
        for child in &self.children {
            let (to_x, to_y) = (edge + child.breadth / 2.0, fork + DROP);
            let path = format!("M{x:.1} {foot:.1}V{fork:.1}L{to_x:.1} {:.1}v10", to_y - 12.0);
            writeln!(f, r#"<path class="branch {}" d="{path}"/>"#, child.branch)?;
            child.draw(f, (to_x, to_y), &heights[1..])?;
            edge += child.breadth;
        }
        Ok(())
    }
}

impl fmt::Display for Slide<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (root, mut heights) = (Card::new(self.panel, self.scale), Vec::new());
        root.measure(&mut heights, 0);
        let heading_width = self.heading.chars().count() as f64 * 1.7 * CHARACTER;
        let inner = root.breadth.max(heading_width).max(560.0);
        let characters = (inner / (1.1 * CHARACTER)) as usize;
        let footer: Vec<_> =
            self.footer.iter().flat_map(|line| textwrap::wrap(line, characters)).collect();

        let (width, top) = (inner + 2.0 * BORDER, BORDER + DROP);
        let bottom = top + heights.iter().map(|height| height + DROP).sum::<f64>() - DROP / 2.0;
        let height = bottom + footer.len() as f64 * 1.3 * LINE + BORDER;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}">"#
        )?;
        writeln!(f, "<title>{}</title>", escaped(self.heading))?;
        writeln!(f, "<style>{STYLE}{}</style>", board::STYLE)?;
        writeln!(f, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
        text(f, "heading", (width / 2.0, BORDER + LINE), self.heading)?;
        root.draw(f, (width / 2.0, top), &heights)?;
        for (line, number) in footer.iter().zip(1..) {
            text(f, "footer", (width / 2.0, bottom + f64::from(number) * 1.3 * LINE), line)?;
        }
        writeln!(f, "</svg>")
    }
}

/// What the marks in a tree mean, if it has any.
pub fn legend(panel: &Panel) -> Option<String> {
    panel.legend(["Yellow cells are", "★", "Linked cells are", "A red cell"])
}

fn text(f: &mut Formatter<'_>, class: &str, (x, y): (f64, f64), words: &str) -> fmt::Result {
    write!(f, r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{}</text>"#, escaped(words))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
