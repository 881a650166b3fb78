//! What a tree has come to think of one position.

use forcewin::internal::Stones;
use forcewin::{Game, Move};

use super::nodes::{Edge, NodeId, Nodes};
use super::{Tuning, Value};

pub struct Opinion {
    pub stones: Stones,
    /// The chance that the side to move wins, with a draw as half a win.
    pub chance: f32,
    /// Whether the tree leaves no doubt of that. It may have left out a defence.
    pub is_settled: bool,
    pub visits: u32,
    /// The moves that it has thought of, the best first.
    pub moves: Vec<Candidate>,
}

pub struct Candidate {
    pub mv: Move,
    /// The chance of the side that makes it, once it has been tried.
    pub chance: Option<f32>,
    /// Whether the tree leaves no doubt that it loses.
    pub loses: bool,
    pub visits: u32,
    /// As many of those as it deserves by what is known now.
    pub merit: f32,
}

impl Opinion {
    pub(super) fn new(game: Game, nodes: &Nodes, id: NodeId, stones: Stones) -> Self {
        let (node, mut edges) = (nodes.node(id), nodes.edges(id).to_vec());
        // A move with few visits is trusted less, by about the error of its value.
        let assured = |edge: &Edge| match edge.visits {
            _ if edge.value.is_settled() => edge.value.0,
            visits if visits == 0 || visits < node.visits / 16 => {
                -2.0 + visits as f32 / (node.visits + 1) as f32
            }
            visits => {
                edge.value.0
                    - (1.1 - edge.value.0 * edge.value.0).sqrt() * 0.7 / (visits as f32).sqrt()
            }
        };
        edges.sort_by(|one, other| assured(other).total_cmp(&assured(one)));

        // A move deserves the visits that would make it just as promising as the most visited.
        let factor = Tuning::PLAY.prior_factor(node.visits, node.value) / node.live_prior;
        let live = edges.iter().filter(|edge| !edge.value.is_lost());
        let promise = |it: &Edge| it.value.0 + factor * it.prior / (1 + it.visits) as f32;
        let level = live.max_by_key(|edge| edge.visits).map_or(0.0, promise);
        let merit = |&Edge { value, prior, visits, .. }: &Edge| match node.value {
            _ if value.is_lost() => 0.0,
            best if best.is_settled() => f32::from(u8::from(value.is_won())),
            _ if value.0 >= level => visits as f32,
            _ => (factor * prior / (level - value.0) - 0.7).clamp(0.0, visits as f32),
        };
        let candidate = |edge: &Edge| Candidate {
            mv: game.nth_move(edge.cell.into()),
            chance: Some(edge.value)
                .filter(|it| edge.visits > 0 || it.is_settled())
                .map(Value::chance),
            loses: edge.value.is_lost(),
            visits: edge.visits,
            merit: merit(edge),
        };
        Self {
            stones,
            chance: node.value.chance(),
            is_settled: node.value.is_settled() || edges.is_empty(),
            visits: node.visits,
            moves: edges.iter().map(candidate).collect(),
        }
    }
}
