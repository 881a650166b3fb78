//! A position with the attacker to move, and what is known of it.

use crate::bits::BitSet;
use crate::board::Side::Attacker;
use crate::board::{Geometry, Key, MakerBreaker, Shape};
use crate::knowledge::twins::simplify;
use crate::search::cost::{Cost, PROVED, REFUTED};
use crate::system::Cpu;

/// How far the work on a position has got.
#[derive(Clone, Copy)]
pub(super) struct State<S: Shape> {
    pub cost: Cost,
    /// The attacker's moves that have no answer yet. In a lost position, one that wins.
    pub unanswered: S::Cells,
    /// The cells that the answers so far need.
    pub zone: S::Cells,
}

impl<S: Shape> State<S> {
    #[inline(always)]
    pub fn held(zone: S::Cells) -> Self {
        Self { cost: PROVED, unanswered: S::Cells::EMPTY, zone }
    }

    #[inline(always)]
    pub fn at_cost(cost: Cost, unanswered: S::Cells) -> Self {
        Self { cost, unanswered, zone: S::Cells::EMPTY }
    }

    #[inline(always)]
    pub fn is_held(&self) -> bool {
        self.cost == PROVED
    }

    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        self.cost == PROVED || self.cost == REFUTED
    }
}

/// A simplified position with the attacker to move.
#[derive(Clone, Copy)]
pub(super) struct Node<S: Shape> {
    pub position: MakerBreaker<S>,
    pub key: Key<S::Cells>,
    /// The cells of the pairs that simplifying it has set aside.
    pub paired: S::Cells,
}

impl<S: Shape> Node<S> {
    /// The simplified position, unless the attacker wins at once. Its pairs are added to `paired`.
    #[inline(always)]
    pub fn new(
        geometry: &Geometry<S>,
        mut position: MakerBreaker<S>,
        paired: Option<&mut Vec<[usize; 2]>>,
    ) -> Option<Self> {
        geometry.cpu.run(
            #[inline(always)]
            || {
                let before = position.stones[Attacker as usize];
                let cells = simplify(geometry, &mut position, paired)?;
                let paired = position.stones[Attacker as usize] - before;
                Some(Self { paired, ..Self::keyed(position, cells) })
            },
        )
    }

    #[inline(always)]
    pub fn keyed(position: MakerBreaker<S>, cells: [S::Cells; 2]) -> Self {
        // The sets of cells do not show whether a line of empty cells counts for the defender, so
        // the kind says whether he has lines.
        let kind = 1 + u8::from(position.own.is_empty());
        Self { position, key: Key { cells, kind }, paired: S::Cells::EMPTY }
    }
}
