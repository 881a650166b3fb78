//! The numbers by which costs add up in the search. None of them can change a result.
//!
//! They come from stochastic descent (SPSA) on the work that positions of five in a row take.

use crate::search::cost::{Cost, exp};

pub(super) struct Tuning {
    /// The factor by which a four raises the cost of what follows, so that none is played for nothing.
    pub per_four: f32,
    /// The power of a move's odds against the best one that raises it likewise.
    per_doubt: f32,
    /// The factor for a move that has won in a like position.
    pub like_a_win: f32,
    /// The most that such a move costs.
    pub killer_at_most: Cost,
    /// What it may grow to before the other moves are judged.
    pub killer_alone: Cost,
    /// The cost of the defender's turn as a multiple of that of his pass, until the pass is beaten.
    pub per_pass: f32,
    /// The same, if a like position has been won.
    pub per_familiar_pass: f32,
    /// The cost of a defence that has not been looked at.
    pub unseen_defence: Cost,
    /// The cost of the defender's turn as a multiple of the sum of his defences'.
    pub per_defence: f32,
    /// Defences get a first look until their cost is this many times the limit.
    pub curiosity: f32,
    /// How far the cheapest move may outgrow the second, and itself.
    patience: [f32; 2],
    /// More defences than these are worth putting in order.
    pub few_defences: u32,
}

impl Tuning {
    /// With the model.
    pub const LEARNED: Self = Self {
        per_four: 1.6,
        per_doubt: 0.39,
        like_a_win: 0.43,
        killer_at_most: 3.5,
        killer_alone: 5.5,
        per_pass: 220.0,
        per_familiar_pass: 3.3,
        unseen_defence: 0.24,
        per_defence: 1.33,
        curiosity: 1.8,
        patience: [1.37, 25.0],
        few_defences: 10,
    };

    /// With the weights for shapes.
    pub const BY_SHAPES: Self = Self {
        per_four: 1.26,
        per_doubt: 0.0,
        like_a_win: 0.708,
        killer_at_most: 1.79,
        killer_alone: 10.0,
        per_pass: 30.8,
        per_familiar_pass: 4.59,
        unseen_defence: 0.928,
        per_defence: 1.2,
        curiosity: 1.53,
        patience: [1.38, 7.36],
        few_defences: 12,
    };

    /// The cost up to which the cheapest move is followed before the choice is made again.
    #[inline(always)]
    pub fn patience(&self, cheapest: Cost, second: Cost) -> Cost {
        (self.patience[0] * second).min(self.patience[1] * cheapest)
    }

    /// The factor on the cost of what follows a move with so much doubt.
    #[inline(always)]
    pub fn toll(&self, doubt: u8) -> f32 {
        exp(self.per_doubt * f32::from(doubt) / 8.0)
    }
}
