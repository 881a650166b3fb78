//! Pairing strategies.
//!
//! If disjoint pairs of empty cells put a whole pair in every open line, the defender holds, even
//! moving second: he answers a move in a pair with its other cell. One pair may serve several lines.
//!
//! The search for pairs is greedy with a little backtracking. Missing a pairing costs only time.

use crate::bits::BitSet;
use crate::board::{Board, Gaps, Geometry, Largest, MakerBreaker, Shape, Tiers};
use crate::rules::{Cell, Facts, Game, Player, Position};
use crate::system::{Cpu, Portable};

/// What it is worth to serve a line, and costs to take a cell from it, by its tier.
const URGENCY: [u32; 4] = [29, 4, 3, 1];
/// The extra worth of every line that a pair serves.
const SERVICE: u32 = 4;
/// A second-best pair is worth a try only if it falls short of the best by no more than this.
const NEAR_MISS: i32 = 10;
/// How many pairs the second tries may place in all.
const PATIENCE: i32 = 41;

impl Position {
    /// Pairs of empty cells that keep `attacker` from winning, whoever is to move: each line that he
    /// could still fill holds a whole pair, so his opponent answers a move in a pair with its other
    /// cell.
    ///
    /// The search is quick and may miss a pairing. With gravity it never gives one, since the other
    /// cell may not be playable, and nor for Black in Renju.
    ///
    /// ```
    /// use forcewin::{Game, Player, Position};
    ///
    /// assert!(Position::new(Game::new(5, 4, 5)?).pairing(Player::X).is_some());
    /// assert!(Position::new(Game::TICTACTOE).pairing(Player::X).is_none());
    /// # Ok::<(), forcewin::GameError>(())
    /// ```
    pub fn pairing(&self, attacker: Player) -> Option<Vec<[Cell; 2]>> {
        let game = self.game();
        if !Facts::of_side(game, attacker.opponent()).may_take_any_cell || self.winner().is_some() {
            return None;
        }
        let geometry = Geometry::<Largest<Portable>>::new(game, Portable)?.attacked_by(attacker);
        let position = MakerBreaker::new(&geometry, &Board::new(&geometry, self, attacker));
        let cells = |pair: &[usize; 2]| pair.map(|index| game.cell(index));
        Some(Pairing::new().find(&geometry, &position).ok()?.iter().map(cells).collect())
    }
}

/// The search, and its working memory.
pub(crate) struct Pairing<S: Shape> {
    pairs: Vec<[usize; 2]>,
    forks: Vec<Fork<S>>,
}

/// The lines that have no pair yet, and the cells that are in none.
#[derive(Clone, Copy)]
struct Rest<S: Shape> {
    free: S::Cells,
    lines: S::Lines,
    gaps: Gaps<S>,
}

/// A point at which the second-best pair was nearly as good, so that the search may come back to
/// it. `regret` is how much less that pair was worth.
#[derive(Clone, Copy)]
struct Fork<S: Shape> {
    rest: Rest<S>,
    placed: usize,
    other: Choice,
    regret: i32,
}

/// A pair and its worth in one number, so that the greater is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice(i64);

impl Choice {
    const NONE: Self = Self(i64::MIN / 2);

    #[inline(always)]
    fn new(worth: i32, one: usize, other: usize) -> Self {
        Self(i64::from(worth) << 32 | i64::from(!(one as u16)) << 16 | i64::from(!(other as u16)))
    }

    #[inline(always)]
    fn worth(self) -> i32 {
        (self.0 >> 32) as i32
    }

    #[inline(always)]
    fn pair(self) -> [usize; 2] {
        [!(self.0 >> 16) as u16, !self.0 as u16].map(usize::from)
    }
}

impl<S: Shape> Pairing<S> {
    pub fn new() -> Self {
        Self { pairs: Vec::new(), forks: Vec::new() }
    }

    /// A pairing of the open lines, or else how many of them the first try left without a pair.
    #[inline(always)]
    pub fn find(
        &mut self,
        geometry: &Geometry<S>,
        position: &MakerBreaker<S>,
    ) -> Result<&[[usize; 2]], u32> {
        geometry.cpu.run(
            #[inline(always)]
            || self.search(geometry, position),
        )?;
        Ok(&self.pairs)
    }

    #[inline(always)]
    fn search(&mut self, geometry: &Geometry<S>, position: &MakerBreaker<S>) -> Result<(), u32> {
        self.pairs.clear();
        self.forks.clear();
        let mut rest = Rest { free: position.empty, lines: position.open, gaps: position.gaps };
        let mut missed = 0;
        while !self.extend(geometry, &mut rest, missed == 0) {
            let starved = rest.gaps.at_most(1, rest.lines);
            missed += starved.len();
            rest.lines -= starved;
        }
        if missed == 0 || (missed == 1 && self.try_forks(geometry)) { Ok(()) } else { Err(missed) }
    }

    /// Takes the other way at one fork after another, the closest calls first.
    #[inline(always)]
    fn try_forks(&mut self, geometry: &Geometry<S>) -> bool {
        let first_try = self.pairs.len();
        let mut patience = PATIENCE;
        while patience > 0
            && let Some(index) = (0..self.forks.len()).min_by_key(|&index| self.forks[index].regret)
        {
            let Fork { mut rest, placed, other, .. } = self.forks.swap_remove(index);
            self.pairs.truncate(first_try);
            self.place(geometry, &mut rest, other.pair());
            if self.extend(geometry, &mut rest, false) {
                self.pairs.drain(placed..first_try);
                return true;
            }
            patience -= (self.pairs.len() - first_try) as i32;
        }
        false
    }

    /// Gives the neediest line its best pair, until all have one or some line has no room for one.
    #[inline(always)]
    fn extend(&mut self, geometry: &Geometry<S>, rest: &mut Rest<S>, note_forks: bool) -> bool {
        while rest.gaps.at_most(1, rest.lines).is_empty() {
            let tiers = rest.gaps.tiers(rest.lines);
            let pair = if let Some(line) = tiers.0[0].first() {
                let mut cells = (geometry.cells_of(line) & rest.free).iter();
                [(); 2].map(|()| cells.next().expect("the line has two gaps"))
            } else if let Some(line) = tiers.0[1..].iter().find_map(|tier| tier.first()) {
                let [best, other] = best_two(geometry, rest, &tiers, line);
                let regret = best.worth() - other.worth();
                if note_forks && regret <= NEAR_MISS {
                    self.forks.push(Fork { rest: *rest, placed: self.pairs.len(), other, regret });
                }
                best.pair()
            } else {
                return true;
            };
            self.place(geometry, rest, pair);
        }
        false
    }

    #[inline(always)]
    fn place(&mut self, geometry: &Geometry<S>, rest: &mut Rest<S>, pair: [usize; 2]) {
        let (one, other) = (geometry.through(pair[0]), geometry.through(pair[1]));
        rest.lines -= one & other;
        rest.gaps = rest.gaps.counted_down(one ^ other);
        rest.free.remove(pair[0]);
        rest.free.remove(pair[1]);
        self.pairs.push(pair);
    }
}

/// The two pairs in `line` that serve the most lines and take cells from the fewest.
#[inline(always)]
fn best_two<S: Shape>(
    geometry: &Geometry<S>,
    rest: &Rest<S>,
    tiers: &Tiers<S>,
    line: usize,
) -> [Choice; 2] {
    let mut seen = [(0, 0); Game::MAX_SIDE];
    let seen = &mut seen[..S::MAX_K];
    let mut best = [Choice::NONE; 2];
    for (count, cell) in (geometry.cells_of(line) & rest.free).iter().enumerate() {
        let lines = geometry.through(cell);
        let cost = tiers.weigh(lines, URGENCY);
        for &(other, other_cost) in &seen[..count] {
            let served =
                tiers.weigh(lines & geometry.through(other), URGENCY.map(|u| 2 * u + SERVICE));
            let choice = Choice::new(served as i32 - (cost + other_cost) as i32, other, cell);
            best = [best[0].max(choice), best[1].max(best[0].min(choice))];
        }
        seen[count] = (cell, cost);
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{for_each_case, open_games};

    #[test]
    fn a_pairing_covers_every_live_line_and_the_attacker_never_beats_one() {
        let (mut pairing, mut found) = (Pairing::new(), 0);
        for game in open_games() {
            for_each_case(game, |case| {
                let (geometry, attacker) = (case.geometry, case.position.turn());
                let board = case.board(attacker);
                let Ok(pairs) = pairing.find(geometry, &MakerBreaker::new(geometry, &board)) else {
                    return;
                };
                let (mut free, mut lines) =
                    (board.empty(), board.live(crate::board::Side::Attacker));
                for &[one, other] in pairs {
                    assert!(one != other && free.contains(one) && free.contains(other));
                    free -= BitSet::of([one, other]);
                    lines -= geometry.through(one) & geometry.through(other);
                }
                assert!(
                    lines.is_empty() && !case.wins(attacker, game.area()),
                    "{:?}",
                    case.position
                );
                found += pairs.len();
            });
        }
        assert!(found > 10_000, "{found}");
    }
}
