//! Trying each move of a node with any weights, for the order of moves to learn from.

use super::batch::{Batch, LANES};
pub use super::features::ROWS;
use super::features::Scene;
use super::node::{Node, Test};
pub use super::ordering::{BUILT_IN, WIDTH, Weights};
use super::tables::Packed;
use super::{Gravity, Word};
use crate::board::Columns;
use crate::rules::{Facts, Game, Position};
use crate::search::{Budget, Engine, Monitor, Resources};
use crate::system::{Deadline, Portable};

/// A position in a search, with the score that is asked for.
#[derive(Clone, Copy)]
pub struct Problem(Node<u64>, Test);

/// What has come of one move.
pub struct Trial {
    /// The rows of its features, and of its node's.
    pub rows: Vec<u16>,
    /// Whether it reaches the score.
    pub passes: bool,
    /// What it takes to find that out, from empty tables.
    pub nodes: u64,
    /// The other side's problem after it.
    pub next: Problem,
}

/// The search with gravity by itself, on one thread, on boards of one word.
///
/// Training is built for the processor that it runs on, which makes this path a fast one.
pub struct Collector<'a, const K: usize>(Gravity<'a, Portable, u64, Packed, K>);

impl<'a, const K: usize> Collector<'a, K> {
    /// A search with these weights, unless the game is not for it.
    pub fn new(game: Game, weights: &'a Weights) -> Option<Self> {
        let resources = Resources { bytes: 16 << 20, threads: 1 };
        let columns = Columns::new(game).filter(|_| Facts::of(game).any_full_line_wins)?;
        Gravity::new(Portable, columns, weights, resources).map(Self)
    }

    /// The problem whether the mover scores at least `target`, unless the next two plies decide.
    pub fn problem(&self, position: &Position, target: i32) -> Option<Problem> {
        let columns = &self.0.columns;
        let stacks = columns.stacks(position);
        let moves = columns.safe_moves(stacks.all, stacks.their_threats);
        let is_quiet = moves != 0 && columns.playable(stacks.all) & stacks.own_threats == 0;
        let test = Test { empty: position.empty_count() as i32, target };
        (is_quiet && !position.is_over()).then_some(Problem(Node { stacks, moves, last: 0 }, test))
    }

    /// Whether the mover reaches the score, and the nodes that this takes now, if `most` are enough.
    pub fn solve(&mut self, Problem(node, test): &Problem, most: u64) -> Option<(bool, u64)> {
        let monitor = Monitor::new();
        let mut budget = Budget::new(&monitor, Some(most), Deadline::NEVER);
        let (score, _) = budget.in_rounds(|budget| self.0.search(node, *test, budget)).ok()?;
        Some((score >= test.target, budget.nodes()))
    }

    /// Tries each safe move, unless the search would settle the problem at a glance. A move that
    /// takes more than `most` nodes counts as one that fails.
    pub fn trials(&mut self, &Problem(node, test): &Problem, most: u64) -> Option<Vec<Trial>> {
        let columns = self.0.columns;
        let scene = Scene::new(&columns, &node, test);
        let batches = Vec::from_iter(
            node.moves.each().map(|cell| Batch::new(&columns, &node.stacks, [cell; LANES], test)),
        );
        if test.is_near_its_end() || batches.iter().any(|batch| batch.floor[0] >= test.target) {
            return None;
        }
        let trial = |batch: &Batch<u64>| {
            let next = Problem(batch.node(&node.stacks, 0), test.after_a_move());
            let rows = scene
                .rows
                .into_iter()
                .chain(scene.look(&columns, &node, batch).map(|rows| rows[0]));
            self.0.forget();
            let (fails, nodes) = self.solve(&next, most).unwrap_or((true, most));
            Trial { rows: rows.map(|row| row as u16).collect(), passes: !fails, nodes, next }
        };
        Some(batches.iter().map(trial).collect())
    }
}
