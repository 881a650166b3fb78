//! The model's judgement with a look ahead, by Monte Carlo tree search (PUCT: Rosin, 2011).
//!
//! It puts moves in order, and nothing that it thinks is a result.

use std::ops::Range;

use forcewin::internal::Glance;
use forcewin::{Cell, Position, Solver};

/// How much a move's prior counts against what its visits have found.
const CURIOSITY: f32 = 1.2;
/// How much worse than its position a move is taken to be until it has had a visit.
const UNTRIED: f32 = 0.2;
/// The moves that a position gets in the tree.
const MOST_MOVES: usize = 14;

/// The tree stops growing at some megabytes.
const MOST_NODES: usize = 400_000;

const PASS: u16 = u16::MAX;

/// A move, and what the look ahead has found after it.
struct Node {
    /// The cell's number, or [`PASS`].
    cell: u16,
    prior: f32,
    visits: u32,
    /// The sum of the visits' values, from -1 to 1, for the side that made the move.
    total: f32,
    /// Whether that side wins, where the tree leaves no doubt.
    wins: Option<bool>,
    children: Range<u32>,
}

pub struct LookAhead {
    root: Position,
    nodes: Vec<Node>,
}

impl LookAhead {
    /// A tree for a game that is not over, if the model knows it. It judges a cell by the stones
    /// near it, so it has nothing to say of an empty board.
    pub fn new(solver: &mut Solver, position: &Position) -> Option<Self> {
        solver.glance(position).filter(|_| position.stone_count() > 0)?;
        let mut tree = Self { root: position.clone(), nodes: vec![Node::new(PASS, 1.0)] };
        tree.grow(solver);
        Some(tree)
    }

    /// Looks at one more position, unless there is no point or no room.
    pub fn grow(&mut self, solver: &mut Solver) -> bool {
        let root = &self.nodes[0];
        let goes_on = root.wins.is_none()
            && (root.visits == 0 || root.children.len() > 1)
            && self.nodes.len() < MOST_NODES;
        if goes_on {
            self.visit(solver, 0, self.root.clone());
        }
        goes_on
    }

    /// Drops a move that is known to lose.
    pub fn refute(&mut self, cell: Cell) {
        let cell = self.number(cell);
        if let Some(index) = self.children(0).find(|&index| self.nodes[index].cell == cell) {
            let first = self.children(0).start;
            self.nodes.swap(first, index);
            self.nodes[0].children.start += 1;
        }
    }

    /// The moves that it has thought of, the best first.
    pub fn moves(&self) -> Vec<Cell> {
        let mut moves = Vec::from_iter(self.children(0).map(|index| &self.nodes[index]));
        let rank = |node: &Node| node.wins.map_or(1, |wins| 2 * u8::from(wins));
        moves
            .sort_by_key(|node| std::cmp::Reverse((rank(node), node.visits, node.prior.to_bits())));
        moves.iter().map(|node| self.cell(node)).collect()
    }

    /// Gives the value of a node's position for the side that has just moved.
    fn visit(&mut self, solver: &mut Solver, index: usize, position: Position) -> f32 {
        let guess = match self.nodes[index].children.is_empty() {
            true => self.expand(solver, index, &position),
            false => None,
        };
        let value = guess.unwrap_or_else(|| {
            let child = self.most_promising(index);
            let next =
                position.play(self.cell(&self.nodes[child])).expect("a glance gives legal moves");
            let value = self.visit(solver, child, next);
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
    fn expand(&mut self, solver: &mut Solver, index: usize, position: &Position) -> Option<f32> {
        let Some(glance) =
            Some(position).filter(|it| !it.is_over()).and_then(|it| solver.glance(it))
        else {
            return Some(f32::from(u8::from(position.winner().is_some())));
        };
        let (moves, value) = match glance {
            Glance::Won(cell) => {
                self.nodes[index].wins = Some(false);
                (vec![(cell, 1.0)], Some(-1.0))
            }
            Glance::Forced(cell) => (vec![(cell, 1.0)], None),
            Glance::Open { work, is_threatened, moves } => {
                (priors(work, &moves), (!is_threatened).then(|| -value(work)))
            }
        };
        let first = self.nodes.len() as u32;
        for (cell, prior) in moves {
            self.nodes.push(Node::new(self.number(cell), prior));
        }
        self.nodes[index].children = first..self.nodes.len() as u32;
        value
    }

    fn most_promising(&self, index: usize) -> usize {
        let parent = &self.nodes[index];
        let curiosity = CURIOSITY * (parent.visits.max(1) as f32).sqrt();
        let untried = -parent.total / parent.visits.max(1) as f32 - UNTRIED;
        let promise = |&child: &usize| {
            let Node { prior, visits, total, wins, .. } = self.nodes[child];
            let mean = if visits == 0 { untried } else { total / visits as f32 };
            if wins == Some(false) {
                f32::MIN
            } else {
                mean + curiosity * prior / (1 + visits) as f32
            }
        };
        let best =
            self.children(index).max_by(|one, other| promise(one).total_cmp(&promise(other)));
        best.expect("an open position has a move")
    }

    fn number(&self, cell: Cell) -> u16 {
        if cell == Cell::PASS { PASS } else { self.root.game().index(cell) as u16 }
    }

    fn cell(&self, node: &Node) -> Cell {
        if node.cell == PASS { Cell::PASS } else { self.root.game().cell(node.cell.into()) }
    }

    fn children(&self, index: usize) -> Range<usize> {
        let Range { start, end } = self.nodes[index].children;
        start as usize..end as usize
    }
}

impl Node {
    fn new(cell: u16, prior: f32) -> Self {
        Self { cell, prior, visits: 0, total: 0.0, wins: None, children: 0..0 }
    }
}

/// What a position is worth to the side to move, by the work that each side's win would take. The
/// numbers are fitted to the results of games that the look ahead played against itself.
fn value([ours, theirs]: [f32; 2]) -> f32 {
    let wins = logistic((10.5 - ours) / 3.5);
    wins - (1.0 - wins) * 0.55 * logistic((6.0 - theirs) / 2.0)
}

/// The likeliest moves. The side that is nearer to a win has more say in them.
fn priors([ours, theirs]: [f32; 2], moves: &[(Cell, [f32; 2])]) -> Vec<(Cell, f32)> {
    let say = logistic(((theirs - ours) / 2.0).clamp(-2.0, 2.0) + 0.5);
    let mixed = |&(cell, [ours, theirs]): &(Cell, [f32; 2])| {
        (cell, say * ours + (1.0 - say) * theirs + 1e-4)
    };
    let mut moves = Vec::from_iter(moves.iter().map(mixed));
    if moves.len() > MOST_MOVES {
        moves.select_nth_unstable_by(MOST_MOVES, |(_, one), (_, other)| other.total_cmp(one));
        moves.truncate(MOST_MOVES);
    }
    moves.iter_mut().for_each(|(_, prior)| *prior = prior.powf(0.8));
    let total: f32 = moves.iter().map(|(_, prior)| prior).sum();
    moves.iter_mut().for_each(|(_, prior)| *prior /= total);
    moves
}

fn logistic(number: f32) -> f32 {
    1.0 / (1.0 + (-number).exp())
}
