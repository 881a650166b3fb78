//! The positions of a tree and the moves between them, within a limit on their memory.

use std::collections::BinaryHeap;
use std::ops::Range;

use forcewin::internal::Stones;
use rustc_hash::FxHashMap;

use super::Value;

/// The place of a node in the list.
pub type NodeId = u32;

#[derive(Clone)]
pub struct Node {
    /// What the position is worth to the side to move.
    pub value: Value,
    /// What the model has made of it. A position with one forced move has no such guess.
    pub guess: Option<Value>,
    /// One for the guess, and those of its moves.
    pub visits: u32,
    /// The sum of the priors of the moves that are not lost.
    pub live_prior: f32,
    /// The nodes that each visit earns for a search for the mover's win.
    pub proof_rate: f32,
    /// Those that have been given to it.
    pub proof_nodes: f32,
    key: u64,
    edges: Range<u32>,
}

/// A move. Those of a node are in the order of their priors.
#[derive(Clone)]
pub struct Edge {
    pub cell: u16,
    /// The threads that are following it now.
    pub threads: u16,
    pub prior: f32,
    /// The position after it may have had more, by way of other moves.
    pub visits: u32,
    /// What it was worth to the side that makes it, at its last visit.
    pub value: Value,
    pub child: Option<NodeId>,
}

pub struct Nodes {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Two positions with the same hash would share a node, which could only mislead the search.
    by_key: FxHashMap<u64, NodeId>,
    most_bytes: usize,
}

impl Nodes {
    pub fn new(most_bytes: usize) -> Self {
        let most_bytes = most_bytes.clamp(1 << 16, u32::MAX as usize);
        Self { nodes: Vec::new(), edges: Vec::new(), by_key: FxHashMap::default(), most_bytes }
    }

    pub fn find(&self, stones: &Stones) -> Option<NodeId> {
        self.by_key.get(&key(stones)).copied()
    }

    /// Adds a position with its moves and their priors, unless another thread has been quicker.
    pub fn add(
        &mut self,
        stones: &Stones,
        guess: Option<Value>,
        proof_rate: f32,
        moves: &[(u16, f32)],
    ) -> NodeId {
        self.find(stones).unwrap_or_else(|| {
            let (value, visits) = (guess.unwrap_or(Value::EVEN), guess.is_some().into());
            let node = Node {
                value,
                guess,
                visits,
                live_prior: 1.0,
                proof_rate,
                proof_nodes: 0.0,
                key: key(stones),
                edges: 0..0,
            };
            let edge = |&(cell, prior): &(u16, f32)| {
                let value = if value.is_won() { value } else { Value::EVEN };
                Edge { cell, threads: 0, prior, visits: 0, value, child: None }
            };
            self.push(node, moves.iter().map(edge))
        })
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    pub fn edges(&self, id: NodeId) -> &[Edge] {
        &self.edges[self.edge_places(id)]
    }

    pub fn edges_mut(&mut self, id: NodeId) -> &mut [Edge] {
        let places = self.edge_places(id);
        &mut self.edges[places]
    }

    /// Whether more playouts from here would be pointless.
    pub fn is_decided(&self, root: &Stones) -> bool {
        let is_decided = |root| self.node(root).value.is_settled() || self.edges(root).is_empty();
        self.find(root).is_some_and(is_decided)
    }

    pub fn is_full(&self) -> bool {
        self.bytes() > self.most_bytes
    }

    /// Whether it is large enough for [`Self::prune`] to be worth its time.
    pub fn is_large(&self) -> bool {
        self.bytes() > self.most_bytes.min(32 << 20)
    }

    /// Keeps only what lies below `root` and some `others`, and of that the most visited that fit in
    /// a third of the memory. A move whose node is dropped keeps its value until its next visit.
    pub fn prune(&mut self, root: &Stones, others: &[Stones]) {
        let old = std::mem::replace(self, Self::new(self.most_bytes));
        // Each has its visits, its old node, and the new edge that leads to it.
        let others = others.iter().filter_map(|stones| old.find(stones));
        let mut waiting = BinaryHeap::from_iter(others.map(|id| (old.node(id).visits, id, None)));
        waiting.extend(old.find(root).map(|root| (u32::MAX, root, None)));
        while let Some((_, id, edge)) =
            waiting.pop().filter(|_| self.bytes() <= self.most_bytes / 3)
        {
            let known = self.by_key.get(&old.node(id).key).copied();
            let copy = known.unwrap_or_else(|| {
                for (edge, place) in old.edges(id).iter().zip(self.edges.len()..) {
                    waiting.extend(edge.child.map(|child| (edge.visits, child, Some(place))));
                }
                let edges = old.edges(id).iter().map(|edge| Edge { child: None, ..*edge });
                self.push(old.node(id).clone(), edges)
            });
            edge.into_iter().for_each(|place: usize| self.edges[place].child = Some(copy));
        }
    }

    fn push(&mut self, node: Node, edges: impl IntoIterator<Item = Edge>) -> NodeId {
        let (id, first) = (self.nodes.len() as NodeId, self.edges.len() as u32);
        self.edges.extend(edges);
        self.by_key.insert(node.key, id);
        self.nodes.push(Node { edges: first..self.edges.len() as u32, ..node });
        id
    }

    fn edge_places(&self, id: NodeId) -> Range<usize> {
        let Range { start, end } = self.node(id).edges;
        start as usize..end as usize
    }

    /// With a third for the copy that [`Self::prune`] makes, and a map that is half empty.
    fn bytes(&self) -> usize {
        (self.nodes.len() * (size_of::<Node>() + 32) + size_of_val(&self.edges[..])) * 4 / 3
    }
}

/// A hash of 64 bits, also where a word has 32.
fn key(Stones { sets, mover }: &Stones) -> u64 {
    let fold = |key: u64, word: &u64| {
        let product = u128::from(key ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let [own, others] = [0, 1].map(|side| sets[side].0.iter().fold(side as u64, fold));
    fold(fold(*mover as u64, &own), &others)
}
