//! What the latest searches have found. A hold that is written right after them need not find it again.

use super::Node;
use crate::board::Shape;
use crate::system::HAS_LONG_RUNS;

/// Several times the nodes of a search that has no lead.
const SLOTS: usize = 1 << 12;

/// For positions of the Maker-Breaker game alone.
pub(super) struct Recent<S: Shape>(Vec<Slot<S>>);

/// What is known of one position.
pub(super) struct Slot<S: Shape> {
    /// Its open lines and its empty cells.
    position: Option<(S::Lines, S::Cells)>,
    /// A pairing, unless there are none.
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
    /// A plain search has no use for it, so it keeps nothing.
    pub fn new(is_kept: bool) -> Self {
        let empty = |_| Slot { position: None, pairs: Vec::new(), answers: Vec::new() };
        Self((0..if is_kept { SLOTS } else { 0 }).map(empty).collect())
    }

    /// The slot of a node, which another may have to give up.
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
