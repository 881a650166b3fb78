//! How far the work on a position has got.

use crate::bits::BitSet;
use crate::board::{Shape, Zone};
use crate::search::cost::{Cost, PROVED, REFUTED};

#[derive(Clone, Copy)]
pub(super) struct State<S: Shape> {
    pub cost: Cost,
    /// At the attacker's turn, the move that wins. At the defender's, the moves that are yet to be
    /// beaten once a pass has been, or one that holds.
    pub moves: S::Cells,
    /// The zone of what has been proved so far.
    pub zone: Zone<S>,
    /// The most stones that the attacker plays in what has been proved so far.
    pub stones: u16,
}

impl<S: Shape> State<S> {
    #[inline(always)]
    pub fn at_cost(cost: Cost) -> Self {
        Self { cost, moves: S::Cells::EMPTY, zone: Zone::EMPTY, stones: 0 }
    }

    #[inline(always)]
    pub fn proved(zone: Zone<S>, stones: u16) -> Self {
        Self { zone, stones, ..Self::at_cost(PROVED) }
    }

    #[inline(always)]
    pub fn refuted_by(moves: S::Cells) -> Self {
        Self { moves, ..Self::at_cost(REFUTED) }
    }

    /// What this is worth to the attacker's move on `cell`, which leads here.
    #[inline(always)]
    pub fn after(self, cell: usize) -> Self {
        if self.cost != PROVED {
            return Self::at_cost(self.cost);
        }
        let moves = S::Cells::single(cell);
        Self { moves, ..Self::proved(self.zone.needing(moves), self.stones + 1) }
    }

    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        self.cost == PROVED || self.cost == REFUTED
    }
}

impl<S: Shape> From<(u64, [S::Cells; 4])> for State<S> {
    #[inline(always)]
    fn from((word, [moves, zone @ ..]): (u64, [S::Cells; 4])) -> Self {
        Self {
            cost: Cost::from_bits(word as u32),
            moves,
            zone: Zone(zone),
            stones: (word >> 32) as u16,
        }
    }
}

impl<S: Shape> From<State<S>> for (u64, [S::Cells; 4]) {
    #[inline(always)]
    fn from(State { cost, moves, zone: Zone([one, two, three]), stones }: State<S>) -> Self {
        (u64::from(stones) << 32 | u64::from(cost.to_bits()), [moves, one, two, three])
    }
}
