//! The pairings and answers that the latest searches have found, so that writing a hold right after
//! them need not search again.

use super::Node;
use crate::board::Shape;
use crate::system::HAS_LONG_RUNS;

/// This is several times the nodes of a search that is too easy to get a lead.
const SLOTS: usize = 1 << 12;

/// A slot for each recent position. It is used only in the Maker-Breaker game.
pub(super) struct Recent<S: Shape>(Vec<Slot<S>>);

/// What is known of one position.
pub(super) struct Slot<S: Shape> {
    /// Its open lines and its empty cells.
    position: Option<(S::Lines, S::Cells)>,
    /// The pairs of a pairing, or empty if none is known.
    pub pairs: Vec<[usize; 2]>,
    /// Moves of the attacker, each with the answer that holds.
    pub answers: Vec<[usize; 2]>,
}

impl<S: Shape> Slot<S> {
    pub fn answer(&self, attack: usize) -> Option<usize> {
        self.answers.iter().find(|&&[known, _]| known == attack).map(|&[_, answer]| answer)
    }
}

impl<S: Shape> Recent<S> {
    /// Only a hold with leads uses the slots. Unless `is_kept`, there are none.
    pub fn new(is_kept: bool) -> Self {
        let empty = |_| Slot { position: None, pairs: Vec::new(), answers: Vec::new() };
        Self((0..if is_kept { SLOTS } else { 0 }).map(empty).collect())
    }

    /// The node's slot. If another node had it, it is emptied first.
    #[inline(always)]
    pub fn slot(&mut self, node: &Node<S>) -> Option<&mut Slot<S>> {
        let slot = self.0.get_mut(node.key.hash() as usize % SLOTS).filter(|_| HAS_LONG_RUNS)?;
        let position = Some((node.position.open, node.position.empty));
        if std::mem::replace(&mut slot.position, position) != position {
            slot.pairs.clear();
            slot.answers.clear();
        }
        Some(slot)
    }
}
