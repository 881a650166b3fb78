//! Finding a winning run among one side's stones.

use std::ops::RangeInclusive;

use super::{Cell, CellSet, Direction, Facts, Game, Player, Position};
use crate::bits::{BitSet, Bits};

/// Whether a stone on `cell`, with these others, is part of a winning run.
pub(super) fn wins_through(game: Game, side: Player, stones: &CellSet, cell: Cell) -> bool {
    Direction::ALL
        .into_iter()
        .any(|direction| winning_steps(game, side, stones, cell, direction).is_some())
}

/// The cells of a winning run among these stones, in order.
pub(super) fn find(game: Game, side: Player, stones: &CellSet) -> Option<Vec<Cell>> {
    stones.iter().map(|index| game.cell(index)).find_map(|cell| {
        Direction::ALL.into_iter().find_map(|direction| {
            let steps = winning_steps(game, side, stones, cell, direction)?;
            steps.map(|steps| game.step(cell, direction, steps)).collect()
        })
    })
}

/// How far the run through `cell` reaches in a direction and against it, if it wins.
#[inline]
fn winning_steps(
    game: Game,
    side: Player,
    stones: &CellSet,
    cell: Cell,
    direction: Direction,
) -> Option<RangeInclusive<isize>> {
    let ((down, right), index) = (direction.step(), game.index(cell));
    let stride = down * game.columns() as isize + right;
    // Most runs end at once, and a cell's number is cheaper to find than the cell.
    let owned = |&steps: &isize| {
        let at = index.wrapping_add_signed(steps * stride);
        at < game.area() && stones.contains(at) && game.step(cell, direction, steps).is_some()
    };
    let ahead = (1..).take_while(owned).count();
    let behind = (1..).map(|steps| -steps).take_while(owned).count();
    let length = behind + 1 + ahead;
    let wins =
        length == game.k() || (length > game.k() && Facts::of_side(game, side).any_full_line_wins);
    wins.then(|| -(behind as isize)..=ahead as isize)
}

/// Whether x's stones hold a winning run anywhere, and whether o's do.
pub(super) fn winners(game: Game, stones: &[CellSet; 2]) -> [bool; 2] {
    let has_win = |side: Player| {
        let stones = &stones[side as usize];
        suspects(game, *stones).iter().any(|at| wins_through(game, side, stones, game.cell(at)))
    };
    [Player::X, Player::O].map(has_win)
}

/// Some of the stones, among which is the first of every run of K.
///
/// On a board of one word, those are the ones with K - 1 others at equal strides behind them. That
/// takes in runs that wrap round an edge, but leaves few to look at.
fn suspects(game: Game, stones: CellSet) -> CellSet {
    if game.area() > 64 {
        return stones;
    }
    let word = stones.0[0];
    let starts = Direction::ALL.map(Direction::step).map(|(down, right)| {
        let stride = (down * game.columns() as isize + right) as u32;
        (1..game.k() as u32).fold(word, |starts, steps| starts & word.unbounded_shr(steps * stride))
    });
    Bits([starts.iter().fold(0, |all, starts| all | starts)]).resize()
}

/// Finds runs by shifts, on a board of one word that has lines in all four directions.
#[derive(Clone, Copy)]
pub struct RunFinder {
    game: Game,
    /// For each direction, three shifts that each up to double the length of the runs found.
    shifts: [[u64; 3]; 4],
    /// For each direction, the cells on which a run can start without leaving the board's side.
    starts: [u64; 4],
}

impl RunFinder {
    /// The finder for `game`, if its board is of that kind, its rule is freestyle and it has no
    /// gravity.
    pub fn new(game: Game) -> Option<Self> {
        let (k, facts) = (game.k(), Facts::of(game));
        let is_freestyle = facts.may_take_any_cell && facts.any_full_line_wins;
        if game.area() > 64 || k > game.columns().min(game.rows()) || !is_freestyle {
            return None;
        }
        let shifts = Direction::ALL.map(Direction::step).map(|(down, right)| {
            let stride = (down * game.columns() as isize + right) as usize;
            [1, 2, 4].map(|found| (k.saturating_sub(found).min(found) * stride) as u64)
        });
        let starts = Direction::ALL.map(|direction| {
            let starts =
                game.cells().filter(|&at| game.step(at, direction, k as isize - 1).is_some());
            starts.map(|cell| 1 << game.index(cell)).sum()
        });
        Some(Self { game, shifts, starts })
    }

    /// The position with these stones of x and of o and with x to move, unless the game is over.
    #[inline(always)]
    pub fn unfinished(&self, [x, o]: [Bits<1>; 2]) -> Option<Position> {
        let is_full = (x | o).0[0].trailing_ones() as usize == self.game.area();
        (!is_full && !self.finds_any([x.0[0], o.0[0]]))
            .then(|| Position::in_play(self.game, [x.resize(), o.resize()], Player::X))
    }

    /// Whether either side has a winning run.
    #[inline(always)]
    fn finds_any(&self, stones: [u64; 2]) -> bool {
        let mut found = [0; 2];
        for (shifts, starts) in self.shifts.iter().zip(self.starts) {
            let runs = shifts.iter().fold(stones, |runs, shift| runs.map(|run| run & run >> shift));
            found = [0, 1].map(|side| found[side] | runs[side] & starts);
        }
        found != [0; 2]
    }
}
