//! From a settled tree to its outline.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use forcewin::internal::{Claim, Symmetry};
use forcewin::{Move, Outcome, Player, Position};

use crate::outline::{HEAD_LINES, Outline, Piece};
use crate::tree::{Node, State, Tree};

/// The small jobs of an appraised tree lean on the wins that their neighbours have left in the tables.
/// So a win of fewer nodes than these stays within one part, whose leads go through those jobs again in
/// their order. The second number is for one that would be written again for each of its mirror images.
const ONE_PART_NODES: [u64; 2] = [1 << 23, 1 << 18];

/// The outline with the positions that have taken at least so many `nodes`.
pub fn extract_outline(tree: &Tree, outcome: Outcome, nodes: u64) -> Outline {
    let (mover, other) = (tree.root.turn(), tree.root.turn().opponent());
    let (claim, strategies) = match outcome {
        Outcome::Win => (Claim::Win, vec![(mover, mover)]),
        Outcome::Loss => (Claim::Loss, vec![(other, other)]),
        _ => (Claim::Draw, vec![(mover, other), (other, mover)]),
    };
    let mut outline = Outline::new(tree.root.clone(), claim);
    for (prover, attacker) in strategies {
        let mut walk =
            Walk { tree, prover, attacker, nodes, ways: HashMap::new(), seen: HashSet::new() };
        walk.count(&tree.root);
        walk.visit(&tree.root, &mut Vec::new(), 0, &mut outline);
    }
    // Neighbours in this order share much of their work.
    let game = tree.root.game();
    outline.pieces.sort_by_cached_key(|piece| {
        Vec::from_iter(piece.path.iter().map(|&mv| game.coordinates(mv)))
    });
    let mut line = HEAD_LINES + outline.pieces[0].leads.len();
    for piece in &mut outline.pieces[1..] {
        piece.line = line + 1;
        line += 1 + piece.leads.len();
    }
    outline
}

/// A walk through one side's strategy.
struct Walk<'a> {
    tree: &'a Tree,
    prover: Player,
    attacker: Player,
    nodes: u64,
    /// How many moves of the strategy lead to each canonical position.
    ways: HashMap<Position, usize>,
    seen: HashSet<Position>,
}

impl Walk<'_> {
    fn count(&mut self, position: &Position) {
        let ways = self.ways.entry(Symmetry::canonical(position)).or_default();
        *ways += 1;
        if *ways == 1 {
            self.children(position).iter().for_each(|(_, child)| self.count(child));
        }
    }

    /// Adds what follows `path`, which is written in the part of this `piece`.
    fn visit(
        &mut self,
        position: &Position,
        path: &mut Vec<Move>,
        piece: usize,
        outline: &mut Outline,
    ) {
        let Some((node, turned)) = self.tree.node(position, self.attacker) else { return };
        let canonical = Symmetry::canonical(position);
        let is_shared = self.ways[&canonical] > 1;
        if self.tree.is_appraised()
            && self.prover == self.attacker
            && node.work < ONE_PART_NODES[usize::from(is_shared)]
        {
            let leads = self.all_leads(position, &mut HashSet::new());
            return add_leads(&mut outline.pieces[piece], path, &leads);
        }
        if !self.is_hard(position, node) || !self.seen.insert(canonical) {
            return;
        }
        let leads = self.leads(position, node);
        let leads =
            Vec::from_iter(leads.map(|lead| Vec::from_iter(lead.iter().copied().map(&turned))));
        // With leads, a job is cheap to do again, and its win may serve against the moves beside it.
        let may_serve = self.prover == self.attacker && self.is_led(position, node) && !is_shared;
        let is_inside = position.turn() != self.prover || may_serve;
        if is_inside && self.prover != self.attacker && !self.is_led(position, node) {
            hint_at_answers(outline, position, path, &leads);
        } else if is_inside {
            add_leads(&mut outline.pieces[piece], path, &leads);
        }
        if position.turn() != self.prover {
            for (mv, child) in self.children(position) {
                path.push(mv);
                self.visit(&child, path, piece, outline);
                path.pop();
            }
        } else if let Some(mv) = self.tree.good_move(position, self.attacker).filter(|_| !is_inside)
        {
            path.push(mv);
            if let Some(piece) = outline.add(position, path, 0) {
                if self.is_led(position, node) {
                    outline.pieces[piece].leads = rests(&leads, &[mv]);
                }
                for (_, child) in self.children(position) {
                    self.visit(&child, path, piece, outline);
                }
            }
            path.pop();
        }
    }

    /// The leads of all the jobs in a win, and one for each move that the tree has chosen.
    fn all_leads(&self, position: &Position, seen: &mut HashSet<Position>) -> Vec<Vec<Move>> {
        let node =
            self.tree.node(position, self.attacker).filter(|_| seen.insert(position.clone()));
        let Some((node, turned)) = node else { return Vec::new() };
        let own =
            self.leads(position, node).map(|lead| lead.iter().copied().map(&turned).collect());
        let mut leads = Vec::from_iter(own);
        for (mv, child) in self.children(position) {
            leads.extend(
                self.all_leads(&child, seen).iter().map(|rest| [&[mv], &rest[..]].concat()),
            );
            leads.extend((position.turn() == self.prover).then(|| vec![mv]));
        }
        leads
    }

    /// The positions after the strategy's moves that have had a job. Those that may serve the others
    /// come first: the earliest in an appraised tree, and otherwise the hardest.
    fn children(&self, position: &Position) -> Vec<(Move, Position)> {
        let node = |position: &Position| Some(self.tree.node(position, self.attacker)?.0);
        let is_end = |node| !self.is_hard(position, node) || self.is_led(position, node);
        if node(position).is_none_or(is_end) {
            return Vec::new();
        }
        let good = self.tree.good_move(position, self.attacker);
        let moves =
            position.legal_moves().filter(|&mv| position.turn() != self.prover || good == Some(mv));
        let mut children =
            Vec::from_iter(moves.filter_map(|mv| Some((mv, position.play(mv).ok()?))));
        children.retain(|(_, child)| node(child).is_some());
        let rank = |node: &Node| (self.tree.is_appraised().then_some(node.age), Reverse(node.work));
        children.sort_by_cached_key(|(_, child)| node(child).map(rank));
        children
    }

    fn is_hard(&self, position: &Position, node: &Node) -> bool {
        match node.state {
            State::Found(_) => node.work >= self.nodes || self.is_led(position, node),
            State::Deduced(_) => true,
            State::Split(_) => false,
        }
    }

    /// Whether its leads say all that is hard about it.
    fn is_led(&self, position: &Position, node: &Node) -> bool {
        matches!(node.state, State::Found(_)) && self.leads(position, node).next().is_some()
    }

    /// Those leads of a position's node that end with a move of the prover.
    fn leads<'a>(
        &self,
        position: &Position,
        node: &'a Node,
    ) -> impl Iterator<Item = &'a Vec<Move>> + use<'a> {
        let is_first = position.turn() == self.prover;
        node.leads.iter().filter(move |lead| lead.len().is_multiple_of(2) != is_first)
    }
}

/// Gives a hint for each first answer of `leads`, which hold against only some of the attacks in the
/// `position` after `path`.
fn hint_at_answers(outline: &mut Outline, position: &Position, path: &[Move], leads: &[Vec<Move>]) {
    for first in leads.iter().filter(|lead| lead.len() == 2) {
        let before = position.play(first[0]).expect("a lead's moves are legal");
        if let Some(piece) = outline.add(&before, &[path, first].concat(), 0) {
            outline.pieces[piece].leads = rests(leads, first);
        }
    }
}

/// Adds the `leads` from the end of `path` to a piece on the way there, unless some of its own go that way.
fn add_leads(piece: &mut Piece, path: &[Move], leads: &[Vec<Move>]) {
    let way = &path[piece.path.len()..];
    if way.is_empty() || piece.leads.iter().all(|lead| lead.first() != way.first()) {
        piece.leads.extend(leads.iter().map(|lead| [way, lead].concat()));
    }
}

/// What follows these `moves` in the leads that start with them.
fn rests(leads: &[Vec<Move>], moves: &[Move]) -> Vec<Vec<Move>> {
    let rests = leads.iter().filter_map(|lead| lead.strip_prefix(moves));
    rests.filter(|rest| !rest.is_empty()).map(Vec::from).collect()
}
