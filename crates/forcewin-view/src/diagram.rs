//! A board drawn with its coordinates, in a layout that the notation reads back.

use std::fmt;

use anstyle::{AnsiColor, Style};
use forcewin::internal::Facts;
use forcewin::{Cell, Game, Move, Player, Position};

use crate::words::column_name;

/// The sign of an empty cell on which Black may not play.
pub const FORBIDDEN: &str = "-";

/// The styles of text output. The text says everything without them too.
pub struct Palette {
    x: Style,
    o: Style,
    mark: Style,
    foul: Style,
    coordinate: Style,
    pub verdict: Style,
}

impl Palette {
    pub const COLOUR: Self = Self {
        x: AnsiColor::Cyan.on_default(),
        o: AnsiColor::Yellow.on_default(),
        mark: AnsiColor::Green.on_default().bold(),
        foul: AnsiColor::Red.on_default().bold(),
        coordinate: Style::new().dimmed(),
        verdict: Style::new().bold(),
    };

    pub const PLAIN: Self = {
        let plain = Style::new();
        Self { x: plain, o: plain, mark: plain, foul: plain, coordinate: plain, verdict: plain }
    };
}

/// Where a diagram's columns are.
pub struct Layout {
    /// The width of the row numbers.
    pub margin: usize,
    pub gap: &'static str,
    /// The width of a cell, whose symbol is at its right.
    pub pitch: usize,
}

impl Layout {
    pub fn of(game: Game) -> Self {
        let margin = if game.rows() > 9 { 2 } else { 1 };
        // Column numbers of two digits need wider cells. The first cell stays where it is.
        let (gap, pitch) =
            if Facts::of(game).stones_fall && game.columns() > 9 { ("", 3) } else { (" ", 2) };
        Self { margin, gap, pitch }
    }
}

/// Labels that draw these moves as `*`.
pub(crate) fn stars(moves: &[Move]) -> Vec<(Cell, String)> {
    moves.iter().filter_map(|mv| Some((mv.cell()?, "*".into()))).collect()
}

pub struct Diagram<'a> {
    pub position: &'a Position,
    /// Other text for some cells. Cells widen to fit it.
    pub labels: &'a [(Cell, String)],
    pub palette: &'a Palette,
}

impl Diagram<'_> {
    fn symbol(&self, cell: Cell) -> (&str, Style) {
        let label = self.labels.iter().find(|(at, _)| *at == cell).map(|(_, text)| text.as_str());
        match (self.position.stone(cell), label) {
            (Some(Player::X), _) => (label.unwrap_or("x"), self.palette.x),
            (Some(Player::O), _) => (label.unwrap_or("o"), self.palette.o),
            (None, Some(label)) => (label, self.palette.mark),
            (None, None) if self.position.foul(cell).is_some() => (FORBIDDEN, self.palette.foul),
            (None, None) => (".", Style::new()),
        }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.position.game();
        let dim = self.palette.coordinate;
        let Layout { margin, gap, pitch } = Layout::of(game);
        let pitch = self.labels.iter().map(|(_, text)| text.len() + 1).fold(pitch, usize::max);

        for row in 0..game.rows() {
            write!(f, "{dim}{:>margin$}{dim:#}{gap}", game.rows() - row)?;
            for column in 0..game.columns() {
                let (symbol, style) = self.symbol(Cell::new(row, column));
                write!(f, "{style}{symbol:>pitch$}{style:#}")?;
            }
            writeln!(f)?;
        }
        write!(f, "{:margin$}{gap}{dim}", "")?;
        for column in 0..game.columns() {
            write!(f, "{:>pitch$}", column_name(game, column))?;
        }
        writeln!(f, "{dim:#}")
    }
}
