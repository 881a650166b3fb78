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
    /// The rows, the columns, and the diagonals of either kind.
    pub directions: [S::Lines; 4],
    /// Every way to turn or mirror the board that keeps the rules, except leaving it as it is.
    pub symmetries: Vec<Symmetry>,
    pub(super) tally: Tally<S>,
    cells_of: Vec<S::Cells>,
    through: Vec<S::Lines>,
    spoilt_by: Vec<S::Lines>,
    overlapped_from: Vec<[S::Lines; 2]>,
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
        let mut overlapped_from = vec![[S::Lines::EMPTY; 2]; game.area()];
        let mut directions = [S::Lines::EMPTY; 4];
        (0..game.area()).for_each(|cell| all_cells.insert(cell));
        for (line, (start, direction)) in lines(game).enumerate() {
            let at =
                |steps| game.step(start, DIRECTIONS[direction], steps).map(|cell| game.index(cell));
            let k = game.k() as isize;
            all_lines.insert(line);
            directions[direction].insert(line);
            for (end, (cell, beyond_other_end)) in [(0, k), (k - 1, -1)].into_iter().enumerate() {
                if let (Some(cell), Some(_)) = (at(cell), at(beyond_other_end)) {
                    overlapped_from[cell][end].insert(line);
                }
            }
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
            directions,
            symmetries,
            tally,
            cells_of,
            through,
            spoilt_by,
            overlapped_from,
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

    /// The cells that lie on at least one of these lines, and those on at least two.
    #[inline(always)]
    pub fn coverage(&self, lines: S::Lines) -> [S::Cells; 2] {
        let (mut once, mut twice) = (S::Cells::EMPTY, S::Cells::EMPTY);
        for line in lines.iter() {
            twice |= once & self.cells_of(line);
            once |= self.cells_of(line);
        }
        [once, twice]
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

    /// The lines that start on `cell` and are overlapped by the next one, and those that end on it
    /// and are overlapped by the one before.
    #[inline(always)]
    pub fn overlapped_from(&self, cell: usize) -> [S::Lines; 2] {
        self.overlapped_from[cell]
    }
}

/// The first cell of every line and the number of its direction. Lines that overlap in all but one
/// cell follow each other.
fn lines(game: Game) -> impl Iterator<Item = (Cell, usize)> {
    DIRECTIONS.into_iter().enumerate().flat_map(move |(number, direction)| {
        let step = move |cell: &Cell, steps| game.step(*cell, direction, steps);
        game.cells()
            .filter(move |edge| step(edge, -1).is_none())
            .flat_map(move |edge| std::iter::successors(Some(edge), move |cell| step(cell, 1)))
            .filter(move |start| step(start, game.k() as isize - 1).is_some())
            .map(move |start| (start, number))
    })
}
