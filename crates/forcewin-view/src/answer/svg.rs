//! One board in the look of its game, with the stones of a line of moves numbered.

use std::fmt::{self, Formatter};

use forcewin::internal::Facts;
use forcewin::{Cell, Game, Move, Player, Position};
use forcewin_analysis::lines::foul_by;

use crate::words::{a_foul, column_name};

/// The side of a cell, which is the unit of all other lengths.
const UNIT: f64 = 32.0;
/// The room around the cells, for the coordinates.
const MARGIN: f64 = 0.9;
/// The height of a line of the caption, and a generous width for its characters.
const LINE: f64 = 0.6;
const CHARACTER: f64 = 0.24;

#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// Black and white stones on the crossings of a wooden board.
    Stones,
    /// Red and yellow discs in a blue frame.
    Discs,
    /// Crosses and noughts in the cells.
    Marks,
}

pub struct Picture<'a> {
    pub position: &'a Position,
    /// Moves from the position on.
    pub line: &'a [Move],
    /// The verdict. It is not escaped, so it must not hold a user's text.
    pub caption: &'a str,
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let game = self.position.game();
        let [columns, rows] = [game.columns(), game.rows()].map(|side| side as f64);
        let width = (columns + 2.0 * MARGIN).max(8.0);
        let words = self.words();
        let caption = textwrap::wrap(&words, (width / CHARACTER) as usize);
        let height = rows + 2.0 * MARGIN + caption.len() as f64 * LINE;
        let (left, [wide, high]) = ((columns - width) / 2.0, [width, height].map(|it| it * UNIT));
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{wide:.0}" height="{high:.0}" viewBox="{:.1} {:.1} {wide:.1} {high:.1}" font-family="Helvetica,Arial,sans-serif" text-anchor="middle">"#,
            left * UNIT,
            -MARGIN * UNIT
        )?;
        writeln!(f, "<title>{words}</title>")?;
        rectangle(f, [left, -MARGIN, width, height], "#fff")?;
        self.board(f)?;
        self.stones(f)?;
        for (line, number) in caption.iter().zip(0..) {
            let y = rows + MARGIN + 0.2 + f64::from(number) * LINE;
            text(f, (columns / 2.0, y), 0.44, "#1c1917", line)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Picture<'_> {
    fn look(&self) -> Look {
        let game = self.position.game();
        match game.k() {
            _ if Facts::of(game).stones_fall => Look::Discs,
            5.. => Look::Stones,
            _ => Look::Marks,
        }
    }

    /// The caption, with the sides called as they look.
    fn words(&self) -> String {
        let names = match self.look() {
            Look::Stones => ["Black", "White"],
            Look::Discs => ["Red", "Yellow"],
            Look::Marks => ["X", "O"],
        };
        let name =
            |word| ["x", "o"].iter().position(|side| *side == word).map_or(word, |it| names[it]);
        let passes = (1..).zip(self.line).filter(|(_, mv)| **mv == Move::Pass);
        let notes = passes.map(|(ply, _)| format!(" Move {ply} is a pass.")).chain(self.foul());
        Vec::from_iter(self.caption.split(' ').map(name)).join(" ") + &String::from_iter(notes)
    }

    /// Why Black has not blocked the last stone, if he may not.
    fn foul(&self) -> Option<String> {
        let [earlier @ .., _, last] = self.line else { return None };
        self.position.after(self.line).ok()?.winner()?;
        let before = self.position.after(earlier).ok()?;
        let (name, foul) = (before.game().move_name(*last), a_foul(foul_by(&before, *last)?));
        Some(format!(" Black may not block on {name}, which is {foul}."))
    }

    fn board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let game = self.position.game();
        let [columns, rows] = [game.columns(), game.rows()].map(|side| side as f64);
        let frame = [-0.15, -0.15, columns + 0.3, rows + 0.3];
        match self.look() {
            Look::Stones => {
                rectangle(f, frame, "#e3b565")?;
                grid(f, game, 0.5, "#5b3f17")?;
                for cell in game.cells().filter(|&cell| is_star_point(game, cell)) {
                    disc(f, cell, 0.09, "#5b3f17", "none")?;
                }
            }
            Look::Discs => {
                rectangle(f, frame, "#1d4ed8")?;
                game.cells().try_for_each(|cell| disc(f, cell, 0.41, "#fff", "none"))?;
            }
            Look::Marks => grid(f, game, 0.0, "#a8a29e")?,
        }
        for row in 0..game.rows() {
            text(f, (-0.52, row as f64 + 0.5), 0.38, "#78716c", &(game.rows() - row).to_string())?;
        }
        for column in 0..game.columns() {
            let name = column_name(game, column);
            text(f, (column as f64 + 0.5, rows + 0.45), 0.38, "#78716c", &name)?;
        }
        Ok(())
    }

    fn stones(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { position, line: moves, .. } = *self;
        let end = position.replay(moves).expect("the moves are legal");
        let (run, is_marks) = (end.winning_run(), self.look() == Look::Marks);
        for &Cell { row, column } in run.iter().filter(|_| is_marks) {
            rectangle(f, [column as f64 + 0.04, row as f64 + 0.04, 0.92, 0.92], "#bbf7d0")?;
        }
        for cell in position.game().cells() {
            if let Some(side) = end.stone(cell) {
                let ink = self.stone(f, cell, side)?;
                let Some(ply) = moves.iter().position(|&it| it == cell) else { continue };
                // A cross or a nought has no room inside, so its number goes in the corner.
                let (x, y) = centre(cell);
                let (place, size) =
                    if is_marks { ((x + 0.35, y + 0.33), 0.3) } else { ((x, y), 0.48) };
                text(f, place, size, ink, &(ply + 1).to_string())?;
            } else if end.foul(cell).is_some() {
                cross(f, cell, 0.2, "#dc2626")?;
            }
        }
        let mut rings = run.into_iter().filter(|_| !is_marks);
        rings.try_for_each(|cell| disc(f, cell, 0.47, "none", "#16a34a"))
    }

    /// Draws a stone, and returns a colour in which its number can be read.
    fn stone(&self, f: &mut Formatter<'_>, cell: Cell, side: Player) -> Result<&str, fmt::Error> {
        match (self.look(), side) {
            (Look::Stones, Player::X) => disc(f, cell, 0.45, "#18181b", "none"),
            (Look::Stones, Player::O) => disc(f, cell, 0.44, "#fff", "#57534e"),
            (Look::Discs, Player::X) => disc(f, cell, 0.41, "#dc2626", "none"),
            (Look::Discs, Player::O) => disc(f, cell, 0.41, "#facc15", "none"),
            (Look::Marks, Player::X) => cross(f, cell, 0.2, "#1d4ed8"),
            (Look::Marks, Player::O) => disc(f, cell, 0.23, "none", "#c2410c"),
        }?;
        Ok(if side == Player::X && self.look() != Look::Marks { "#fff" } else { "#18181b" })
    }
}

/// The centre of a large board, and the fourth crossing from each corner.
fn is_star_point(game: Game, Cell { row, column }: Cell) -> bool {
    let places = [(row, game.rows()), (column, game.columns())];
    let all = |test: fn(usize, usize) -> bool| {
        places.iter().all(|&(at, side)| side > 8 && test(at, side))
    };
    all(|at, side| 2 * at + 1 == side) || all(|at, side| at == 3 || at + 4 == side)
}

fn centre(cell: Cell) -> (f64, f64) {
    (cell.column as f64 + 0.5, cell.row as f64 + 0.5)
}

/// Draws lines a cell apart. The outermost lie `inset` within the board's edge.
fn grid(f: &mut Formatter<'_>, game: Game, inset: f64, colour: &str) -> fmt::Result {
    let [wide, high] = [game.columns(), game.rows()].map(|side| side as f64 - 2.0 * inset);
    let (at, [across, down]) =
        (|step: usize| (step as f64 + inset) * UNIT, [wide, high].map(|it| it * UNIT));
    let uprights = (0..=wide as usize).map(|step| format!("M{} {}v{down}", at(step), at(0)));
    let levels = (0..=high as usize).map(|step| format!("M{} {}h{across}", at(0), at(step)));
    writeln!(f, r#"<path d="{}" stroke="{colour}"/>"#, String::from_iter(uprights.chain(levels)))
}

fn rectangle(f: &mut Formatter<'_>, sizes: [f64; 4], fill: &str) -> fmt::Result {
    let [x, y, width, height] = sizes.map(|size| size * UNIT);
    writeln!(
        f,
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="6" fill="{fill}"/>"#
    )
}

fn disc(f: &mut Formatter<'_>, cell: Cell, radius: f64, fill: &str, stroke: &str) -> fmt::Result {
    let (x, y) = centre(cell);
    let ([x, y, radius], width) =
        ([x, y, radius].map(|it| it * UNIT), if fill == "none" { 3 } else { 1 });
    writeln!(
        f,
        r#"<circle cx="{x}" cy="{y}" r="{radius:.1}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>"#
    )
}

fn cross(f: &mut Formatter<'_>, cell: Cell, reach: f64, colour: &str) -> fmt::Result {
    let (x, y) = centre(cell);
    let [x, y, side] = [x - reach, y - reach, 2.0 * reach].map(|it| it * UNIT);
    let path = format!("M{x:.1} {y:.1}l{side:.1} {side:.1}m0 -{side:.1}l-{side:.1} {side:.1}");
    writeln!(f, r#"<path d="{path}" stroke="{colour}" stroke-width="3" stroke-linecap="round"/>"#)
}

/// Writes `words` with their middle at a point.
fn text(
    f: &mut Formatter<'_>,
    (x, y): (f64, f64),
    size: f64,
    colour: &str,
    words: &str,
) -> fmt::Result {
    let [x, y, size] = [x, y + 0.35 * size, size].map(|it| it * UNIT);
    writeln!(
        f,
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{colour}">{words}</text>"#
    )
}
