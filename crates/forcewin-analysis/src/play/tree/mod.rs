//! Monte Carlo tree search (PUCT: Rosin, 2011) over the model's evaluations.
//!
//! Lines that reach the same position share its node, and wins by fours are backed up as in
//! minimax. The tree puts moves in order, and nothing that it thinks is a result.

mod jobs;
mod nodes;
mod opinion;
mod playout;
mod tuning;
mod value;

use std::sync::Mutex;

use forcewin::internal::{Evaluator, Model, Stones, evaluator, side_by_side};
use forcewin::{Game, Move, Player, Position};
use jobs::Finding;
use nodes::Nodes;
pub use opinion::{Candidate, Opinion};
use playout::Playout;
pub use tuning::Tuning;
use value::Value;

/// The most for the tables of the searches for wins. Those are short, and a larger table would hold
/// up a move while it grows.
const TABLE_BYTES: usize = 32 << 20;

/// What has been thought about one game. It is kept from move to move.
pub struct Tree<'a> {
    game: Game,
    models: [&'a Model; 2],
    /// One for each thread that has been asked for.
    evaluators: Vec<Box<dyn Evaluator + 'a>>,
    table_bytes: usize,
    nodes: Nodes,
    root: Stones,
    pub tuning: Tuning,
}

impl<'a> Tree<'a> {
    /// A tree of at most so many `bytes` with the built-in weights, if the model knows the game.
    pub fn new(game: Game, bytes: usize) -> Option<Self> {
        Self::with_weights(game, [Model::of(game, Player::X)?, Model::of(game, Player::O)?], bytes)
    }

    /// The same with these weights for x's turns and for o's.
    pub fn with_weights(game: Game, models: [&'a Model; 2], bytes: usize) -> Option<Self> {
        let table_bytes = TABLE_BYTES.min(bytes / 3);
        Some(Self {
            game,
            models,
            evaluators: vec![evaluator(game, models, table_bytes)?],
            nodes: Nodes::new(bytes - table_bytes),
            table_bytes,
            root: Stones::of(&Position::new(game)),
            tuning: Tuning::PLAY,
        })
    }

    pub fn game(&self) -> Game {
        self.game
    }

    /// Turns to a position that is not over, and keeps what is known of it.
    pub fn turn_to(&mut self, position: &Position) {
        self.root = Stones::of(position);
        if self.nodes.is_large() {
            self.nodes.prune(&self.root);
        }
    }

    /// Makes a playout, and more for as long as there is a point in them and `goes_on` agrees. It
    /// hears of the playouts so far, which this also gives.
    pub fn grow(&mut self, threads: usize, goes_on: impl Fn(u64) -> bool + Sync) -> u64 {
        let mut made = self.fill(threads, 0, &goes_on);
        while self.nodes.is_full() && goes_on(made) {
            self.nodes.prune(&self.root);
            made = self.fill(threads, made, &goes_on);
        }
        made
    }

    /// Like [`Self::grow`] after so many playouts, but only until the memory is full.
    fn fill(&mut self, threads: usize, made: u64, goes_on: &(impl Fn(u64) -> bool + Sync)) -> u64 {
        if threads != self.evaluators.len() {
            let new = |_| evaluator(self.game, self.models, self.table_bytes / threads);
            let evaluators = Vec::from_iter((0..threads).map_while(new));
            if !evaluators.is_empty() {
                self.evaluators = evaluators;
            }
        }
        let (shared, root, tuning) = (Mutex::new((&mut self.nodes, made)), self.root, &self.tuning);
        // A thread holds the tree while it walks, and lets go of it for the longer evaluation.
        let work = |evaluator: &mut Box<dyn Evaluator + 'a>| {
            let (mut playout, mut found) = (Playout::new(root, tuning), None);
            while let Ok(mut guard) = shared.lock() {
                let (nodes, playouts) = &mut *guard;
                let mut is_counted = found.is_some();
                *playouts += found.as_ref().map_or(0, Finding::playouts);
                let job = loop {
                    if let Some(job) = playout.advance(nodes, found.take()) {
                        break job;
                    }
                    *playouts += u64::from(!std::mem::take(&mut is_counted));
                    if nodes.is_full() || nodes.is_decided(&root) || !goes_on(*playouts) {
                        return;
                    }
                };
                drop(guard);
                found = Some(job.run(&mut **evaluator, playout.stones(), tuning));
            }
        };
        let stack = self.evaluators[0].stack_bytes();
        let jobs = self.evaluators.iter_mut().map(|it| Box::new(|| work(it)) as _).collect();
        side_by_side(stack, jobs);
        shared.into_inner().map_or(made, |(_, playouts)| playouts)
    }

    /// Takes note that a move is proved to lose.
    pub fn refute(&mut self, mv: Move) {
        let cell = self.game.index(mv);
        if let Some(root) = self.nodes.find(&self.root) {
            let edges = self.nodes.edges_mut(root);
            if let Some(edge) = edges.iter_mut().find(|edge| usize::from(edge.cell) == cell) {
                edge.value = Value::LOST_LATE;
            }
            self.nodes.node_mut(root).value = Value::EVEN;
            playout::reconsider(&mut self.nodes, root, &self.tuning);
        }
    }

    /// What it thinks of the position, once it has grown.
    pub fn opinion(&self) -> Opinion {
        let root = self.nodes.find(&self.root).expect("the tree has grown");
        Opinion::new(self.game, &self.nodes, root, self.root)
    }
}

#[cfg(test)]
mod tests;
