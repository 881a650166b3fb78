//! How many extra stones of the defender a win can bear.

use super::{Board, Geometry, Shape, Side};
use crate::bits::BitSet;
use crate::rules::Player;

/// Four nested sets of cells. The attacker still wins if the defender is given extra stones: none
/// in the first set, and on any one line at most one in the second, two in the third, three in the
/// fourth and four in all.
///
/// `docs/proof-format.md` argues each rule under "Zones of a win", and `docs/proof-format-renju.md`
/// those of Renju.
#[derive(Clone, Copy)]
pub(crate) struct Zone<S: Shape>(pub [S::Cells; 4]);

impl<S: Shape> Zone<S> {
    pub const EMPTY: Self = Self([S::Cells::EMPTY; 4]);

    /// The zone of a win on this board: where extra stones could have filled a line first.
    #[cfg_attr(not(target_os = "unknown"), inline(always))]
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

    /// The zone of a win by `threats` that cannot all be blocked: they are two, or the block is a foul.
    #[inline(always)]
    pub fn of_last_threats(geometry: &Geometry<S>, board: &Board<S>, threats: S::Cells) -> Self {
        let zone = Self::of_threats(geometry, board, threats);
        match threats.first().filter(|&block| board.is_foul(geometry, Side::Defender, block)) {
            Some(block) => zone.union(Self::of_foul(geometry, board, block)),
            None => zone,
        }
    }

    /// The zone in which `cell` stays forbidden to the defender.
    #[inline(never)]
    pub fn of_foul(geometry: &Geometry<S>, board: &Board<S>, cell: usize) -> Self {
        let grounds = board.referee(geometry).grounds(cell, Player::X);
        Self(grounds.map(BitSet::resize)).needing(S::Cells::single(cell))
    }

    /// The zone of the attacker's move on `cell` of `board`, where `self` is the zone of the win
    /// after that move.
    #[inline(always)]
    pub fn before(self, geometry: &Geometry<S>, board: &Board<S>, cell: usize) -> Self {
        let zone = self.needing(S::Cells::single(cell));
        if geometry.black != Some(Side::Attacker) {
            return zone;
        }
        zone.needing(board.referee(geometry).grounds(cell, Player::O)[0].resize())
    }

    /// Whether the win holds all the more if the defender loses these `stones`. With `exact` they
    /// may have spoilt his own lines, and in Renju they may have kept a move legal.
    #[inline(always)]
    pub fn spares(&self, geometry: &Geometry<S>, stones: S::Cells) -> bool {
        match geometry.black {
            Some(Side::Attacker) => !stones.intersects(self.critical()),
            _ => geometry.facts.extra_stone_never_hurts || stones.is_empty(),
        }
    }

    /// The cells on which even one extra stone may matter.
    #[inline(always)]
    pub fn critical(&self) -> S::Cells {
        self.0[0]
    }

    /// The zone of the same win, if it also needs these cells to be empty.
    #[inline(always)]
    pub fn needing(self, cells: S::Cells) -> Self {
        self.union(Self([cells; 4]))
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self([
            self.0[0] | other.0[0],
            self.0[1] | other.0[1],
            self.0[2] | other.0[2],
            self.0[3] | other.0[3],
        ])
    }

    /// The zone that is left when one extra stone has been spent outside the critical cells.
    #[inline(always)]
    pub fn tightened(self, geometry: &Geometry<S>) -> Self {
        Self([self.0[1], self.0[2], self.0[3], geometry.all_cells])
    }

    /// The widest zone that a `win` may have, if it is to keep its critical cells and lie within
    /// this zone once it is [tightened](Self::tightened).
    #[inline(always)]
    pub fn loosened(self, win: Self) -> Self {
        Self([win.0[0], self.0[0], self.0[1], self.0[2]]).union(win)
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        let beyond = |set: usize| self.0[set] - other.0[set];
        (beyond(0) | beyond(1) | beyond(2) | beyond(3)).is_empty()
    }

    /// Carries a win over to `board` from a position in which the attacker had the same stones, and
    /// the defender had the stones `then`. Gives the win's zone on `board`, if the win holds there.
    ///
    /// Each stone that the defender has gained is an extra stone, and uses up some of what the
    /// lines through it can bear.
    #[inline(always)]
    pub fn carried_over(
        mut self,
        geometry: &Geometry<S>,
        then: S::Cells,
        board: &Board<S>,
    ) -> Option<Self> {
        let now = board.stones()[Side::Defender as usize];
        if (now - then).intersects(self.critical()) || !self.spares(geometry, then - now) {
            return None;
        }
        let (extra, mut lines, before) = (now - then, S::Lines::EMPTY, self.0);
        for stone in extra.iter() {
            lines |= geometry.through(stone);
        }
        let is_plain = geometry.defender.any_full_line_wins;
        for line in (if is_plain { lines & board.live(Side::Defender) } else { lines }).iter() {
            let line = geometry.cells_of(line);
            for (bears, set) in (1_usize..).zip([before[1], before[2], before[3], line]) {
                let cells = set & line;
                let left = bears.checked_sub((cells & extra).len() as usize)?;
                for set in &mut self.0[left..] {
                    *set |= cells;
                }
            }
        }
        Some(self)
    }
}
