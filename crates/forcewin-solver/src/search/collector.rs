//! Searching for wins with any weights, and taking notes for the model to learn from.

use std::collections::HashMap;

use super::notes::{Note, Notes};
use super::threat_space::{Precedents, Scratch, ThreatSearch};
use super::workspace::Workspace;
use super::{Budget, Decision, Halt, Monitor, doubling};
use crate::board::{Board, Fixed, Geometry, Side};
use crate::model::Model;
use crate::rules::{Cell, Game, Player, Position, Reason};
use crate::system::{Deadline, Portable, with_stack};

/// Training is built for the processor that it runs on, which makes this path a fast one.
type Large = Fixed<Portable, 4, 9, 5>;

const TABLE_BYTES: usize = 1 << 30;

/// What a search has found out about an attacker's turn.
pub struct SearchSample {
    /// The attacker's stones and the defender's, as bits in board order.
    pub stones: [[u64; 4]; 2],
    /// The cell that wins, if one was found.
    pub win: Option<usize>,
    /// The nodes that were spent on it.
    pub work: u64,
    /// What the search thinks that a proof would still take, which is infinite if there is none.
    pub cost: f32,
}

/// The search for wins by itself, on one thread, on boards of up to 15x15.
pub struct Collector<'a> {
    model: Option<&'a Model>,
    geometry: Geometry<Large>,
    workspace: Workspace<Large, Scratch<Large>, 5>,
    precedents: Precedents<Large>,
    nodes: u64,
}

impl<'a> Collector<'a> {
    /// A search with these weights, or with none. In Renju it serves one attacker.
    pub fn new(
        game: Game,
        attacker: Player,
        model: Option<&'a Model>,
        takes_notes: bool,
    ) -> Option<Self> {
        let (geometry, precedents) =
            (Geometry::new(game, Portable)?.attacked_by(attacker), Precedents::new(TABLE_BYTES, 1));
        let mut workspace = Workspace::<_, Scratch<_>, 5>::new(TABLE_BYTES, 1, 0)?;
        workspace.scratch.notes = takes_notes.then(|| Notes(HashMap::default()));
        Some(Self { model, geometry, workspace, precedents, nodes: 0 })
    }

    /// A winning move for the side to move, if so many nodes find one.
    // Being inline, this copy of the search is compiled only for training.
    #[inline]
    pub fn win(&mut self, position: &Position, nodes: u64) -> Option<Cell> {
        let (geometry, monitor) = (&self.geometry, Monitor::new());
        let board = Board::new(geometry, position, position.turn());
        let mut budget = Budget::new(&monitor, Some(nodes), Deadline::NEVER);
        let decision = budget.in_these_rounds(doubling(2048), |budget| {
            let Self { model, geometry, workspace, precedents, nodes } = self;
            workspace.table.reserve(*nodes + budget.nodes() + budget.allowance());
            let mut search = ThreatSearch::alone(geometry, *model, workspace, precedents, budget);
            with_stack(Board::<Large>::STACK_BYTES, || search.root(&board, Side::Attacker))
                .unwrap_or(Err(Halt::Stopped(Reason::Memory)))
        });
        self.nodes += budget.nodes();
        let Decision::Won(_, cell) = decision.ok()? else { return None };
        cell.map(|cell| position.game().cell(cell))
    }

    /// The nodes of all searches so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// All that the searches have found out.
    pub fn samples(self) -> impl Iterator<Item = SearchSample> {
        let notes = self.workspace.scratch.notes.into_iter().flat_map(|notes| notes.0);
        notes.map(|(stones, Note { work, cost, win })| SearchSample {
            stones: stones.map(|set| set.0),
            win,
            work,
            cost,
        })
    }
}
