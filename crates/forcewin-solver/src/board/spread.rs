//! The cells on many lines at once, by direction.

use super::Shape;
use crate::bits::BitSet;

/// The lines are looked up in groups of so many.
const GROUP: usize = 4;

/// For each group of lines and each subset of it, the cells on those of each direction. Unlike a walk
/// through the lines, looking them up takes no branch that is hard to foresee.
#[derive(Clone)]
pub(super) struct Spread<S: Shape>(Vec<[[S::Cells; 4]; 1 << GROUP]>);

impl<S: Shape> Spread<S> {
    /// On larger boards the table would crowd the cache.
    pub const PAYS: bool = S::Cells::WORDS <= 2;

    pub fn new(cells_of: &[S::Cells], directions: [S::Lines; 4]) -> Self {
        let group = |first: usize| {
            let mut subsets = [[S::Cells::EMPTY; 4]; 1 << GROUP];
            for subset in 1..subsets.len() {
                let line = first + subset.trailing_zeros() as usize;
                subsets[subset] = subsets[subset & (subset - 1)];
                if let Some(direction) = directions.iter().position(|all| all.contains(line)) {
                    subsets[subset][direction] |= cells_of[line];
                }
            }
            subsets
        };
        Self((0..cells_of.len()).step_by(GROUP).filter(|_| Self::PAYS).map(group).collect())
    }

    #[inline(always)]
    pub fn of(&self, lines: S::Lines) -> [S::Cells; 4] {
        let mut cells = [S::Cells::EMPTY; 4];
        for (mut word, groups) in lines.words().iter().copied().zip(self.0.chunks(64 / GROUP)) {
            for subsets in groups {
                let more = &subsets[word as usize % (1 << GROUP)];
                for direction in 0..4 {
                    cells[direction] |= more[direction];
                }
                word >>= GROUP;
            }
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Fixed, Geometry};
    use crate::system::Portable;
    use crate::testing::game;

    #[test]
    fn has_the_cells_of_the_lines() {
        for game in [game(3, 3, 3), game(7, 1, 4), game(8, 8, 5), game(11, 9, 5)] {
            let geometry = Geometry::<Fixed<Portable, 2, 4, 7>>::new(game, Portable).unwrap();
            for _ in 0..200 {
                let lines =
                    BitSet::of(geometry.all_lines.iter().filter(|_| fastrand::u8(..5) == 0));
                let cells = geometry.directions.map(|all| geometry.cells_on(all & lines));
                assert_eq!(geometry.cells_by_direction(lines), cells, "{game}");
            }
        }
    }
}
