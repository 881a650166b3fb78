//! One walk from the root to a new position, and what it teaches the nodes on its way.

use forcewin::internal::Stones;

use super::jobs::{Finding, Job};
use super::nodes::{Edge, NodeId, Nodes};
use super::{Tuning, Value};

pub struct Playout<'a> {
    tuning: &'a Tuning,
    /// Each node on the way, its stones, and the place among its edges of the move that was taken.
    path: Vec<(NodeId, Stones, usize)>,
    /// The stones at the end of the path.
    stones: Stones,
}

impl<'a> Playout<'a> {
    pub fn new(root: Stones, tuning: &'a Tuning) -> Self {
        Self { tuning, path: Vec::new(), stones: root }
    }

    pub fn stones(&self) -> &Stones {
        &self.stones
    }

    /// Walks on, with what was `found` for the last [stones](Self::stones). It gives the job that
    /// it has stopped for, or none if it is back at the root.
    pub fn advance(&mut self, nodes: &mut Nodes, found: Option<Finding>) -> Option<Job> {
        let mut next = found.map(|found| found.record(nodes, &self.stones));
        loop {
            let Some(mut id) = next.or_else(|| nodes.find(&self.stones)) else {
                return Some(Job::Evaluate);
            };
            if let Some(job) = Job::due(nodes.node_mut(id)) {
                return Some(job);
            }
            let mut known_visits = u32::MAX;
            if let Some(&(parent, _, place)) = self.path.last() {
                let edge = &mut nodes.edges_mut(parent)[place];
                (edge.child, known_visits) = (Some(id), edge.visits);
            }
            // A node that is new, or that other lines have visited, has news for this move already.
            let node = nodes.node(id);
            let has_news = node.visits > known_visits;
            if has_news || node.value.is_settled() || nodes.edges(id).is_empty() {
                id = self.back_up(nodes, id)?;
            }
            let place = self.most_promising(nodes, id);
            let edge = &mut nodes.edges_mut(id)[place];
            edge.threads += 1;
            self.path.push((id, self.stones, place));
            (self.stones, next) = (self.stones.after(edge.cell.into()), edge.child);
        }
    }

    /// Takes a node's value back along the path. It stops at a node whose moves so far have all
    /// lost, since only its next move can tell what that one is worth.
    fn back_up(&mut self, nodes: &mut Nodes, mut child: NodeId) -> Option<NodeId> {
        while let Some((id, stones, place)) = self.path.pop() {
            let value = nodes.node(child).value.a_move_earlier();
            let edge = &mut nodes.edges_mut(id)[place];
            edge.value = if edge.value.is_settled() { edge.value } else { value };
            (edge.visits, edge.threads) = (edge.visits + 1, edge.threads - 1);
            (self.stones, child) = (stones, id);
            if !reconsider(nodes, id, self.tuning) {
                return Some(id);
            }
        }
        None
    }

    fn most_promising(&self, nodes: &Nodes, id: NodeId) -> usize {
        let (node, edges, tuning) = (nodes.node(id), nodes.edges(id), self.tuning);
        let factor = tuning.prior_factor(node.visits, node.value) / node.live_prior;
        let spread =
            if self.path.is_empty() { tuning.root_spread / edges.len() as f32 } else { 0.0 };
        let (mut best, mut tried_prior) = ((f32::MIN, 0), 0.0_f32);
        for (place, edge) in edges.iter().enumerate().filter(|(_, edge)| !edge.value.is_lost()) {
            let doubt = || node.value.spread() * (tried_prior / node.live_prior).sqrt();
            let value = if edge.visits > 0 {
                edge.value.0
            } else {
                node.value.0 - tuning.untried * doubt()
            };
            // Each thread that follows a move counts as a lost visit, so that the next takes another.
            let (visits, threads) = (edge.visits as f32, f32::from(edge.threads));
            let bonus = factor * (edge.prior + spread) - threads * (1.0 + value);
            let promise = value + bonus / (1.0 + visits + threads);
            if promise > best.0 {
                best = (promise, place);
            }
            // No later move has been tried, or has a higher prior.
            if visits + threads == 0.0 {
                break;
            }
            tried_prior += edge.prior;
        }
        best.1
    }
}

/// Works a node's value out afresh, as the mean of its guess and its moves. A move counts by its
/// visits, and for less if it has turned out worse than the node, since nobody would choose it.
/// Gives false if all the moves that were tried have lost, and others are left.
pub fn reconsider(nodes: &mut Nodes, id: NodeId, tuning: &Tuning) -> bool {
    let (node, edges) = (nodes.node(id), nodes.edges(id));
    if node.value.is_settled() {
        return true;
    }
    let guessed = node.guess.is_some();
    let (mut sum, mut weights) = (node.guess.map_or(0.0, |it| it.0), f32::from(u8::from(guessed)));
    let (mut visits, mut lost_prior, mut best, mut is_left) = (0, 0.0, Value::LOST, false);
    for &Edge { value, prior, visits: own, threads, .. } in edges {
        if value.is_settled() {
            lost_prior += prior;
            best = if value > best { value } else { best };
        } else if own > 0 {
            let shortfall = 1.0 + tuning.focus * (node.value.0 - value.0).max(0.0);
            let weight = own as f32 / (shortfall * shortfall);
            (sum, weights, visits) = (sum + weight * value.0, weights + weight, visits + own);
        } else {
            is_left = true;
            if threads == 0 {
                break;
            }
        }
    }
    let node = nodes.node_mut(id);
    (node.visits, node.live_prior) = (visits + u32::from(guessed), (1.0 - lost_prior).max(1e-4));
    if best.is_won() || (visits == 0 && !is_left) {
        node.value = best;
    } else if visits > 0 {
        node.value = Value(sum / weights);
    }
    visits > 0 || node.value.is_settled()
}
