//! Renju's fouls, as a search meets them. The state of the lines clears most cells at once.

use super::{Board, Geometry, Shape, Side};
use crate::bits::BitSet;
use crate::rules::Referee;

impl<S: Shape> Board<S> {
    /// Whether the empty `cell` is forbidden to `side`.
    #[inline(always)]
    pub fn is_foul(&self, geometry: &Geometry<S>, side: Side, cell: usize) -> bool {
        self.may_be_foul(geometry, side, cell) && self.referee(geometry).foul(cell).is_some()
    }

    /// Whether `cell` is legal for `side`, and stays so whatever stones the other side adds.
    #[inline(always)]
    pub fn is_plainly_legal(&self, geometry: &Geometry<S>, side: Side, cell: usize) -> bool {
        !self.may_be_foul(geometry, side, cell) || self.referee(geometry).is_plainly_legal(cell)
    }

    /// Those of `cells` on which `side` may play.
    #[cfg_attr(not(target_os = "unknown"), inline(always))]
    pub fn legal(&self, geometry: &Geometry<S>, side: Side, cells: S::Cells) -> S::Cells {
        let playable = self.playable(geometry, cells);
        if geometry.black == Some(side) {
            playable - self.fouls(geometry, side, playable)
        } else {
            playable
        }
    }

    #[inline(never)]
    fn fouls(&self, geometry: &Geometry<S>, black: Side, cells: S::Cells) -> S::Cells {
        let [_, twice] = geometry.coverage(self.within_reach(black, 3));
        let last_gaps = geometry.cells_on(self.gaps.exactly(1, geometry.all_lines));
        let suspects = cells & (twice | last_gaps);
        S::Cells::of(suspects.iter().filter(|&cell| self.is_foul(geometry, black, cell)))
    }

    /// A quick test that every foul passes. A double four needs two live lines with two gaps
    /// through the cell, and a double three needs four with three gaps. An overline fills a line
    /// that has no white stone.
    #[cfg_attr(not(target_os = "unknown"), inline(always))]
    fn may_be_foul(&self, geometry: &Geometry<S>, side: Side, cell: usize) -> bool {
        if geometry.black != Some(side) {
            return false;
        }
        let through = geometry.through(cell);
        let live = self.live(side) & through;
        let is_clear =
            |line| !geometry.cells_of(line).intersects(self.stones[side.other() as usize]);
        self.gaps.exactly(2, live).len() >= 2
            || self.gaps.exactly(3, live).len() >= 4
            || self.gaps.exactly(1, through).iter().any(is_clear)
    }

    #[inline(always)]
    pub(super) fn referee(&self, geometry: &Geometry<S>) -> Referee {
        let black = geometry.black.expect("the game is Renju");
        let [black, white] = [black, black.other()].map(|side| self.stones[side as usize].resize());
        Referee { game: geometry.game, black, white }
    }
}
