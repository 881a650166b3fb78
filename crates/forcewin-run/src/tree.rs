//! What the findings of a run add up to.
//!
//! A node asks whether one side, the attacker, wins a position. The side to move *succeeds* if he is
//! the attacker and wins, or the defender and holds. So he succeeds just if some move makes the other
//! side fail. Mirror images and transpositions share a node, which names its moves as on the
//! canonical image.

use std::collections::{HashMap, HashSet};

use forcewin::internal::{Finding, Survey, Symmetry};
use forcewin::{Cell, Player, Position};

use crate::job::{Job, Report};

/// A move gives way when it has come to cost so many times as much as another.
const PATIENCE: f32 = 2.0;

/// The factor on the cost of each move that must be beaten, or a long line would look as cheap as a
/// short one.
const PER_DEFENCE: f32 = 1.5;

/// The cost of a move that no search has thought of.
const UNHEARD_OF: f32 = 1e30;

/// The most that a node takes, in a map that is doubling.
const NODE_BYTES: usize = 4 * size_of::<(Key, Node)>();

pub type Key = (Position, Player);

pub enum Node {
    /// With the move that succeeds, if one does, and the nodes that its own job took.
    Settled(Option<Cell>, u64),
    Split(Split),
}

pub struct Split {
    /// See [`Survey::is_choice`].
    pub is_choice: bool,
    /// Those that are not known to fail, with their costs. A choice has the present one first.
    pub moves: Vec<(Cell, f32)>,
    /// How many there were.
    pub count: usize,
    /// Whether no move is left to be added.
    is_complete: bool,
}

/// What a node means to its parent.
#[derive(Clone, Copy)]
pub enum Value {
    Succeeds,
    Fails,
    Costs(f32),
}

pub struct Tree {
    pub root: Position,
    nodes: HashMap<Key, Node>,
    /// How many nodes there are once every move that is listed has had its job.
    promised: usize,
}

impl Tree {
    pub fn new(root: Position) -> Self {
        Self { root, nodes: HashMap::new(), promised: 2 }
    }

    /// The most memory that it takes, unless another job is split.
    pub fn bytes(&self) -> usize {
        self.promised * NODE_BYTES
    }

    /// A position's node if it has had a job, and what turns that node's moves into the position's.
    pub fn node(
        &self,
        position: &Position,
        attacker: Player,
    ) -> Option<(&Node, impl Fn(Cell) -> Cell + use<>)> {
        let (symmetry, canonical) = Symmetry::to_canonical(position);
        let (game, back) = (position.game(), symmetry.inverse());
        Some((self.nodes.get(&(canonical, attacker))?, move |cell| back.cell(game, cell)))
    }

    /// What is known of a position, if anything.
    pub fn value(&self, position: &Position, attacker: Player) -> Option<Value> {
        if position.is_over() {
            let holds = position.winner().is_none() && position.turn() != attacker;
            return Some(if holds { Value::Succeeds } else { Value::Fails });
        }
        Some(match self.node(position, attacker)?.0 {
            Node::Settled(Some(_), _) => Value::Succeeds,
            Node::Settled(None, _) => Value::Fails,
            Node::Split(split) => Value::Costs(split.cost()),
        })
    }

    /// The move with which the side to move is known to succeed.
    pub fn good_move(&self, position: &Position, attacker: Player) -> Option<Cell> {
        match self.node(position, attacker)? {
            (Node::Settled(cell, _), turned) => cell.map(turned),
            (Node::Split(_), _) => None,
        }
    }

    /// Takes in what a job has found.
    pub fn record(&mut self, Report { job: Job { attacker, path, nodes }, finding }: &Report) {
        let position = self.along(path).pop().expect("the root is on every path");
        let (symmetry, canonical) = Symmetry::to_canonical(&position);
        let turned = |cell| symmetry.cell(position.game(), cell);
        let node = match finding {
            Finding::Succeeds(cell) => Node::Settled(Some(turned(*cell)), *nodes),
            Finding::Fails => Node::Settled(None, *nodes),
            Finding::Open(Survey { is_choice, moves }) => {
                let moves =
                    distinct(&canonical, moves.iter().map(|&(cell, cost)| (turned(cell), cost)));
                self.promised += moves.len();
                let (is_choice, count) = (*is_choice, moves.len());
                Node::Split(Split { is_choice, moves, count, is_complete: !is_choice })
            }
        };
        let key = (canonical, *attacker);
        self.nodes.entry(key.clone()).or_insert(node);
        self.review(key);
        self.back_up(*attacker, path);
    }

    /// Tells each node on a path what has become of the next.
    pub fn back_up(&mut self, attacker: Player, path: &[Cell]) {
        for (position, &cell) in self.along(path).iter().zip(path).rev() {
            let after = position.play(cell).expect("the path is legal");
            let (symmetry, canonical) = Symmetry::to_canonical(position);
            let (key, cell) = ((canonical, attacker), symmetry.cell(position.game(), cell));
            let (Some(value), Some(node)) =
                (self.value(&after, attacker), self.nodes.get_mut(&key))
            else {
                return;
            };
            let Node::Split(split) = node else { continue };
            match (value, split.moves.iter().position(|&(listed, _)| listed == cell)) {
                (Value::Fails, _) => *node = Node::Settled(Some(cell), u64::MAX),
                (Value::Succeeds, Some(place)) => _ = split.moves.remove(place),
                (Value::Costs(cost), Some(place)) => split.moves[place].1 = cost,
                (_, None) => {}
            }
            self.review(key);
        }
    }

    /// Makes a node's choice again, and settles it if no move is left.
    fn review(&mut self, key: Key) {
        let Some(node) = self.nodes.get_mut(&key) else { return };
        let Node::Split(split) = node else { return };
        if split.moves.is_empty() && !split.is_complete {
            split.moves = distinct(&key.0, key.0.legal_moves().map(|cell| (cell, UNHEARD_OF)));
            split.is_complete = true;
            self.promised += split.moves.len();
        }
        let Some(&(_, present)) = split.moves.first() else {
            return *node = Node::Settled(None, u64::MAX);
        };
        if split.is_choice && split.moves.iter().any(|&(_, cost)| PATIENCE * cost < present) {
            split.moves.sort_by(|one, other| one.1.total_cmp(&other.1));
        }
    }

    /// The positions on a path, from the root to its end.
    fn along(&self, path: &[Cell]) -> Vec<Position> {
        let mut positions = vec![self.root.clone()];
        for &cell in path {
            positions.push(positions[positions.len() - 1].play(cell).expect("the path is legal"));
        }
        positions
    }
}

impl Split {
    fn cost(&self) -> f32 {
        let costs = self.moves.iter().map(|&(_, cost)| cost);
        if self.is_choice {
            costs.fold(UNHEARD_OF, f32::min)
        } else {
            PER_DEFENCE * costs.sum::<f32>()
        }
    }
}

/// Those `moves` that are no mirror image of an earlier one.
fn distinct(position: &Position, moves: impl Iterator<Item = (Cell, f32)>) -> Vec<(Cell, f32)> {
    let mut seen = HashSet::new();
    let is_new = |&(cell, _): &(Cell, f32)| {
        seen.insert(Symmetry::canonical(&position.play(cell).expect("the move is legal")))
    };
    moves.filter(is_new).collect()
}
