//! How promising the attacker's moves look, by the model or by a few weights. No result depends on it.

use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Shape};
use crate::model::{Activations, Forecast, Model};
use crate::rules::{CellSet, Game};
use crate::search::cost::{Cost, UNLIMITED, exp, ln};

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

    /// The scores by weights for shapes, from stochastic descent (SPSA) on the nodes that they take.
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

    /// The scores by the model. The best of the `candidates` costs what it foresees for the position.
    pub fn learned(
        model: &Model,
        (Forecast { work, odds }, activations): (Forecast, &mut Activations),
        game: Game,
        candidates: CellSet,
    ) -> Self {
        const LEAST: i16 = -2000;
        /// The powers of a move's odds and of the work that go into a cost, and a factor's logarithm.
        const SHARPNESS: f32 = 0.67;
        const TRUST: f32 = 0.33;
        const SCALE: f32 = 1.0;
        /// How much a move's worth in a game counts beside its worth in a proof.
        const FOR_PLAY: f32 = 0.3;
        /// Training sees few dear proofs, but many games. So odds short of these add to the work.
        const SURE_ODDS: f32 = 5.2;
        const PER_DOUBT: f32 = 0.33;
        let work = work + PER_DOUBT * (SURE_ODDS - odds).max(0.0);
        let (mut scores, mut best) = ([LEAST; Game::MAX_CELLS], LEAST);
        for (cell, odds) in activations.moves(model, FOR_PLAY) {
            scores[cell] = ((SHARPNESS * Self::POINTS * odds) as i16).clamp(LEAST, -LEAST);
            if candidates.contains(cell) {
                best = best.max(scores[cell]);
            }
        }
        // The model judges a cell by the stones near it, and an empty board has none.
        if candidates.len() as usize == game.area() {
            for (score, cell) in scores.iter_mut().zip(game.cells()) {
                let (down, across) = game.off_centre(cell);
                *score = (-3 * Self::POINTS as i16 * (down + across) as i16 / 2).max(LEAST);
                best = best.max(*score);
            }
        }
        let base = (TRUST * work + SCALE).clamp(-1.0, 30.0) + f32::from(best) / Self::POINTS;
        Self { scores, base }
    }

    #[inline(always)]
    pub fn score(&self, cell: usize) -> i16 {
        self.scores[cell]
    }

    /// A score below which a move costs more than `limit`, and far more than the `best`.
    #[inline(always)]
    pub fn floor(&self, best: i16, limit: Cost) -> i16 {
        let near = best.saturating_sub(3 * Self::POINTS as i16);
        if limit == 0.0 {
            return near;
        }
        if limit >= UNLIMITED {
            return i16::MIN;
        }
        near.min(((self.base - ln(limit) - 1.0) * Self::POINTS - 1.0) as i16)
    }

    /// The first cost of a move with this score.
    #[inline(always)]
    pub fn cost(&self, score: i16) -> Cost {
        Self::LEAST_COST + exp((self.base - f32::from(score) / Self::POINTS).min(60.0))
    }

    /// How far a score falls short of the best, in eighths of a factor of e.
    #[inline(always)]
    pub fn doubt(best: i16, score: i16) -> u8 {
        ((best - score) / (Self::POINTS as i16 / 8)).min(127) as u8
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
