//! The defender's answers that were hard to find. Given those, a hold can be written while it is
//! being found, with one small search at a time.
//!
//! These [leads](crate::proof::leads) are in the Maker-Breaker game, which is simplified after each
//! answer. That loses the defender nothing, so a lead holds too where its mirror image is simplified
//! in another way.

use std::collections::HashMap;

use super::{BreakerSearch, Challenges, Node, Reply};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Geometry, MakerBreaker, Shape};
use crate::rules::Move;
use crate::search::Halt;
use crate::search::cost::UNLIMITED;
use crate::search::survey::Walk;

impl<S: Shape> BreakerSearch<'_, '_, S> {
    /// The leads to the holds from here on that took at least `nodes` nodes. There are none unless
    /// the defender is known to hold here without lines of his own.
    pub fn leads(&mut self, position: &MakerBreaker<S>, side: Side, nodes: u64) -> Vec<Vec<Move>> {
        let start = position.without_own_lines();
        let mut walk = Walk { least_nodes: nodes, ..Walk::default() };
        // The budget may run out on searching again what the table has lost. The leads so far are
        // still true.
        _ = match side {
            Attacker => self.visit(&mut walk, start).map(drop),
            Defender => {
                start.empty.iter().try_for_each(|cell| self.visit_move(&mut walk, &start, cell))
            }
        };
        walk.leads
    }

    /// Collects the leads below a position with the attacker to move. Says whether that position is
    /// held, and was hard to solve.
    fn visit(&mut self, walk: &mut Walk, position: MakerBreaker<S>) -> Result<bool, Halt> {
        let geometry = self.geometry;
        let Some(node) = Node::new(geometry, position, None).filter(|node| {
            self.table.work(&node.key) >= walk.least_nodes
                && self.probe(node).is_some_and(|state| state.is_held())
        }) else {
            return Ok(false);
        };
        if !walk.seen.insert(node.key.hash()) {
            return Ok(true);
        }
        let position = &node.position;
        Challenges::answer_each(geometry, position, position.empty, |cell| {
            let after = position.play(geometry, Attacker, cell);
            let Reply::Holds(answer, zone) = self.reply(&after, UNLIMITED)? else {
                unreachable!("the defender holds, and the search misses no answer");
            };
            walk.path.push(geometry.game.nth_move(cell));
            self.visit_move(walk, &after, answer)?;
            walk.path.pop();
            Ok(zone)
        })?;
        Ok(true)
    }

    /// Visits the position after the defender's move on `cell`, which is a lead if that was a hard hold.
    fn visit_move(
        &mut self,
        walk: &mut Walk,
        position: &MakerBreaker<S>,
        cell: usize,
    ) -> Result<(), Halt> {
        walk.path.push(self.geometry.game.nth_move(cell));
        if self.visit(walk, position.play(self.geometry, Defender, cell))? {
            walk.leads.push(walk.path.clone());
        }
        walk.path.pop();
        Ok(())
    }
}

/// The answers that some leads give, by the key of the position and the attacker's move in it.
pub(super) struct Answers<S: Shape>(HashMap<([S::Cells; 2], usize), usize>);

impl<S: Shape> Answers<S> {
    /// The answers in the `leads` from `start`. A lead counts up to its first move on a cell that
    /// no longer matters.
    pub fn new(geometry: &Geometry<S>, start: &MakerBreaker<S>, leads: &[Vec<Move>]) -> Self {
        let mut answers = HashMap::new();
        for lead in leads {
            lead.as_chunks().0.iter().try_fold(*start, |position, moves: &[Move; 2]| {
                let Node { position, key, .. } = Node::new(geometry, position, None)?;
                let [cell, answer] = moves.map(|mv| {
                    let index = mv.cell().map(|cell| geometry.game.index(cell));
                    index.filter(|&index| position.empty.contains(index))
                });
                let (cell, answer) = (cell?, answer?);
                answers.insert((key.cells, cell), answer);
                Some(position.play(geometry, Attacker, cell).play(geometry, Defender, answer))
            });
        }
        Self(answers)
    }

    pub fn get(&self, node: &Node<S>, cell: usize) -> Option<usize> {
        self.0.get(&(node.key.cells, cell)).copied()
    }
}
