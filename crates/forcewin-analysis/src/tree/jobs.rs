//! What a playout has an evaluator do, while other threads have the tree.

use arrayvec::ArrayVec;
use forcewin::internal::{Evaluation, Evaluator, Stones};

use super::nodes::{Node, NodeId, Nodes};
use super::{Tuning, Value};

/// The most moves that a position gets in the tree.
const MOST_MOVES: usize = 40;
/// A move is left out if the logarithm of its odds is further than this below the best one's.
const FURTHEST: f32 = 10.0;
/// The least and the most nodes for one search for a win. The most take some milliseconds.
const PROOF_NODES: [f32; 2] = [12.0, 1500.0];
/// So many of them take as long as a playout.
pub const NODES_PER_PLAYOUT: u64 = 3;

type Priors = ArrayVec<(u16, f32), MOST_MOVES>;

pub enum Job {
    /// Evaluate a new position.
    Evaluate,
    /// Search for the mover's win, for so many nodes.
    Prove(u64),
}

#[allow(clippy::large_enum_variant)]
pub enum Finding {
    /// A new position's guess, if it has one; its [proof rate](Node::proof_rate); and its moves.
    Evaluation(Option<Value>, f32, Priors),
    /// The cell that wins, if one was found, and the nodes that the search took.
    Proof(Option<usize>, u64),
}

impl Job {
    /// The search for a win that a node has earned by its visits, if any. Each is for twice the
    /// nodes of all before it.
    pub fn due(node: &mut Node) -> Option<Self> {
        let [least, most] = PROOF_NODES;
        let owed = node.visits as f32 * node.proof_rate - node.proof_nodes;
        (owed >= (2.0 * node.proof_nodes).clamp(least, most) && !node.value.is_settled()).then(
            || {
                node.proof_nodes += owed;
                Self::Prove(owed.min(most) as u64)
            },
        )
    }

    pub fn run(self, evaluator: &mut dyn Evaluator, stones: &Stones, tuning: &Tuning) -> Finding {
        if let Self::Prove(nodes) = self {
            let (cell, nodes) = evaluator.win(stones, nodes);
            return Finding::Proof(cell, nodes);
        }
        let only = |cell: usize| Priors::from_iter([(cell as u16, 1.0)]);
        let (guess, proof_rate, moves) = match evaluator.evaluate(stones) {
            Evaluation::Won(cell) => (Some(Value::WON), 0.0, only(cell)),
            Evaluation::Lost => (Some(Value::LOST), 0.0, Priors::new()),
            Evaluation::Drawn => (Some(Value::EVEN), 0.0, Priors::new()),
            Evaluation::Forced(cell) => (None, 0.0, only(cell)),
            Evaluation::Open { odds, work, is_threatened, moves } => (
                Some(Value::of_odds(tuning.boldness * odds)),
                tuning.proof_rate(work),
                priors(moves, is_threatened, tuning),
            ),
        };
        Finding::Evaluation(guess, proof_rate, moves)
    }
}

impl Finding {
    /// The playouts that it counts for, by the time that it has taken.
    pub fn playouts(&self) -> u64 {
        if let Self::Proof(_, nodes) = self { nodes / NODES_PER_PLAYOUT } else { 1 }
    }

    /// Puts it into the node of these stones.
    pub fn record(self, nodes: &mut Nodes, stones: &Stones) -> NodeId {
        let cell = match self {
            Self::Evaluation(guess, proof_rate, moves) => {
                return nodes.add(stones, guess, proof_rate, &moves);
            }
            Self::Proof(cell, _) => cell,
        };
        let id = nodes.find(stones).expect("only a node is searched");
        if let Some(cell) = cell.map(|cell| cell as u16) {
            // The model may not have thought of the move. It then takes the place of the last.
            let edges = nodes.edges_mut(id);
            let place = edges.iter().position(|edge| edge.cell == cell).unwrap_or(edges.len() - 1);
            (edges[place].cell, edges[place].value) = (cell, Value::WON_LATE);
            nodes.node_mut(id).value = Value::WON_LATE;
        }
        id
    }
}

/// The likeliest moves with their priors, from the logarithms of their odds. Against a threat even an
/// unlikely one may be all that is left.
fn priors(moves: &mut [(u16, f32)], keeps_all: bool, tuning: &Tuning) -> Priors {
    let (trust, least) = (tuning.trust, tuning.least_prior);
    let best = moves.iter().fold(f32::MIN, |best, &(_, odds)| best.max(odds));
    let (floor, mut count) = (if keeps_all { f32::MIN } else { best - FURTHEST }, 0);
    for place in 0..moves.len() {
        moves[count] = moves[place];
        count += usize::from(moves[place].1 >= floor);
    }
    moves[..count].sort_unstable_by(|(_, one), (_, other)| other.total_cmp(one));
    let weigh = |&(cell, odds): &(u16, f32)| (cell, libm::expf(trust * (odds - best)) + least);
    let mut priors = Priors::from_iter(moves[..count.min(MOST_MOVES)].iter().map(weigh));
    let total: f32 = priors.iter().map(|(_, prior)| prior).sum();
    priors.iter_mut().for_each(|(_, prior)| *prior /= total);
    priors
}
