//! What the search holds: a position as sets of cells and sets of lines.

mod columns;
mod fouls;
mod gaps;
mod geometry;
mod key;
mod maker_breaker;
mod permutation;
mod shape;
mod spread;
mod tally;
mod word;
mod zone;

pub(crate) use columns::{ANY_K, Columns, Stacks};
pub(crate) use gaps::{Gaps, Tiers};
pub(crate) use geometry::Geometry;
pub(crate) use key::{Key, hash};
pub(crate) use maker_breaker::MakerBreaker;
pub(crate) use permutation::Permutation;
pub(crate) use shape::{Fixed, Largest, LineSets, Shape};
pub(crate) use word::{Pair, Word};
pub(crate) use zone::Zone;

use crate::bits::BitSet;
use crate::rules::{Player, Position};
use crate::system::Cpu;

/// A role in the question "can the attacker force a win?". A draw is a success for the defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Attacker,
    Defender,
}

impl Side {
    #[inline(always)]
    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

/// The stones on a board, and the state of every line.
///
/// A line is *live* for a side while that side could still win with it: it holds no stone of the
/// other side and, where a longer run does not win, has none of its own just beyond either end.
#[derive(Clone, Copy)]
pub(crate) struct Board<S: Shape> {
    empty: S::Cells,
    stones: [S::Cells; 2],
    live: [S::Lines; 2],
    gaps: Gaps<S>,
}

impl<S: Shape> Board<S> {
    /// The most stack that a search takes for each cell: a few frames.
    pub const STACK_PER_CELL: usize = 2048 + 24 * size_of::<Self>();

    /// Enough stack for any search. Unoptimised code shares no room between the variables of a frame.
    pub const STACK_BYTES: usize =
        64 * S::Cells::WORDS * Self::STACK_PER_CELL * if cfg!(debug_assertions) { 4 } else { 1 };

    #[inline(always)]
    pub fn new(geometry: &Geometry<S>, position: &Position, attacker: Player) -> Self {
        let sides = [attacker, attacker.opponent()];
        Self::with(geometry, sides.map(|player| position.stones_of(player).resize()))
    }

    /// The board on which the defender has these `stones` instead.
    #[inline(always)]
    pub fn against(&self, geometry: &Geometry<S>, stones: S::Cells) -> Self {
        Self::with(geometry, [self.stones[Side::Attacker as usize], stones])
    }

    /// The board with the attacker's and the defender's `stones`. Only boards of one word are set
    /// up by the million, so only for those is the code inlined into each caller.
    #[inline(always)]
    pub fn with(geometry: &Geometry<S>, stones: [S::Cells; 2]) -> Self {
        if const { S::Cells::WORDS == 1 } {
            Self::of(geometry, stones)
        } else {
            Self::out_of_line(geometry, stones)
        }
    }

    #[inline(never)]
    fn out_of_line(geometry: &Geometry<S>, stones: [S::Cells; 2]) -> Self {
        geometry.cpu.run(
            #[inline(always)]
            || Self::of(geometry, stones),
        )
    }

    #[inline(always)]
    fn of(geometry: &Geometry<S>, stones: [S::Cells; 2]) -> Self {
        let taken = stones[0] | stones[1];
        let (mut live, gaps) = geometry.tally.of(stones);
        if let Some(black) = geometry.black {
            // The tally treats both sides alike, but an overline wins for White. So his live lines
            // are worked out again.
            let blocked = stones[black as usize].iter().map(|stone| geometry.through(stone));
            live[black.other() as usize] = blocked.fold(geometry.all_lines, |live, it| live - it);
        }
        Self { empty: geometry.all_cells - taken, stones, live, gaps }
    }

    #[cfg_attr(not(target_os = "unknown"), inline(always))]
    pub fn play(&self, geometry: &Geometry<S>, side: Side, cell: usize) -> Self {
        let (stone, through) = (S::Cells::single(cell), geometry.through(cell));
        let (spoilt, [ours, theirs], live) =
            (geometry.spoilt_by(side, cell), self.stones, &self.live);
        // A copy that is then changed would be a call of `memcpy`.
        let (stones, live) = match side {
            Side::Attacker => ([ours | stone, theirs], [live[0] - spoilt, live[1] - through]),
            Side::Defender => ([ours, theirs | stone], [live[0] - through, live[1] - spoilt]),
        };
        Self { empty: self.empty - stone, stones, live, gaps: self.gaps.counted_down(through) }
    }

    #[inline(always)]
    pub fn empty(&self) -> S::Cells {
        self.empty
    }

    #[inline(always)]
    pub fn stones(&self) -> [S::Cells; 2] {
        self.stones
    }

    /// The same board, with the attacker as the defender and the defender as the attacker.
    #[inline(always)]
    pub fn swap_sides(self) -> Self {
        let ([ours, theirs], [our_lines, their_lines]) = (self.stones, self.live);
        Self { stones: [theirs, ours], live: [their_lines, our_lines], ..self }
    }

    /// The board as a position with `side` to move. Nobody may have won, and it must not be full.
    pub fn position(&self, geometry: &Geometry<S>, attacker: Player, side: Side) -> Position {
        let mut stones = self.stones.map(BitSet::resize);
        stones.rotate_left(attacker as usize);
        let turn = if side == Side::Attacker { attacker } else { attacker.opponent() };
        Position::in_play(geometry.game, stones, turn)
    }

    #[inline(always)]
    pub fn live(&self, side: Side) -> S::Lines {
        self.live[side as usize]
    }

    #[inline(always)]
    pub fn gaps(&self) -> &Gaps<S> {
        &self.gaps
    }

    /// The live lines that `side` could fill in this many moves.
    #[inline(always)]
    pub fn within_reach(&self, side: Side, moves: usize) -> S::Lines {
        self.gaps.at_most(moves, self.live(side))
    }

    /// Those of `cells` on which a stone can rest now.
    #[inline(always)]
    pub fn playable(&self, geometry: &Geometry<S>, cells: S::Cells) -> S::Cells {
        let mut playable = cells & self.empty;
        if geometry.facts.stones_fall {
            playable -= self.empty.lowered_by(geometry.game.columns());
        }
        playable
    }

    /// The cells on which `side` would win at once, were it to move.
    #[cfg_attr(not(target_os = "unknown"), inline(always))]
    pub fn threats(&self, geometry: &Geometry<S>, side: Side) -> S::Cells {
        match self.gaps.exactly(1, self.live(side)) {
            lines if S::Lines::WORDS > 2 && lines.is_empty() => S::Cells::EMPTY,
            lines => self.playable(geometry, geometry.cells_on(lines)),
        }
    }
}

#[cfg(test)]
mod tests {
    use forcewin_minimax::Value;

    use super::*;
    use crate::testing::{all_games, for_each_case};

    #[test]
    fn threats_are_the_moves_that_win_at_once_and_all_but_a_block_lose_to_them() {
        for game in all_games() {
            for_each_case(game, |case| {
                let board = case.board(case.position.turn());
                let wins = board.threats(case.geometry, Side::Attacker);
                let blocks = board.threats(case.geometry, Side::Defender);
                for (cell, value) in case.moves() {
                    assert_eq!(wins.contains(cell), value == Value::Win(1), "{:?}", case.position);
                    if !wins.contains(cell) && blocks.iter().any(|block| block != cell) {
                        assert_eq!(value, Value::Loss(2), "{:?}", case.position);
                    }
                }
            });
        }
    }
}
