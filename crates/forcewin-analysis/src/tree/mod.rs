//! Monte Carlo tree search (PUCT: Rosin, 2011) over the model's evaluations.
//!
//! Lines that reach the same position share its node, and wins by fours are backed up as in
//! minimax. The tree puts moves in order, and nothing that it thinks is a result.
//!
//! Its exponentials are `libm`'s, not the system's, so that one thread repeats itself everywhere.

mod jobs;
mod kept;
mod nodes;
mod opinion;
mod playout;
mod tuning;
mod value;

use std::sync::Mutex;

use forcewin::internal::{Evaluator, Model, Stones, evaluator, side_by_side};
use forcewin::{Game, Move, Player, Position};
use jobs::Finding;
pub(crate) use jobs::NODES_PER_PLAYOUT;
pub use kept::KeptTree;
use nodes::{Edge, Nodes};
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
    /// The positions after the root's moves that have had playouts of their own.
    branches: Vec<Stones>,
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
            branches: Vec::new(),
            tuning: Tuning::PLAY,
        })
    }

    pub fn game(&self) -> Game {
        self.game
    }

    /// Turns to a position that is not over, and keeps what is known of it.
    pub fn turn_to(&mut self, position: &Position) {
        (self.root, self.branches) = (Stones::of(position), Vec::new());
        if self.nodes.is_large() {
            self.nodes.prune(&self.root, &[]);
        }
    }

    /// Makes a playout, and more for as long as there is a point in them and `goes_on` agrees. It
    /// hears of the playouts so far, which this also gives.
    pub fn grow(&mut self, threads: usize, goes_on: impl Fn(u64) -> bool + Sync) -> u64 {
        self.grow_from(self.root, threads, goes_on)
    }

    /// Like [`Self::grow`], but all playouts go to one move, whether or not the tree has thought of
    /// it. The position `after` that move is not over.
    pub fn grow_branch(
        &mut self,
        (mv, after): (Move, &Position),
        threads: usize,
        goes_on: impl Fn(u64) -> bool + Sync,
    ) -> u64 {
        let start = Stones::of(after);
        if !self.branches.contains(&start) {
            self.branches.push(start);
        }
        let made = self.grow_from(start, threads, goes_on);
        if let Some(value) = self.nodes.find(&start).map(|id| self.nodes.node(id).value) {
            // A move without visits has no value of its own, and gets this one at its first.
            let takes_it = |edge: &Edge| edge.visits > 0 && !edge.value.is_settled();
            self.revalue(mv, value.a_move_earlier(), takes_it);
        }
        made
    }

    fn grow_from(
        &mut self,
        start: Stones,
        threads: usize,
        goes_on: impl Fn(u64) -> bool + Sync,
    ) -> u64 {
        let mut made = self.fill(start, threads, 0, &goes_on);
        while self.nodes.is_full() && goes_on(made) {
            self.nodes.prune(&self.root, &self.branches);
            made = self.fill(start, threads, made, &goes_on);
        }
        made
    }

    /// Goes on growing after so many playouts, but only until the memory is full.
    fn fill(
        &mut self,
        start: Stones,
        threads: usize,
        made: u64,
        goes_on: &(impl Fn(u64) -> bool + Sync),
    ) -> u64 {
        if threads != self.evaluators.len() {
            let new = |_| evaluator(self.game, self.models, self.table_bytes / threads);
            let evaluators = Vec::from_iter((0..threads).map_while(new));
            if !evaluators.is_empty() {
                self.evaluators = evaluators;
            }
        }
        let (shared, tuning) = (Mutex::new((&mut self.nodes, made)), &self.tuning);
        // A thread holds the tree while it walks, and lets go of it for the longer evaluation.
        let work = |evaluator: &mut Box<dyn Evaluator + 'a>| {
            let (mut playout, mut found) = (Playout::new(start, tuning), None);
            while let Ok(mut guard) = shared.lock() {
                let (nodes, playouts) = &mut *guard;
                let mut is_counted = found.is_some();
                *playouts += found.as_ref().map_or(0, Finding::playouts);
                let job = loop {
                    if let Some(job) = playout.advance(nodes, found.take()) {
                        break job;
                    }
                    *playouts += u64::from(!std::mem::take(&mut is_counted));
                    if nodes.is_full() || nodes.is_decided(&start) || !goes_on(*playouts) {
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
        self.revalue(mv, Value::LOST_LATE, |_| true);
    }

    /// Gives a move of the root a new `value`, if it is in the tree and `takes_it`.
    fn revalue(&mut self, mv: Move, value: Value, takes_it: impl Fn(&Edge) -> bool) {
        let (cell, Some(root)) = (self.game.index(mv), self.nodes.find(&self.root)) else { return };
        let mut edges = self.nodes.edges_mut(root).iter_mut();
        if let Some(edge) = edges.find(|edge| usize::from(edge.cell) == cell && takes_it(edge)) {
            if std::mem::replace(&mut edge.value, value).is_won() {
                self.nodes.node_mut(root).value = Value::EVEN;
            }
            playout::reconsider(&mut self.nodes, root, &self.tuning);
        }
    }

    /// What it thinks of the position that it has turned to, once it has grown.
    pub fn opinion(&self) -> Opinion {
        self.opinion_at(self.root).expect("the tree has grown")
    }

    /// What it thinks of any position, if it has met that one.
    pub fn opinion_of(&self, position: &Position) -> Option<Opinion> {
        self.opinion_at(Stones::of(position))
    }

    fn opinion_at(&self, stones: Stones) -> Option<Opinion> {
        Some(Opinion::new(self.game, &self.nodes, self.nodes.find(&stones)?, stones))
    }

    /// The moves that it expects from a position on, as far as it has tried them.
    pub fn line(&self, position: &Position) -> Vec<Move> {
        let mut position = position.clone();
        let next = || {
            let moves = self.opinion_of(&position)?.moves;
            let mv = moves.first().filter(|best| best.chance.is_some())?.mv;
            position = position.play(mv).ok()?;
            Some(mv)
        };
        std::iter::from_fn(next).collect()
    }
}

#[cfg(test)]
mod tests;
