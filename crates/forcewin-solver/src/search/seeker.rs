//! The search for wins by itself, on one thread and with any weights, for the best try and for training.

use super::notes::{Note, Notes};
use super::threat_space::{Precedents, Scratch, ThreatSearch};
use super::workspace::Workspace;
use super::{Budget, Decision, Halt, Monitor, doubling};
use crate::bits::BitSet;
use crate::board::{Board, Geometry, Shape, Side};
use crate::model::Model;
use crate::rules::{Reason, Stones};
use crate::system::{Deadline, with_stack};

/// After so many nodes, the table's entries count for half as much.
const AGE: u64 = 1 << 20;

/// One attacker's tables.
pub(super) struct Seeker<S: Shape> {
    pub workspace: Workspace<S, Scratch<S>, 5>,
    precedents: Precedents<S>,
    monitor: Monitor,
    nodes: u64,
}

impl<S: Shape> Seeker<S> {
    pub fn new(bytes: usize) -> Option<Self> {
        let (workspace, precedents) =
            (Workspace::new(bytes / 8 * 7, 1, 0)?, Precedents::new(bytes / 8, 1));
        Some(Self { workspace, precedents, monitor: Monitor::new(), nodes: 0 })
    }

    /// The attacker's winning cell, if so many `nodes` find one, and the nodes that were used.
    pub fn win(
        &mut self,
        geometry: &Geometry<S>,
        model: &Model,
        board: &Board<S>,
        nodes: u64,
    ) -> (Option<usize>, u64) {
        let Self { workspace, precedents, monitor, nodes: all } = self;
        let mut budget = Budget::new(monitor, Some(nodes), Deadline::NEVER);
        let decision = budget.in_these_rounds(doubling(2048), |budget| {
            workspace.table.reserve(*all + budget.nodes() + budget.allowance());
            let mut search =
                ThreatSearch::alone(geometry, Some(model), workspace, precedents, budget);
            with_stack(Board::<S>::STACK_BYTES, || search.root(board, Side::Attacker))
                .unwrap_or(Err(Halt::Stopped(Reason::Memory)))
        });
        if *all / AGE != (*all + budget.nodes()) / AGE {
            workspace.table.age();
        }
        *all += budget.nodes();
        let cell = if let Ok(Decision::Won(_, cell)) = decision { cell } else { None };
        (cell, budget.nodes())
    }

    /// What has been noted so far. Notes are taken from the first call on.
    pub fn take_notes(&mut self, geometry: &Geometry<S>) -> Vec<(Stones, Note)> {
        let notes = self.workspace.scratch.notes.replace(Notes::default()).unwrap_or_default();
        let stones = |sets: [S::Cells; 2]| Stones {
            sets: sets.map(BitSet::resize),
            mover: geometry.attacker(),
        };
        notes.0.into_iter().map(|(sets, note)| (stones(sets), note)).collect()
    }
}
