//! How much work a run is likely to have left.
//!
//! An [appraisal](crate::appraise) guesses at nodes. This adds up the guesses for all the moves that the
//! tree would still have to settle if it kept to its present choices.

use std::collections::HashSet;
use std::fmt;

use forcewin::internal::{Prospect, Symmetry};
use forcewin::{Player, Position};

use crate::tree::{State, Tree};

/// The factors on that sum between which the work mostly lies. Some choices will fail and be made
/// again, so the sum is on the low side.
const RANGE: [f64; 2] = [0.5, 5.0];

/// The least and the most millions of nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast([u64; 2]);

impl Forecast {
    /// For the win of `attacker`, if the tree's costs are in nodes.
    pub(crate) fn new(tree: &Tree, attacker: Player) -> Option<Self> {
        let sum = tree
            .is_appraised()
            .then(|| left(tree, attacker, &tree.root, &mut HashSet::new()))??;
        Some(Self(RANGE.map(|factor| millions(factor * sum))))
    }
}

/// With two digits, as more would claim too much.
fn millions(nodes: f64) -> u64 {
    let millions = (nodes / 1e6).max(1.0) as u64;
    millions - millions % 10_u64.pow(millions.ilog10().saturating_sub(1))
}

/// The nodes that are left below a position, unless it has had no job.
fn left(
    tree: &Tree,
    attacker: Player,
    position: &Position,
    seen: &mut HashSet<Position>,
) -> Option<f64> {
    let (node, turned) = tree.node(position, attacker)?;
    let State::Split(split) = &node.state else { return Some(0.0) };
    if !seen.insert(Symmetry::canonical(position)) {
        return Some(0.0);
    }
    let after = |&Prospect { mv, cost, toll }: &Prospect| {
        let after = position.play(turned(mv)).expect("the move is legal");
        left(tree, attacker, &after, seen).unwrap_or(f64::from(cost / toll))
    };
    Some(split.moves.iter().take(if split.is_choice { 1 } else { usize::MAX }).map(after).sum())
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [_, 1] => write!(f, "likely under 2 million nodes left"),
            [least, most] => write!(f, "likely {least} to {most} million nodes left"),
        }
    }
}
