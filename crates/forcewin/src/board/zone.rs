//! How many extra stones of the defender a win can bear.

use super::{Board, Geometry, Shape, Side};
use crate::bits::BitSet;

/// Three nested sets of cells. The attacker still wins if the defender is given up to three extra
/// stones: none in the first set, at most one in the second and at most two in the third.
///
/// `docs/proof-format.md` argues each rule under "Zones of a win".
#[derive(Clone, Copy)]
pub(crate) struct Zone<S: Shape>(pub [S::Cells; 3]);

impl<S: Shape> Zone<S> {
    pub const EMPTY: Self = Self([S::Cells::EMPTY; 3]);

    /// The zone of a win on this board: where extra stones could have filled a line first.
    #[inline(always)]
    pub fn of_win(geometry: &Geometry<S>, board: &Board<S>) -> Self {
        let mut zone = Self::EMPTY;
        let mut cells = S::Cells::EMPTY;
        for (index, set) in zone.0.iter_mut().enumerate() {
            cells |= geometry.cells_on(board.gaps().exactly(index + 1, board.live(Side::Defender)));
            *set = cells & board.empty();
        }
        zone
    }

    /// The zone in which the attacker's `threats` win, whatever the defender plays but a block.
    #[inline(always)]
    pub fn of_threats(geometry: &Geometry<S>, board: &Board<S>, threats: S::Cells) -> Self {
        Self::of_win(geometry, board).needing(threats).tightened(geometry)
    }

    /// The cells on which even one extra stone may matter.
    #[inline(always)]
    pub fn critical(&self) -> S::Cells {
        self.0[0]
    }

    /// The zone of the same win, if it also needs these cells to be empty.
    #[inline(always)]
    pub fn needing(self, cells: S::Cells) -> Self {
        self.union(Self([cells; 3]))
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1], self.0[2] | other.0[2]])
    }

    /// The zone that is left when one extra stone has been spent outside the critical cells.
    #[inline(always)]
    pub fn tightened(self, geometry: &Geometry<S>) -> Self {
        Self([self.0[1], self.0[2], geometry.all_cells])
    }
}
