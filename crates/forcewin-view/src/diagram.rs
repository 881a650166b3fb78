//! A board drawn with its coordinates, in a layout that the notation reads back.

use std::fmt;

use anstyle::{AnsiColor, Style};
use forcewin::internal::Facts;
use forcewin::{Cell, Game, Move, Player, Position};

/// The sign of an empty cell on which Black may not play.
pub const FORBIDDEN: &str = "-";

/// The styles of text output. Each only repeats what the characters say.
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

pub struct Diagram<'a> {
    pub position: &'a Position,
    /// The cells to draw as `*`.
    pub marks: &'a [Move],
    pub palette: &'a Palette,
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels: Vec<_> =
            self.marks.iter().filter_map(|mv| Some((mv.cell()?, "*".into()))).collect();
        Labelled { position: self.position, labels: &labels, palette: self.palette }.fmt(f)
    }
}

/// A diagram with other text in some cells. Cells widen to fit it.
pub struct Labelled<'a> {
    pub position: &'a Position,
    pub labels: &'a [(Cell, String)],
    pub palette: &'a Palette,
}

impl Labelled<'_> {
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

impl fmt::Display for Labelled<'_> {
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
        for (number, letter) in (1..=game.columns()).zip('a'..) {
            let label: &dyn fmt::Display =
                if Facts::of(game).stones_fall { &number } else { &letter };
            write!(f, "{label:>pitch$}")?;
        }
        writeln!(f, "{dim:#}")
    }
}
