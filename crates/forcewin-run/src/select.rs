//! Which job comes next.
//!
//! This is proof-number search at the level of jobs (Wu, Lin, Sun, Kao, Lin, Chan and Chen, 2013).
//! At a choice all workers follow the cheapest move. Where all moves must be beaten, each worker
//! takes the dearest that is free, and keeps to it, since his tables know it.
//!
//! A search chooses better than the tree does. So once jobs have outgrown all the work below a split,
//! its position gets a job again.

use std::collections::HashSet;

use forcewin::internal::Symmetry;
use forcewin::{Move, Player, Position};

use crate::tree::{Key, Node, State, Tree, Value};

/// Where costs are in nodes, a move is tried beside the first only if it costs at most so many times as much.
const RIVAL: f32 = 4.0;

pub type Path = (Player, Vec<Move>);

pub enum Found {
    /// The path ends at a position that needs a job.
    Job,
    /// It ends at one that is settled, which its parent has yet to hear.
    News,
}

pub struct Selector<'a> {
    pub tree: &'a Tree,
    pub running: &'a HashSet<Key>,
    /// Each worker's latest job.
    pub latest: &'a [Option<Path>],
    pub worker: usize,
    pub attacker: Player,
    /// How many of a choice's moves may be worked on.
    pub width: usize,
    /// A split with less work than this gets a job again.
    pub outgrown: u64,
    /// The nodes below which all work is taken.
    pub taken: HashSet<Position>,
}

impl Selector<'_> {
    /// Extends `path`, which leads to `position`, to where there is something to do.
    pub fn descend(&mut self, position: &Position, path: &mut Vec<Move>) -> Option<Found> {
        if let Some(Value::Succeeds | Value::Fails) = self.tree.value(position, self.attacker) {
            return Some(Found::News);
        }
        let canonical = Symmetry::canonical(position);
        if self.running.contains(&(canonical.clone(), self.attacker)) {
            return None;
        }
        let node =
            self.tree.node(position, self.attacker).filter(|(node, _)| node.work >= self.outgrown);
        let Some((Node { state: State::Split(split), .. }, turned)) = node else {
            return Some(Found::Job);
        };
        if !self.taken.insert(canonical) {
            return None;
        }
        let mut moves = Vec::from_iter(split.moves.iter().map(|it| (turned(it.mv), it.cost)));
        if split.is_choice {
            moves[1..].sort_by(|one, other| one.1.total_cmp(&other.1));
            moves.truncate(self.width);
            let most = if self.tree.is_appraised() { RIVAL * moves[0].1 } else { f32::MAX };
            moves.retain(|&(_, cost)| cost <= most);
        } else {
            let workers = Vec::from_iter(self.next_moves(path));
            let crowd = |mv| match workers.contains(&(self.worker, mv)) {
                true => 0,
                false => 1 + workers.iter().filter(|&&(_, other)| other == mv).count(),
            };
            moves.sort_by(|a, b| crowd(a.0).cmp(&crowd(b.0)).then(b.1.total_cmp(&a.1)));
        }
        moves.into_iter().find_map(|(mv, _)| {
            path.push(mv);
            let found = self.descend(&position.play(mv).expect("the move is legal"), path);
            if found.is_none() {
                path.pop();
            }
            found
        })
    }

    /// Each worker whose latest job lies below `path`, with the move towards it.
    fn next_moves(&self, path: &[Move]) -> impl Iterator<Item = (usize, Move)> {
        self.latest.iter().enumerate().filter_map(move |(worker, latest)| {
            let (_, moves) = latest.as_ref().filter(|(attacker, _)| *attacker == self.attacker)?;
            Some((worker, *moves.strip_prefix(path)?.first()?))
        })
    }
}
