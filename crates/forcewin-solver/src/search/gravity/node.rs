//! A position in the search with gravity, and what is asked of it.

use crate::board::Stacks;

/// A position in which the mover has a safe move but cannot win at once.
#[derive(Clone, Copy)]
pub(super) struct Node<W> {
    pub stacks: Stacks<W>,
    /// The safe moves.
    pub moves: W,
    /// The move that has led here, if it is known.
    pub last: W,
}

/// The question whether the mover scores at least `target`, with so many `empty` cells.
#[derive(Clone, Copy)]
pub(super) struct Test {
    pub empty: i32,
    pub target: i32,
}

impl Test {
    /// Whether the mover has to win. Otherwise he has to keep the other side from winning in time.
    #[inline(always)]
    pub fn is_attack(self) -> bool {
        self.target > 0
    }

    /// How many more stones the attacker may use for his win.
    #[inline(always)]
    pub fn stones(self) -> i32 {
        if self.is_attack() {
            ((self.empty + 3) >> 1) - self.target
        } else {
            (self.empty >> 1) + self.target
        }
    }

    /// Whether the [horizon](super::horizon) reaches the attacker's last stone.
    #[inline(always)]
    pub fn is_near_its_end(self) -> bool {
        self.stones() <= 2 + i32::from(self.is_attack())
    }

    /// The other side's test, which fails just where a move passes this one.
    #[inline(always)]
    pub fn after_a_move(self) -> Self {
        Self { empty: self.empty - 1, target: 1 - self.target }
    }
}
