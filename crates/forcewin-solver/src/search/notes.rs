//! What a search records about its positions, for the model to learn from.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};

use super::cost::{Cost, REFUTED};
use crate::bits::BitSet;

/// What is known of each attacker's turn that has come before the model.
pub(super) struct Notes<Cells>(pub HashMap<[Cells; 2], Note, BuildHasherDefault<DefaultHasher>>);

/// What a search has found out about an attacker's turn.
pub struct Note {
    /// The nodes that were spent on it.
    pub work: u64,
    /// What the search thinks that a proof would still take, which is infinite if there is none.
    pub cost: Cost,
    /// The cell that wins, if one was found.
    pub win: Option<usize>,
}

impl<Cells> Default for Notes<Cells> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<Cells: BitSet> Notes<Cells> {
    #[inline(never)]
    pub fn open(&mut self, stones: [Cells; 2]) {
        self.0.entry(stones).or_insert(Note { work: 0, cost: REFUTED, win: None });
    }

    /// Adds the result of one visit.
    #[inline(never)]
    pub fn add(&mut self, stones: [Cells; 2], work: u64, cost: Cost, win: Option<usize>) {
        if let Some(note) = self.0.get_mut(&stones) {
            *note = Note { work: note.work + work, cost, win };
        }
    }
}
