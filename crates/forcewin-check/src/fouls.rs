//! Renju's foul test.

use crate::board::Board;
use crate::set::Set;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Wins,
    Foul,
    /// No foul, and no win.
    Good,
}

/// A cell to be judged, with a black stone put on it.
#[derive(Clone, Copy)]
pub struct Point<'a, const C: usize, const L: usize> {
    pub board: &'a Board<C, L>,
    pub cell: usize,
    pub black: Set<C>,
    pub white: Set<C>,
}

/// A cell that would make a straight four with a point.
struct Sequel {
    cell: usize,
    direction: usize,
}

impl<'a, const C: usize, const L: usize> Point<'a, C, L> {
    pub fn new(board: &'a Board<C, L>, [black, white]: [Set<C>; 2], cell: usize) -> Self {
        Self { board, cell, black: black.with(cell), white }
    }

    pub fn verdict(self) -> Verdict {
        self.verdict_at_sight().unwrap_or_else(|| {
            let mut threes = self.threes();
            threes.retain(|sequel| self.then(sequel).verdict() == Verdict::Good);
            if spans_two_directions(&threes) { Verdict::Foul } else { Verdict::Good }
        })
    }

    /// The verdict, unless the point is doubtful: it seems to make two threes, so its sequels decide.
    pub fn verdict_at_sight(self) -> Option<Verdict> {
        if self.live_lines(5).next().is_some() {
            Some(Verdict::Wins)
        } else if self.is_overline() || self.has_two_fours() {
            Some(Verdict::Foul)
        } else if spans_two_directions(&self.threes()) {
            None
        } else {
            Some(Verdict::Good)
        }
    }

    /// The sequels, each with this point in place.
    pub fn sequels(self) -> impl Iterator<Item = Self> {
        self.threes().into_iter().map(move |sequel| self.then(&sequel))
    }

    /// The lines through the point.
    pub fn lines(self) -> impl Iterator<Item = usize> {
        self.board.through[self.cell].members()
    }

    pub fn black_stones(self, line: usize) -> Set<C> {
        self.board.cells_of[line] & self.black
    }

    pub fn is_clear(self, line: usize) -> bool {
        (self.board.cells_of[line] & self.white).is_empty()
    }

    fn is_flanked(self, line: usize) -> bool {
        !(self.board.flanks_of[line] & self.black).is_empty()
    }

    /// Black's live lines through the point that hold so many stones.
    fn live_lines(self, stones: usize) -> impl Iterator<Item = usize> {
        self.lines().filter(move |&line| {
            self.black_stones(line).len() == stones && self.is_clear(line) && !self.is_flanked(line)
        })
    }

    fn is_overline(self) -> bool {
        self.lines().any(|line| self.black_stones(line).len() == 5 && self.is_flanked(line))
    }

    fn has_two_fours(self) -> bool {
        let mut fours = self.live_lines(4).map(|line| self.black_stones(line));
        fours.next().is_some_and(|first| fours.any(|four| four != first))
    }

    /// A three is two live lines that share four cells: three stones, and the sequel.
    fn threes(self) -> Vec<Sequel> {
        let mut sequels = Vec::new();
        for line in self.live_lines(3) {
            for other in self.live_lines(3).filter(|&other| other > line) {
                let shared = self.board.cells_of[line] & self.board.cells_of[other];
                let gaps = shared - self.black;
                if shared.len() == 4 && gaps.len() == 1 {
                    let direction = self.board.direction_of[line];
                    sequels.extend(gaps.members().map(|cell| Sequel { cell, direction }));
                }
            }
        }
        sequels
    }

    fn then(self, sequel: &Sequel) -> Self {
        Self::new(self.board, [self.black, self.white], sequel.cell)
    }
}

fn spans_two_directions(sequels: &[Sequel]) -> bool {
    sequels.iter().any(|sequel| sequel.direction != sequels[0].direction)
}
