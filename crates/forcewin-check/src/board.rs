//! The lines and the symmetries of a board.

use std::collections::HashMap;

use crate::game::Game;
use crate::set::Set;

/// K cells in a row, column or diagonal.
pub struct Line {
    cells: Vec<usize>,
    /// The cells just beyond its ends, where the board has them.
    flanks: [Option<usize>; 2],
    direction: usize,
}

pub fn lines(game: Game) -> Vec<Line> {
    let k = game.k as isize;
    let mut lines = Vec::new();
    for (direction, (right, up)) in [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().enumerate() {
        for start in 0..game.cells() {
            let along = |steps: isize| {
                let column = (start % game.columns).checked_add_signed(steps * right)?;
                let row = (start / game.columns).checked_add_signed(steps * up)?;
                game.cell(column, row)
            };
            if let Some(cells) = (0..k).map(along).collect() {
                lines.push(Line { cells, flanks: [along(-1), along(k)], direction });
            }
        }
    }
    lines
}

/// A way to turn or mirror the board, as the image of each cell and of each line.
pub struct Symmetry {
    pub cells: Vec<usize>,
    pub lines: Vec<usize>,
}

impl Symmetry {
    pub fn image<const C: usize>(&self, cells: Set<C>) -> Set<C> {
        cells.members().map(|cell| self.cells[cell]).collect()
    }
}

pub struct Board<const C: usize, const L: usize> {
    pub game: Game,
    pub all_cells: Set<C>,
    pub all_lines: Set<L>,
    /// For each line, its cells.
    pub cells_of: Vec<Set<C>>,
    /// For each line, the cells just beyond its ends.
    pub flanks_of: Vec<Set<C>>,
    /// For each line, a number that it shares with those parallel to it.
    pub direction_of: Vec<usize>,
    /// For each cell, the lines through it.
    pub through: Vec<Set<L>>,
    /// For each cell, the lines that it lies just beyond.
    pub flanked_by: Vec<Set<L>>,
    /// The symmetries that a proof may use, without the identity.
    pub symmetries: Vec<Symmetry>,
}

impl<const C: usize, const L: usize> Board<C, L> {
    pub fn new(game: Game) -> Self {
        let lines = lines(game);
        let mut through = vec![Set::NONE; game.cells()];
        let mut flanked_by = through.clone();
        for (index, line) in lines.iter().enumerate() {
            line.cells.iter().for_each(|&cell| through[cell].insert(index));
            line.flanks.iter().flatten().for_each(|&cell| flanked_by[cell].insert(index));
        }
        Self {
            game,
            all_cells: (0..game.cells()).collect(),
            all_lines: (0..lines.len()).collect(),
            cells_of: lines.iter().map(|line| line.cells.iter().copied().collect()).collect(),
            flanks_of: lines
                .iter()
                .map(|line| line.flanks.into_iter().flatten().collect())
                .collect(),
            direction_of: lines.iter().map(|line| line.direction).collect(),
            through,
            flanked_by,
            symmetries: symmetries(game, &lines),
        }
    }

    /// The cells that lie on any of `lines`.
    pub fn cells_on(&self, lines: Set<L>) -> Set<C> {
        lines.members().fold(Set::NONE, |cells, line| cells | self.cells_of[line])
    }

    /// The lines that pass through any of `cells`.
    pub fn lines_through(&self, cells: Set<C>) -> Set<L> {
        cells.members().fold(Set::NONE, |lines, cell| lines | self.through[cell])
    }

    /// Those of `lines` that lie wholly within `cells`.
    pub fn lines_within(&self, lines: Set<L>, cells: Set<C>) -> Set<L> {
        lines.members().filter(|&line| self.cells_of[line].is_within(cells)).collect()
    }

    /// A line's name, such as `a1-c3`.
    pub fn name(&self, line: usize) -> String {
        let names: Vec<_> =
            self.cells_of[line].members().map(|cell| self.game.name(cell)).collect();
        format!("{}-{}", names[0], names[names.len() - 1])
    }
}

fn symmetries(game: Game, lines: &[Line]) -> Vec<Symmetry> {
    // A line is known by its two ends, the lower first.
    let ends = |line: &Line| [line.cells[0], line.cells[game.k - 1]];
    let by_ends: HashMap<_, _> = lines.iter().map(ends).zip(0..).collect();
    let symmetry = |choice: u8| {
        let [mirror, flip, transpose] = [1, 2, 4].map(|bit| choice & bit != 0);
        let image = |cell: usize| {
            let (column, row) = (cell % game.columns, cell / game.columns);
            let column = if mirror { game.columns - 1 - column } else { column };
            let row = if flip { game.rows - 1 - row } else { row };
            if transpose { column * game.columns + row } else { row * game.columns + column }
        };
        let line_image = |[a, b]: [usize; 2]| by_ends[&[a.min(b), a.max(b)]];
        Symmetry {
            cells: (0..game.cells()).map(image).collect(),
            lines: lines.iter().map(|line| line_image(ends(line).map(image))).collect(),
        }
    };
    let choices = if game.columns == game.rows { 8 } else { 4 };
    let keeps_the_game = |&choice: &u8| match choice {
        1 => game.rule.has_mirror_symmetry(),
        _ => game.rule.has_every_symmetry(),
    };
    (1..choices).filter(keeps_the_game).map(symmetry).collect()
}
