//! A game's lines, worked out once.

use super::Shape;
use super::symmetry::Symmetry;
use super::tally::Tally;
use crate::bits::BitSet;
use crate::rules::{Cell, DIRECTIONS, Game};

/// Which cells and lines of a game meet. A *line* is K cells in a row, column or diagonal.
pub(crate) struct Geometry<S: Shape> {
    pub cpu: S::Cpu,
    pub game: Game,
    pub all_cells: S::Cells,
    pub all_lines: S::Lines,
    /// Every way to turn or mirror the board that keeps the rules, except leaving it as it is.
    pub symmetries: Vec<Symmetry>,
    pub(super) tally: Tally<S>,
    cells_of: Vec<S::Cells>,
    through: Vec<S::Lines>,
    spoilt_by: Vec<S::Lines>,
}

impl<S: Shape> Geometry<S> {
    /// The geometry of `game`, unless it is too large for this shape.
    pub fn new(game: Game, cpu: S::Cpu) -> Option<Self> {
        if game.k() > S::MAX_K
            || game.area() > 64 * S::Cells::WORDS
            || lines(game).count() > 64 * S::Lines::WORDS
        {
            return None;
        }
        let (mut all_cells, mut all_lines) = (S::Cells::EMPTY, S::Lines::EMPTY);
        let mut cells_of = Vec::new();
        let mut through = vec![S::Lines::EMPTY; game.area()];
        let mut spoilt_by = through.clone();
        (0..game.area()).for_each(|cell| all_cells.insert(cell));
        for (line, (start, direction)) in lines(game).enumerate() {
            let at = |steps| game.step(start, direction, steps).map(|cell| game.index(cell));
            let k = game.k() as isize;
            all_lines.insert(line);
            cells_of.push(S::Cells::EMPTY);
            for cell in (0..k).filter_map(at) {
                cells_of[line].insert(cell);
                through[cell].insert(line);
            }
            if game.is_exact() {
                [-1, k].into_iter().filter_map(at).for_each(|cell| spoilt_by[cell].insert(line));
            }
        }
        let (symmetries, tally) =
            (Symmetry::all(game), Tally::new(all_lines, &through, &spoilt_by));
        Some(Self {
            cpu,
            game,
            all_cells,
            all_lines,
            symmetries,
            tally,
            cells_of,
            through,
            spoilt_by,
        })
    }

    #[inline(always)]
    pub fn cells_of(&self, line: usize) -> S::Cells {
        self.cells_of[line]
    }

    /// The cells that lie on any of these lines.
    #[inline(always)]
    pub fn cells_on(&self, lines: S::Lines) -> S::Cells {
        let mut cells = S::Cells::EMPTY;
        for line in lines.iter() {
            cells |= self.cells_of(line);
        }
        cells
    }

    #[inline(always)]
    pub fn through(&self, cell: usize) -> S::Lines {
        self.through[cell]
    }

    /// With `exact`, the lines that a stone on `cell` would make too long for its own side.
    #[inline(always)]
    pub fn spoilt_by(&self, cell: usize) -> S::Lines {
        self.spoilt_by[cell]
    }
}

/// The first cell and the direction of every line.
fn lines(game: Game) -> impl Iterator<Item = (Cell, (isize, isize))> {
    DIRECTIONS
        .into_iter()
        .flat_map(move |direction| game.cells().map(move |start| (start, direction)))
        .filter(move |&(start, direction)| {
            game.step(start, direction, game.k() as isize - 1).is_some()
        })
}
