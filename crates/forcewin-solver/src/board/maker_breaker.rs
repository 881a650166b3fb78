//! A Maker-Breaker position: how the defender sees the board when all that he wants is to hold.

use super::{Board, Gaps, Geometry, Shape, Side};
use crate::bits::BitSet;

/// The lines that the defender has yet to stop, in a game without gravity.
#[derive(Clone, Copy)]
pub(crate) struct MakerBreaker<S: Shape> {
    /// The empty cells, less those that [`Self::trim`] has found not to matter.
    pub empty: S::Cells,
    /// The attacker's live lines, without some that are stopped whenever the others are.
    pub open: S::Lines,
    /// The lines with which the defender may make threats. With none, this is the Maker-Breaker
    /// game: if he holds there he holds in the real game, but not the other way round.
    pub own: S::Lines,
    pub gaps: Gaps<S>,
    /// Each side's stones. The attacker's include the paired cells.
    pub stones: [S::Cells; 2],
    /// With `exact`, the stones that the attacker had at the start. Only these count as spoiling
    /// his lines.
    spoilers: S::Cells,
    /// Whether the open lines follow from the stones alone, so that a symmetry of the stones is
    /// also one of the open lines.
    pub is_regular: bool,
}

impl<S: Shape> MakerBreaker<S> {
    /// With `exact` the defender gets no lines, since a stone that he must play may spoil them.
    #[inline(always)]
    pub fn new(geometry: &Geometry<S>, board: &Board<S>) -> Self {
        let never_hurts = geometry.facts.extra_stone_never_hurts;
        let attacker = board.stones[Side::Attacker as usize];
        let mut position = Self {
            empty: board.empty,
            open: board.live(Side::Attacker),
            own: if never_hurts { board.live(Side::Defender) } else { S::Lines::EMPTY },
            gaps: board.gaps,
            stones: board.stones,
            spoilers: if never_hurts { S::Cells::EMPTY } else { attacker },
            is_regular: never_hurts || attacker.is_empty(),
        };
        for cell in attacker.iter() {
            position.drop_redundant_lines(geometry, cell);
        }
        position
    }

    /// The board on which these are the live lines.
    #[inline(always)]
    pub fn board(&self) -> Board<S> {
        Board {
            empty: self.empty,
            stones: self.stones,
            live: [self.open, self.own],
            gaps: self.gaps,
        }
    }

    #[inline(always)]
    pub fn without_own_lines(self) -> Self {
        Self { own: S::Lines::EMPTY, ..self }
    }

    #[inline(always)]
    pub fn play(mut self, geometry: &Geometry<S>, side: Side, cell: usize) -> Self {
        self.empty.remove(cell);
        self.stones[side as usize].insert(cell);
        self.gaps = self.gaps.counted_down(geometry.through(cell));
        match side {
            Side::Attacker => {
                self.own -= geometry.through(cell);
                self.drop_redundant_lines(geometry, cell);
            }
            Side::Defender => self.open -= geometry.through(cell),
        }
        self
    }

    /// The defender will answer a move on either cell with the other. That stops the lines through
    /// both; for all the others, the cells count as lost.
    #[inline(always)]
    pub fn pair(mut self, geometry: &Geometry<S>, [one, other]: [usize; 2]) -> Self {
        self.open -= geometry.through(one) & geometry.through(other);
        self.is_regular = false;
        self.play(geometry, Side::Attacker, one).play(geometry, Side::Attacker, other)
    }

    /// The empty cells that would fill one of these lines.
    #[inline(always)]
    pub fn threats(&self, geometry: &Geometry<S>, lines: S::Lines) -> S::Cells {
        geometry.cells_on(self.gaps.exactly(1, lines)) & self.empty
    }

    /// Forgets the empty cells that are on no line, given the cells `on_open` lines and `on_own`
    /// lines. Gives the sets for a key. Together with whether the defender has lines, they identify
    /// the game as [`Board::canonical_key`] does. With `exact` he has no lines, so his set has room
    /// for the spoilers.
    #[inline(always)]
    pub fn trim(&mut self, on_open: S::Cells, on_own: S::Cells) -> [S::Cells; 2] {
        self.empty &= on_open | on_own;
        [(on_open | self.empty) - self.spoilers, on_own | self.empty | self.spoilers]
    }

    /// Once the attacker has the end of an open line, its gaps all lie in the line that overlaps it
    /// from one cell further on. Whoever stops the first has stopped the second.
    #[inline(always)]
    fn drop_redundant_lines(&mut self, geometry: &Geometry<S>, cell: usize) {
        let [starting, ending] = geometry.overlapped_from(cell);
        self.open -= (self.open & starting).successors();
        self.open -= (self.open & ending).lowered_by(1);
    }
}
