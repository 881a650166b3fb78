//! A strategy played out on the board, as a tree of real moves.
//!
//! A proof lets the defender pass, to cover many moves at once. Here one of those moves stands in
//! for the pass. The tree grows breadth first, so that a cut falls on the deepest defences.

use std::collections::VecDeque;

use forcewin::{Cell, Player, Position};

use super::strategy::{Case, Covers, Strategy};
use crate::report::move_name;

/// More variations than this would be of no use to a reader, and slow to open.
const MOST_VARIATIONS: usize = 5000;

pub const ROOT: usize = 0;

#[derive(Default)]
pub struct Node {
    /// Only the root has no move.
    pub stone: Option<(Player, Cell)>,
    pub comments: Vec<String>,
    /// The longest line first.
    pub children: Vec<usize>,
}

pub struct Tree {
    /// Each node comes after its parent.
    pub nodes: Vec<Node>,
    pub variations: usize,
    /// The number of places at which defences are left out.
    pub cuts: usize,
}

/// A move of the defender, the case that answers it, and the position after the answer.
struct Exchange {
    defence: Cell,
    answer: Cell,
    case: Case,
    position: Position,
}

/// A node with the defender to move, and the branch of the proof that covers it.
type Bud = (usize, Position, Option<u32>);

impl Tree {
    /// `play_out` gives a line from a position to the winning stone, or no moves if it finds none.
    pub fn grow(
        start: &Position,
        winner: Player,
        strategy: &Strategy,
        mut play_out: impl FnMut(&Position) -> Vec<Cell>,
    ) -> Self {
        let mut tree = Self { nodes: vec![Node::default()], variations: 1, cuts: 0 };
        let (first, branch) = (strategy.first_move(), strategy.first_branch());
        let mut buds = VecDeque::<Bud>::from([match first.map(|cell| (cell, start.play(cell))) {
            Some((cell, Ok(next))) => (tree.add(ROOT, winner, cell), next, branch),
            _ => (ROOT, start.clone(), branch),
        }]);
        while let Some((node, position, branch)) = buds.pop_front() {
            if position.is_over() {
                continue;
            }
            let exchanges = match branch {
                Some(branch) => tree.defences(node, &position, strategy.cases(branch)),
                None => Vec::new(),
            };
            if exchanges.is_empty() {
                tree.finish(node, &position, &play_out(&position));
            }
            for Exchange { defence, answer, case, position } in exchanges {
                let defended = tree.add(node, winner.opponent(), defence);
                if matches!(case.covers, Covers::Others) {
                    tree.comment(defended, "This stands for any move that is not shown.");
                }
                buds.push_back((tree.add(defended, winner, answer), position, case.branch));
            }
        }
        tree.put_longest_first();
        tree
    }

    /// The defences to show at `node`, whose comment then speaks for the others.
    fn defences(
        &mut self,
        node: usize,
        position: &Position,
        (cases, is_whole): (Vec<Case>, bool),
    ) -> Vec<Exchange> {
        let named = |case: &Case| match case.covers {
            Covers::One(point) | Covers::OneAndOthers(point) => Some(Cell::from(point)),
            _ => None,
        };
        // A defence whose cell a stand-in has taken is no longer there to be played.
        let mut exchanges: Vec<Exchange> =
            cases.iter().filter_map(|case| exchange(position, named(case)?, *case)).collect();
        let wide: Vec<&Case> =
            cases.iter().filter(|c| !matches!(c.covers, Covers::One(_))).collect();
        let others = || {
            let is_named = |cell| cases.iter().any(|case| named(case) == Some(cell));
            position.legal_moves().filter(move |&cell| !is_named(cell))
        };
        // Only if it is the one wide case is `*` sure to cover every move that has no case.
        if let (true, &[&case @ Case { covers: Covers::Others, answer: Some(answer), .. }]) =
            (is_whole, &wide[..])
            && let Some(far) = others().max_by_key(|&cell| distance(cell, answer.into()))
        {
            exchanges.extend(exchange(position, far, case));
        }
        let has_room = self.variations + exchanges.len() <= MOST_VARIATIONS + 1;
        if exchanges.is_empty() {
            return exchanges;
        } else if !has_room && exchanges.len() > 1 {
            exchanges.truncate(1);
            self.cut(node);
        } else if !is_whole {
            self.cut(node);
        } else if !wide.is_empty() && others().next().is_some() {
            let mut answers: Vec<Cell> =
                wide.iter().filter_map(|c| c.answer).map(Cell::from).collect();
            answers.sort();
            answers.dedup();
            let names: Vec<_> = answers.iter().map(|&c| move_name(position.game(), c)).collect();
            self.comment(node, &format!("Any other move loses to {}.", names.join(" or ")));
        }
        self.variations += exchanges.len() - 1;
        exchanges
    }

    /// Ends a variation for which the proof has no moves with this one line.
    fn finish(&mut self, mut node: usize, position: &Position, line: &[Cell]) {
        self.cut(node);
        for (&cell, player) in
            line.iter().zip([position.turn(), position.turn().opponent()].repeat(line.len()))
        {
            node = self.add(node, player, cell);
        }
    }

    fn cut(&mut self, node: usize) {
        self.cuts += 1;
        self.comment(node, "Cut here: the moves that are not shown lose too.");
    }

    fn add(&mut self, parent: usize, player: Player, cell: Cell) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node { stone: Some((player, cell)), ..Node::default() });
        self.nodes[parent].children.push(node);
        node
    }

    pub fn comment(&mut self, node: usize, text: &str) {
        self.nodes[node].comments.push(text.into());
    }

    /// Programs show the first variation as the main line, which should be the stoutest defence.
    fn put_longest_first(&mut self) {
        let mut heights = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter_mut().enumerate().rev() {
            node.children.sort_by_key(|&child| std::cmp::Reverse(heights[child]));
            heights[index] = node.children.first().map_or(0, |&child| heights[child] + 1);
        }
    }
}

/// Plays a defence and its answer, if both are legal.
fn exchange(position: &Position, defence: Cell, case: Case) -> Option<Exchange> {
    let answer = case.answer?.into();
    let position = position.play(defence).ok()?.play(answer).ok()?;
    Some(Exchange { defence, answer, case, position })
}

fn distance(one: Cell, other: Cell) -> usize {
    one.row.abs_diff(other.row) + one.column.abs_diff(other.column)
}
