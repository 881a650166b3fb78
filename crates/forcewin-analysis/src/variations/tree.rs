//! A strategy played out on the board, as a tree of real moves.
//!
//! A proof lets the defender pass, to cover many moves at once. Here one of those moves stands in
//! for the pass, unless the game has passes. The tree grows breadth first, so that a cut falls on the
//! deepest defences.

use std::collections::VecDeque;

use forcewin::{Foul, Move, Player, Position};

use super::strategy::{Branch, Case, Reach, Strategy};
use crate::lines::{foul_by, winning_moves, with_players};
use crate::review::Verdict;

/// More variations than this would be of no use to a reader, and slow to open.
pub(super) const MOST_VARIATIONS: usize = 5000;

pub const ROOT: usize = 0;

#[derive(Default)]
pub struct Node {
    /// Only the root has no move.
    pub stone: Option<(Player, Move)>,
    pub remarks: Vec<Remark>,
    /// The main line first.
    pub children: Vec<usize>,
}

/// What is to be said after a move.
pub enum Remark {
    /// What follows is a forced win of this side.
    Wins(Player),
    /// The move was played in a game, and has cost something.
    Played(Verdict),
    /// The move stands for any that is not shown.
    StandsIn,
    /// Any move that is not shown loses to one of these.
    OthersLoseTo(Vec<Move>),
    /// The defender may not block here.
    Forbidden(Move, Foul),
    /// The moves that are not shown lose too.
    Cut,
}

pub struct Tree {
    /// Each node comes after its parent.
    pub nodes: Vec<Node>,
    pub variations: usize,
    /// The number of places at which defences are left out.
    pub cuts: usize,
}

/// A move of the defender, its answer, and the position after both.
struct Exchange {
    defence: Move,
    answer: Move,
    /// The case that gives the answer. There is none where Black may not block a four.
    case: Option<Case>,
    position: Position,
}

impl Tree {
    pub(super) fn new() -> Self {
        Self { nodes: vec![Node::default()], variations: 1, cuts: 0 }
    }

    /// `play_out` gives a line from a position to the winning stone, or no moves if it finds none.
    pub(super) fn grow(
        start: &Position,
        winner: Player,
        strategy: &Strategy,
        mut play_out: impl FnMut(&Position) -> Vec<Move>,
    ) -> Self {
        let mut tree = Self::new();
        tree.nodes[ROOT].remarks.push(Remark::Wins(winner));
        let (first, branch) = (strategy.first_move, strategy.branches.first());
        // Nodes with the defender to move, each with the branch of the proof that covers it.
        let mut buds = VecDeque::from([match first.map(|mv| (mv, start.play(mv))) {
            Some((mv, Ok(next))) => (tree.add(ROOT, winner, mv), next, branch),
            _ => (ROOT, start.clone(), branch),
        }]);
        while let Some((node, position, branch)) = buds.pop_front() {
            if position.is_over() {
                continue;
            }
            let mut exchanges = branch.map_or(Vec::new(), |it| tree.defences(node, &position, it));
            if let Some((block, foul)) = forbidden_block(&position) {
                tree.nodes[node].remarks.push(Remark::Forbidden(block, foul));
                exchanges = Vec::from_iter(exchange(&position, Move::Pass, block, None));
            }
            if exchanges.is_empty() {
                tree.cut(node);
                tree.add_line(node, &position, &play_out(&position));
            }
            for Exchange { defence, answer, case, position } in exchanges {
                let defended = tree.add(node, winner.opponent(), defence);
                if case.is_none_or(|case| case.defence.is_none()) {
                    tree.nodes[defended].remarks.push(Remark::StandsIn);
                }
                let next = case.and_then(|case| strategy.branches.get(case.branch?.get() as usize));
                buds.push_back((tree.add(defended, winner, answer), position, next));
            }
        }
        tree.put_longest_first();
        tree
    }

    /// The defences to show at `node`. A remark is added there for those that are not shown.
    fn defences(&mut self, node: usize, position: &Position, branch: &Branch) -> Vec<Exchange> {
        let nth = |number: u16| position.game().nth_move(number.into());
        let play =
            |defence, case: &Case| exchange(position, defence, nth(case.answer), Some(*case));
        let (cases, is_whole) = (&branch.cases, branch.is_whole);
        // A defence whose cell a stand-in has taken is no longer there to be played.
        let mut exchanges: Vec<Exchange> =
            cases.iter().filter_map(|case| play(nth(case.defence?), case)).collect();
        let wide: Vec<&Case> = cases.iter().filter(|c| c.reach != Reach::NoOthers).collect();
        let named: Vec<Move> = cases.iter().filter_map(|case| case.defence.map(nth)).collect();
        let others = || position.legal_moves().filter(|mv| !named.contains(mv));
        // `*` is sure to cover every unnamed move only if no other case covers unnamed moves.
        if let (true, &[case @ Case { defence: None, reach: Reach::SomeOthers, .. }]) =
            (is_whole, &wide[..])
            && let Some(far) = others().max_by_key(|&mv| distance(mv, nth(case.answer)))
        {
            exchanges.extend(play(far, case));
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
            let mut answers: Vec<Move> = wide.iter().map(|case| nth(case.answer)).collect();
            answers.sort();
            answers.dedup();
            self.nodes[node].remarks.push(Remark::OthersLoseTo(answers));
        }
        self.variations += exchanges.len() - 1;
        exchanges
    }

    /// Adds a line of moves below a node, which has this `position`.
    pub(super) fn add_line(&mut self, mut node: usize, position: &Position, line: &[Move]) {
        for (player, mv) in with_players(position.turn(), line) {
            node = self.add(node, player, mv);
        }
    }

    pub(super) fn cut(&mut self, node: usize) {
        self.cuts += 1;
        self.nodes[node].remarks.push(Remark::Cut);
    }

    pub(super) fn add(&mut self, parent: usize, player: Player, mv: Move) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node { stone: Some((player, mv)), ..Node::default() });
        self.nodes[parent].children.push(node);
        node
    }

    /// Programs show the first variation as the main line, so the longest defence goes first.
    pub(super) fn put_longest_first(&mut self) {
        let mut heights = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter_mut().enumerate().rev() {
            node.children.sort_by_key(|&child| std::cmp::Reverse(heights[child]));
            heights[index] = node.children.first().map_or(0, |&child| heights[child] + 1);
        }
    }
}

/// Plays a defence and its answer, if both are legal.
fn exchange(
    position: &Position,
    defence: Move,
    answer: Move,
    case: Option<Case>,
) -> Option<Exchange> {
    let position = position.after(&[defence, answer]).ok()?;
    Some(Exchange { defence, answer, case, position })
}

/// The cell on which Black, to move, would have to block a four and may not.
fn forbidden_block(position: &Position) -> Option<(Move, Foul)> {
    winning_moves(position, Player::O).into_iter().find_map(|mv| Some((mv, foul_by(position, mv)?)))
}

/// A pass is the farthest of all moves.
fn distance(one: Move, other: Move) -> usize {
    let cells = one.cell().zip(other.cell());
    cells.map_or(usize::MAX, |(a, b)| a.row.abs_diff(b.row) + a.column.abs_diff(b.column))
}
