//! How far the work on a position has got.

use std::cmp::Ordering;

use crate::bits::BitSet;
use crate::board::{Board, Geometry, Shape, Zone};
use crate::search::cost::{Cost, PROVED, REFUTED};

/// A state in the table.
pub(super) type Entry<S> = (u64, [<S as Shape>::Cells; 5]);

/// In an entry's word: the flag of a win that is carried over from a precedent, and the place of
/// that win's move.
const CARRIED: u64 = 1 << 50;
const CELL_SHIFT: u32 = 51;

#[derive(Clone, Copy)]
pub(super) struct State<S: Shape> {
    pub cost: Cost,
    /// At the attacker's turn, the move that wins. At the defender's turn, once a pass has been
    /// beaten, the moves that are still to be beaten. If the defender holds, a move that does so,
    /// or none if he holds by a pass.
    pub moves: S::Cells,
    /// The zone of what has been proved so far. An attacker's turn that is still open has none, and
    /// keeps its [shortlist](super::shortlist) here.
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

    /// The defender would hold if he passed. Where he may not, any move does as well.
    #[inline(always)]
    pub fn refuted_by_a_pass(geometry: &Geometry<S>, board: &Board<S>) -> Self {
        Self::refuted_by(if geometry.facts.may_pass { S::Cells::EMPTY } else { board.empty() })
    }

    /// The state of `board`, given that the attacker's move on `cell` leads to this state.
    #[inline(always)]
    pub fn after(self, geometry: &Geometry<S>, board: &Board<S>, cell: usize) -> Self {
        if self.cost != PROVED {
            return Self::at_cost(self.cost);
        }
        let zone = self.zone.before(geometry, board, cell);
        Self { moves: S::Cells::single(cell), ..Self::proved(zone, self.stones + 1) }
    }

    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        self.cost == PROVED || self.cost == REFUTED
    }

    /// The table's entry for this state, with the `strictness` of the search that found it.
    #[inline(always)]
    pub fn pack(self, strictness: u8) -> Entry<S> {
        let Self { cost, moves, zone: Zone([one, two, three, four]), stones } = self;
        let word =
            u64::from(strictness) << 48 | u64::from(stones) << 32 | u64::from(cost.to_bits());
        (word, [moves, one, two, three, four])
    }

    /// The entry of a win that is carried over from another position, in which the defender had the
    /// stones `precedent`. The entry keeps those stones where it would keep the move, and the move
    /// in its word.
    #[inline(always)]
    pub fn pack_carried(self, precedent: S::Cells) -> Entry<S> {
        let (word, sets) = Self { moves: precedent, ..self }.pack(0);
        let cell = self.moves.first().map_or(0, |cell| cell as u64 + 1);
        (word | CARRIED | cell << CELL_SHIFT, sets)
    }

    /// The precedent of an entry that has one.
    pub fn precedent((word, [stones, ..]): Entry<S>) -> Option<S::Cells> {
        (word & CARRIED != 0).then_some(stones)
    }

    /// What an entry says to a search of this `strictness`.
    ///
    /// A win stays one if less is asked of the attacker, and a defence that holds does so all the
    /// more if more is asked of him. Unfinished work is of use only at its own level.
    #[inline(always)]
    pub fn unpack((word, [mut moves, zone @ ..]): Entry<S>, strictness: u8) -> Option<Self> {
        let (cost, stones) = (Cost::from_bits(word as u32), (word >> 32) as u16);
        if word & CARRIED != 0 {
            moves = S::Cells::of(((word >> CELL_SHIFT) as usize).checked_sub(1));
        }
        let applies = match ((word >> 48) as u8 & 3).cmp(&strictness) {
            Ordering::Equal => true,
            Ordering::Greater => cost == PROVED,
            Ordering::Less => cost == REFUTED,
        };
        applies.then_some(Self { cost, moves, zone: Zone(zone), stones })
    }
}
