//! The places where a winning run can stand. Cells are numbered in board order.

use forcewin::{Cell, Game};

/// Where a line lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    Row(usize),
    Column(usize),
    /// From the top left to the bottom right.
    Falling,
    /// From the bottom left to the top right.
    Rising,
}

/// K cells in a row.
pub struct Line {
    pub track: Track,
    pub cells: Vec<usize>,
    /// The cells that would make the run longer.
    pub flanks: Vec<usize>,
}

/// Every line of a game.
pub struct Lines {
    pub game: Game,
    pub all: Vec<Line>,
}

impl Lines {
    pub fn new(game: Game) -> Self {
        let k = game.k() as isize;
        let mut all = Vec::new();
        for start in game.cells() {
            for (track, down, right) in [
                (Track::Row(start.row), 0, 1),
                (Track::Column(start.column), 1, 0),
                (Track::Falling, 1, 1),
                (Track::Rising, -1, 1),
            ] {
                let at = |steps: isize| {
                    let row = start.row.checked_add_signed(down * steps)?;
                    let column = start.column.checked_add_signed(right * steps)?;
                    (row < game.rows() && column < game.columns())
                        .then(|| index(game, Cell::new(row, column)))
                };
                if let Some(cells) = (0..k).map(at).collect() {
                    let flanks = [-1, k].into_iter().filter_map(at).collect();
                    all.push(Line { track, cells, flanks });
                }
            }
        }
        Self { game, all }
    }
}

pub fn area(game: Game) -> usize {
    game.rows() * game.columns()
}

pub fn index(game: Game, cell: Cell) -> usize {
    cell.row * game.columns() + cell.column
}
