//! A board drawn with its coordinates, in a layout that the notation reads back.

use std::{fmt, io};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use forcewin::{Cell, Game, Player, Position};

/// The styles of text output. Each only repeats what the characters say.
pub struct Palette {
    x: Style,
    o: Style,
    mark: Style,
    coordinate: Style,
    pub verdict: Style,
}

impl Palette {
    const COLOUR: Self = Self {
        x: AnsiColor::Cyan.on_default(),
        o: AnsiColor::Yellow.on_default(),
        mark: AnsiColor::Green.on_default().bold(),
        coordinate: Style::new().dimmed(),
        verdict: Style::new().bold(),
    };

    const PLAIN: Self = {
        let plain = Style::new();
        Self { x: plain, o: plain, mark: plain, coordinate: plain, verdict: plain }
    };

    /// Colour, if it is welcome on standard output.
    pub fn for_stdout() -> Self {
        match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => Self::PLAIN,
            _ => Self::COLOUR,
        }
    }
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
            if game.has_gravity() && game.columns() > 9 { ("", 3) } else { (" ", 2) };
        Self { margin, gap, pitch }
    }
}

pub struct Diagram<'a> {
    pub position: &'a Position,
    /// The cells to draw as `*`.
    pub marks: &'a [Cell],
    pub palette: &'a Palette,
}

impl Diagram<'_> {
    fn symbol(&self, cell: Cell) -> (char, Style) {
        match self.position.stone(cell) {
            Some(Player::X) => ('x', self.palette.x),
            Some(Player::O) => ('o', self.palette.o),
            None if self.marks.contains(&cell) => ('*', self.palette.mark),
            None => ('.', Style::new()),
        }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.position.game();
        let dim = self.palette.coordinate;
        let Layout { margin, gap, pitch } = Layout::of(game);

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
            let label: &dyn fmt::Display = if game.has_gravity() { &number } else { &letter };
            write!(f, "{label:>pitch$}")?;
        }
        writeln!(f, "{dim:#}")
    }
}
