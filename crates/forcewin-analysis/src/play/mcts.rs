//! Monte Carlo tree search (PUCT: Rosin, 2011) over the model's evaluations.
//!
//! It puts moves in order, and nothing that it thinks is a result.

use std::ops::Range;

use forcewin::internal::{Evaluation, Evaluator};
use forcewin::{Move, Position};

/// How much a move's prior counts against what its visits have found.
const CURIOSITY: f32 = 1.6;
/// How much worse than its position a move is taken to be until it has had a visit.
const UNTRIED: f32 = 0.2;
/// The power of a move's odds that gives its prior.
const TRUST: f32 = 0.8;
/// The most moves that a position gets in the tree.
const MOST_MOVES: usize = 16;

/// The tree stops growing at some megabytes.
const MOST_NODES: usize = 700_000;

/// A move, and what the tree search has found after it.
struct Node {
    /// The move's number.
    mv: u16,
    prior: f32,
    visits: u32,
    /// The sum of the visits' values, from -1 to 1, for the side that made the move.
    total: f32,
    /// Whether that side wins, where the tree leaves no doubt.
    wins: Option<bool>,
    children: Range<u32>,
}

pub struct Mcts {
    root: Position,
    nodes: Vec<Node>,
}

/// What the tree search has come to think of a position.
pub struct Opinion {
    pub position: Position,
    /// The chance that the side to move wins, with a draw as half a win.
    pub chance: f32,
    /// Its moves with their visits, the best first. One that seems to lose counts as having had none.
    pub moves: Vec<(Move, u32)>,
}

impl Mcts {
    /// A tree for a game that is not over. The model judges a cell by the stones near it, so it has
    /// nothing to say of an empty board.
    pub fn new(evaluator: &mut Evaluator<'_>, position: &Position) -> Option<Self> {
        let mut tree = Self { root: position.clone(), nodes: vec![Node::new(0, 1.0)] };
        tree.grow(evaluator);
        (position.stone_count() > 0).then_some(tree)
    }

    /// Looks at one more position, unless there is no point or no room.
    pub fn grow(&mut self, evaluator: &mut Evaluator<'_>) -> bool {
        let root = &self.nodes[0];
        let goes_on = root.wins.is_none()
            && (root.visits == 0 || root.children.len() > 1)
            && self.nodes.len() < MOST_NODES;
        if goes_on {
            self.visit(evaluator, 0, self.root.clone());
        }
        goes_on
    }

    /// Drops a move that is known to lose.
    pub fn refute(&mut self, mv: Move) {
        let mv = self.number(mv);
        if let Some(index) = self.children(0).find(|&index| self.nodes[index].mv == mv) {
            let first = self.children(0).start;
            self.nodes.swap(first, index);
            self.nodes[0].children.start += 1;
        }
    }

    /// The moves that it has thought of, the best first.
    pub fn moves(&self) -> Vec<Move> {
        self.ranked(0).into_iter().map(|child| self.mv(child)).collect()
    }

    /// Its opinion of the root, and then of each position that has had so many `visits`.
    pub fn opinions(&self, visits: u32) -> Vec<Opinion> {
        let (mut opinions, mut left) = (Vec::new(), vec![(0, self.root.clone())]);
        while let Some((index, position)) = left.pop() {
            let (node, children) = (&self.nodes[index], self.ranked(index));
            for &child in children.iter().filter(|&&child| self.nodes[child].visits >= visits) {
                left.extend(position.play(self.mv(child)).map(|next| (child, next)));
            }
            let counted = |&child: &usize| match self.nodes[child].wins {
                Some(true) => (self.mv(child), u32::from(u16::MAX)),
                Some(false) => (self.mv(child), 0),
                None => (self.mv(child), self.nodes[child].visits),
            };
            // The mean over all moves has the bad ones in it, which a player would not choose.
            let best = children.first().map(|&best| &self.nodes[best]).filter(|it| it.visits > 0);
            let value = best.filter(|_| node.wins.is_none()).map_or(-node.value(), Node::value);
            let moves = children.iter().map(counted).collect();
            opinions.push(Opinion { position, chance: value.midpoint(1.0), moves });
        }
        opinions
    }

    fn ranked(&self, index: usize) -> Vec<usize> {
        let mut children = Vec::from_iter(self.children(index));
        children.sort_by_key(|&child| {
            let Node { wins, visits, prior, .. } = self.nodes[child];
            std::cmp::Reverse((wins.map_or(1, |wins| 2 * u8::from(wins)), visits, prior.to_bits()))
        });
        children
    }

    /// Gives the value of a node's position for the side that has just moved.
    fn visit(&mut self, evaluator: &mut Evaluator<'_>, index: usize, position: Position) -> f32 {
        let guess = match self.nodes[index].children.is_empty() {
            true => self.expand(evaluator, index, &position),
            false => None,
        };
        let value = guess.unwrap_or_else(|| {
            let child = self.most_promising(index);
            let next = position.play(self.mv(child)).expect("an evaluation gives legal moves");
            let value = self.visit(evaluator, child, next);
            let wins = |child: usize| self.nodes[child].wins;
            if wins(child) == Some(true) {
                self.nodes[index].wins = Some(false);
            } else if self.children(index).all(|child| wins(child) == Some(false)) {
                self.nodes[index].wins = Some(true);
            }
            -value
        });
        let node = &mut self.nodes[index];
        (node.visits, node.total) = (node.visits + 1, node.total + value);
        value
    }

    /// Gives a node its children, and its value unless a threat has to be answered first.
    fn expand(
        &mut self,
        evaluator: &mut Evaluator<'_>,
        index: usize,
        position: &Position,
    ) -> Option<f32> {
        if position.is_over() {
            return Some(f32::from(u8::from(position.winner().is_some())));
        }
        let (moves, value) = match evaluator(position) {
            Evaluation::Won(mv) => {
                self.nodes[index].wins = Some(false);
                (vec![(mv, 1.0)], Some(-1.0))
            }
            Evaluation::Forced(mv) => (vec![(mv, 1.0)], None),
            Evaluation::Open { chance, is_threatened, moves } => {
                (priors(moves), (!is_threatened).then_some(1.0 - 2.0 * chance))
            }
        };
        let first = self.nodes.len() as u32;
        for (mv, prior) in moves {
            self.nodes.push(Node::new(self.number(mv), prior));
        }
        self.nodes[index].children = first..self.nodes.len() as u32;
        value
    }

    fn most_promising(&self, index: usize) -> usize {
        let parent = &self.nodes[index];
        let curiosity = CURIOSITY * (parent.visits.max(1) as f32).sqrt();
        let untried = -parent.total / parent.visits.max(1) as f32 - UNTRIED;
        let promise = |child: usize| {
            let Node { prior, visits, total, wins, .. } = self.nodes[child];
            let mean = if visits == 0 { untried } else { total / visits as f32 };
            if wins == Some(false) {
                f32::MIN
            } else {
                mean + curiosity * prior / (1 + visits) as f32
            }
        };
        let promises = self.children(index).map(|child| (child, promise(child)));
        promises.max_by(|one, other| one.1.total_cmp(&other.1)).expect("it has a move").0
    }

    fn number(&self, mv: Move) -> u16 {
        self.root.game().index(mv) as u16
    }

    fn mv(&self, index: usize) -> Move {
        self.root.game().nth_move(self.nodes[index].mv.into())
    }

    fn children(&self, index: usize) -> Range<usize> {
        let Range { start, end } = self.nodes[index].children;
        start as usize..end as usize
    }
}

impl Node {
    fn new(mv: u16, prior: f32) -> Self {
        Self { mv, prior, visits: 0, total: 0.0, wins: None, children: 0..0 }
    }

    /// What the move is worth to the side that made it, once it has had a visit.
    fn value(&self) -> f32 {
        self.wins.map_or(self.total / self.visits as f32, |wins| if wins { 1.0 } else { -1.0 })
    }
}

/// The likeliest moves, from the logarithms of their odds.
fn priors(mut moves: Vec<(Move, f32)>) -> Vec<(Move, f32)> {
    if moves.len() > MOST_MOVES {
        moves.select_nth_unstable_by(MOST_MOVES, |(_, one), (_, other)| other.total_cmp(one));
        moves.truncate(MOST_MOVES);
    }
    let best = moves.iter().fold(f32::MIN, |best, &(_, odds)| best.max(odds));
    moves.iter_mut().for_each(|(_, odds)| *odds = (TRUST * (*odds - best)).exp() + 1e-3);
    let total: f32 = moves.iter().map(|(_, prior)| prior).sum();
    moves.iter_mut().for_each(|(_, prior)| *prior /= total);
    moves
}
