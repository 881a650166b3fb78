//! The moves that Renju forbids to Black, and the cells on which such a verdict rests.
//!
//! `docs/proof-format-renju.md` has the rules and the terms, and argues the grounds.

use std::fmt;

use super::{CellSet, Direction, Game, Player};
use crate::bits::BitSet;

/// Why Renju forbids a cell to Black. A move that makes exactly five is never a foul.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Foul {
    /// It makes six or more in a row.
    Overline,
    /// It makes two fours, on one line or on two.
    DoubleFour,
    /// It makes two threes that could each become a straight four by a legal move.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Five,
    Foul(Foul),
    Legal,
}

/// Judges the empty cells of a Renju board.
#[derive(Clone, Copy)]
pub(crate) struct Referee {
    pub game: Game,
    pub black: CellSet,
    pub white: CellSet,
}

impl Referee {
    pub fn foul(&self, cell: usize) -> Option<Foul> {
        match self.verdict(cell) {
            Verdict::Foul(foul) => Some(foul),
            Verdict::Five | Verdict::Legal => None,
        }
    }

    /// Some cells, among which is every foul: each has four black stones within four steps of it.
    pub fn suspects(&self) -> CellSet {
        let (game, mut near) = (self.game, [0_u8; Game::MAX_CELLS]);
        for stone in self.black.iter().map(|index| game.cell(index)) {
            for direction in Direction::ALL {
                let cells = (-4..5).filter_map(|steps| game.step(stone, direction, steps));
                cells.for_each(|cell| near[game.index(cell)] += 1);
            }
        }
        CellSet::of((0..game.area()).filter(|&index| near[index] >= 4)) - self.black - self.white
    }

    /// Whether `cell` is legal, and stays so whatever stones White adds.
    pub fn is_plainly_legal(&self, cell: usize) -> bool {
        matches!(at_sight(&self.views(cell)), Some(Verdict::Five | Verdict::Legal))
    }

    /// The four sets of a zone. While extra stones of `side` keep to that zone, the verdict on
    /// `cell` stays the same, foul or not.
    pub fn grounds(&self, cell: usize, side: Player) -> [CellSet; 4] {
        let mut sets = [CellSet::EMPTY; 4];
        self.add_grounds(cell, self.foul(cell).is_some(), side, &mut sets);
        (1..4).for_each(|set| sets[set] |= sets[set - 1]);
        sets
    }

    fn verdict(&self, cell: usize) -> Verdict {
        let views = self.views(cell);
        at_sight(&views).unwrap_or_else(|| {
            let after = self.with(cell);
            let is_real = |view: &&View| {
                view.cells(view.sequels()).any(|sequel| after.verdict(sequel) == Verdict::Legal)
            };
            match views.iter().filter(is_real).nth(1) {
                Some(_) => Verdict::Foul(Foul::DoubleThree),
                None => Verdict::Legal,
            }
        })
    }

    fn add_grounds(&self, cell: usize, is_foul: bool, side: Player, sets: &mut [CellSet; 4]) {
        let without_white = Self { white: CellSet::EMPTY, ..*self };
        if side == Player::O && !is_foul && without_white.is_plainly_legal(cell) {
            return;
        }
        let views = self.views(cell);
        for view in &views {
            for line in view.lines() {
                let (stones, is_clear) = ((view.black & line).count_ones(), view.white & line == 0);
                let (set, bits) = match (side, stones, is_foul) {
                    (Player::O, 3.., false) => (1, line & view.white),
                    _ if !is_clear => continue,
                    (Player::O, 3.., true) => (1, line),
                    (Player::O, ..) => continue,
                    (Player::X, 3.., _) => (1, line | flanks(line)),
                    (Player::X, _, true) => (5 - stones, line & !MIDDLE),
                    (Player::X, _, false) => (3 - stones, line & !MIDDLE),
                };
                sets[set as usize - 1] |= CellSet::of(view.cells(bits));
            }
        }
        if at_sight(&views).is_none() {
            let after = self.with(cell);
            for sequel in views.iter().flat_map(|view| view.cells(view.sequels())) {
                match (is_foul, after.verdict(sequel)) {
                    (true, Verdict::Legal) => after.add_grounds(sequel, false, side, sets),
                    (false, Verdict::Foul(_)) => after.add_grounds(sequel, true, side, sets),
                    _ => {}
                }
            }
        }
    }

    fn with(mut self, cell: usize) -> Self {
        self.black.insert(cell);
        self
    }

    fn views(&self, cell: usize) -> [View; 4] {
        let (game, at) = (self.game, self.game.cell(cell));
        Direction::ALL.map(|direction| {
            let (down, right) = direction.step();
            let stride = down * game.columns() as isize + right;
            let mut view = View { cell, stride, black: MIDDLE, white: 0, board: 0 };
            let room = |down, right| {
                let along = |step, at: usize, size: usize| match step {
                    1 => size - 1 - at,
                    -1 => at,
                    _ => size + REACH as usize,
                };
                let rows = along(down, at.row, game.rows());
                REACH.min(rows.min(along(right, at.column, game.columns())) as isize)
            };
            for steps in -room(-down, -right)..room(down, right) + 1 {
                let (index, shift) = (cell.wrapping_add_signed(steps * stride), steps + REACH);
                view.board |= 1 << shift;
                view.black |= u32::from(self.black.contains(index)) << shift;
                view.white |= u32::from(self.white.contains(index)) << shift;
            }
            view
        })
    }
}

/// The verdict, unless the cell is doubtful: it has two threes, which may be false.
fn at_sight(views: &[View; 4]) -> Option<Verdict> {
    let (mut fours, mut threes, mut is_overline) = (0, 0, false);
    for view in views.iter().filter(|view| view.black.count_ones() >= 3) {
        match view.run() {
            5 => return Some(Verdict::Five),
            6.. => is_overline = true,
            _ => {}
        }
        fours += view.fours();
        threes += u32::from(view.sequels() != 0);
    }
    match (is_overline, fours, threes) {
        (true, ..) => Some(Verdict::Foul(Foul::Overline)),
        (_, 2.., _) => Some(Verdict::Foul(Foul::DoubleFour)),
        (.., 2..) => None,
        _ => Some(Verdict::Legal),
    }
}

/// How far a view reaches each way: to the flanks of the lines through its middle.
const REACH: isize = 5;
const MIDDLE: u32 = 1 << REACH;

/// Eleven cells in a row, one bit each, with a black stone on the middle one.
struct View {
    cell: usize,
    stride: isize,
    black: u32,
    white: u32,
    /// The cells that are on the board.
    board: u32,
}

impl View {
    /// The length of the black run through the middle.
    fn run(&self) -> u32 {
        (self.black >> REACH).trailing_ones() + (self.black << (32 - REACH)).leading_ones()
    }

    /// The lines of five through the middle.
    fn lines(&self) -> impl Iterator<Item = u32> {
        (1..=5).map(|start| 0b11111 << start).filter(|line| line & !self.board == 0)
    }

    /// Whether Black has so many `stones` on a line, and could make exactly five of them.
    fn has(&self, stones: u32, line: u32) -> bool {
        let is_live = line & (self.white | !self.board) | flanks(line) & self.black == 0;
        is_live && (line & self.black).count_ones() == stones
    }

    fn fours(&self) -> u32 {
        let fours = self.lines().filter(|&line| self.has(4, line)).map(|line| line & self.black);
        // The two lines of a straight four have the same stones.
        let count = |(count, last), four| (count + u32::from(four != last), four);
        fours.fold((0, 0), count).0
    }

    /// The cells on which one more stone makes a straight four with the middle.
    fn sequels(&self) -> u32 {
        let is_three = |&four: &u32| {
            let is_open = self.has(3, four | four << 1) && self.has(3, four | four >> 1);
            is_open && (four & self.black).count_ones() == 3
        };
        let threes = (2..=5).map(|start| 0b1111 << start).filter(is_three);
        threes.fold(0, |sequels, four| sequels | four & !self.black)
    }

    fn cells(&self, bits: u32) -> impl Iterator<Item = usize> {
        let steps = (-REACH..=REACH).filter(move |at| (bits & self.board) >> (at + REACH) & 1 == 1);
        steps.map(|steps| self.cell.wrapping_add_signed(steps * self.stride))
    }
}

/// The cells just beyond the ends of a line.
fn flanks(line: u32) -> u32 {
    (line << 1 | line >> 1) & !line
}

#[cfg(test)]
mod tests;
