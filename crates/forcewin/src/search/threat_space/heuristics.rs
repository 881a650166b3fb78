//! The heuristics that steer the search. None of them can change a result.
//!
//! The numbers come from stochastic descent (SPSA) on the nodes that Gomoku positions take.

use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Shape};
use crate::rules::Game;
use crate::search::cost::Cost;

/// The factor by which a four raises the cost of what follows, so that none is played for nothing.
pub(super) const PER_FOUR: f32 = 1.26;
/// The factor for a position, or a move, that is like one that has won.
pub(super) const LIKE_A_WIN: f32 = 0.708;
/// The most that such a move costs.
pub(super) const KILLER_AT_MOST: Cost = 1.79;
/// The cost of the defender's turn as a multiple of that of his pass, until the pass is beaten.
pub(super) const PER_PASS: f32 = 30.8;
/// The same, if a like position has been won.
pub(super) const PER_FAMILIAR_PASS: f32 = 4.59;
/// The cost of a defence that has not been looked at.
pub(super) const UNSEEN_DEFENCE: Cost = 0.928;
/// The cost of the defender's turn as a multiple of the sum of his defences'.
pub(super) const PER_DEFENCE: f32 = 1.2;
/// Defences get a first look until their cost is this many times the limit.
pub(super) const CURIOSITY: f32 = 1.53;

/// The cost up to which the cheapest move is followed before the choice is made again.
#[inline(always)]
pub(super) fn patience(cheapest: Cost, second: Cost) -> Cost {
    (1.38 * second).min(7.36 * cheapest)
}

/// How promising each of the attacker's moves looks.
pub(super) struct MoveScores {
    /// So many points divide a move's cost by e.
    scores: [i16; Game::MAX_CELLS],
    /// The logarithm of the cost of a move without points. It falls with the attacker's material.
    base: f32,
}

impl MoveScores {
    const POINTS: f32 = 64.0;
    const LEAST_COST: Cost = 0.379;

    #[inline(always)]
    pub fn new<S: Shape>(geometry: &Geometry<S>, board: &Board<S>) -> Self {
        let mut scores = Self { scores: [0; Game::MAX_CELLS], base: 10.1 };
        let empty = board.empty();
        let ours = board.gaps().tiers(board.live(Attacker)).0;
        let (mut fours, mut threes) = (S::Cells::EMPTY, S::Cells::EMPTY);
        // A stone on two overlapping lines makes a shape that is open at both ends.
        for direction in geometry.directions {
            let [four, _] = geometry.coverage(ours[0] & direction);
            let [closed_three, three] = geometry.coverage(ours[1] & direction);
            let [closed_two, two] = geometry.coverage(ours[2] & direction);
            scores.add(four & empty, 12, -0.064);
            scores.add((three & empty) - four, 143, -0.127);
            scores.add((closed_three & empty) - three - four, 34, -0.046);
            scores.add((two & empty) - closed_three - four, 45, 0.0);
            scores.add((closed_two & empty) - two - closed_three - four, 2, 0.0);
            fours |= four & empty;
            threes |= three & empty;
        }
        scores.add(fours, 189, 0.0);
        scores.add(threes - fours, 39, 0.0);

        let theirs = board.gaps().tiers(board.live(Defender)).0;
        scores.add(geometry.cells_on(theirs[0]) & empty, 12, 0.155);
        scores.add(geometry.coverage(theirs[1])[1] & empty, 14, 0.043);
        scores.base = scores.base.clamp(5.35, 50.0);
        scores
    }

    #[inline(always)]
    pub fn score(&self, cell: usize) -> i16 {
        self.scores[cell]
    }

    /// A score below which a move surely costs more than `limit`.
    #[inline(always)]
    pub fn score_at(&self, limit: Cost) -> i16 {
        ((self.base - limit.ln()) * Self::POINTS - 1.0) as i16
    }

    /// The first cost of a move with this score.
    #[inline(always)]
    pub fn cost(&self, score: i16) -> Cost {
        Self::LEAST_COST + (self.base - f32::from(score) / Self::POINTS).exp()
    }

    /// Gives each of the cells some `points`, and adds `to_base` for each.
    #[inline(always)]
    fn add(&mut self, cells: impl BitSet, points: i16, to_base: f32) {
        for cell in cells.iter() {
            self.scores[cell] += points;
        }
        self.base += to_base * cells.len() as f32;
    }
}
