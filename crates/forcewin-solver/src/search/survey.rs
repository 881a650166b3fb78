//! What a long run learns from a search: how a position that is too hard for one search splits into
//! its moves, and the leads to what has been proved.

use std::collections::HashSet;

use super::cost::{PROVED, UNLIMITED};
use crate::rules::{Move, Player, Position, by_promise};

/// The moves that are not known to fail, each with a guess at the work after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// Whether the side to move is expected to reach his goal, so that one good move will do. Then
    /// only the likeliest moves are listed. Otherwise every move must be beaten, and all that are
    /// not beaten yet are listed.
    pub is_choice: bool,
    /// The moves, in the order in which to work on them.
    pub moves: Vec<Prospect>,
}

/// A move that is not known to fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    /// The move.
    pub mv: Move,
    /// A guess at the work after it, times the toll.
    pub cost: f32,
    /// A factor on the move's cost. It is over 1 if the move looked worse than the best at first sight.
    pub toll: f32,
}

impl Prospect {
    /// A move without a toll.
    pub fn new(mv: impl Into<Move>, cost: f32) -> Self {
        Self { mv: mv.into(), cost, toll: 1.0 }
    }
}

/// A walk through what a search's table has proved, which collects [leads](crate::proof::leads).
#[derive(Default)]
pub(super) struct Walk {
    /// A position that took fewer nodes is easy to solve again, and needs no lead.
    pub least_nodes: u64,
    /// The moves from the start of the walk.
    pub path: Vec<Move>,
    /// The hashes of the positions that have been visited.
    pub seen: HashSet<u64>,
    pub leads: Vec<Vec<Move>>,
}

/// The most moves to offer as choices. A search has not told the later ones apart.
const MOST_CHOICES: usize = 12;

impl Survey {
    /// The survey from a best-first search's cost for each move.
    pub fn by_costs(is_choice: bool, mut moves: Vec<Prospect>) -> Self {
        moves.retain(|it| is_choice || it.cost != PROVED);
        moves.iter_mut().for_each(|it| it.cost = it.cost.clamp(1.0, UNLIMITED));
        let sign = if is_choice { 1.0 } else { -1.0 };
        moves.sort_by(|one, other| (sign * one.cost).total_cmp(&(sign * other.cost)));
        moves.truncate(if is_choice { MOST_CHOICES } else { usize::MAX });
        Self { is_choice, moves }
    }

    /// The survey where no best-first search applies. Its costs have the moves settled one after
    /// the other, as alpha-beta would.
    pub(super) fn by_promise(position: &Position, attacker: Player) -> Self {
        let mover = position.turn();
        let mut moves =
            by_promise(position, &[mover, mover.opponent()], position.legal_moves().collect());
        moves.sort_by_key(|&mv| !position.would_win(mover.opponent(), mv));
        let is_choice = mover != attacker;
        let factor: f32 = if is_choice { 1e6 } else { 0.9 };
        let costs = moves
            .into_iter()
            .zip(0..)
            .map(|(mv, rank)| Prospect::new(mv, 1e3 * factor.powi(rank.min(50))));
        Self::by_costs(is_choice, costs.collect())
    }
}
