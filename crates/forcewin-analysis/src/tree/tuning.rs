//! The numbers that steer the tree search. They come from matches against itself (SPSA).

use super::Value;

#[derive(Clone, Copy)]
pub struct Tuning {
    /// How much a move's prior counts against what its visits have found.
    pub curiosity: f32,
    /// What each doubling of a node's visits adds to that.
    pub growth: f32,
    /// How much worse than its position a move is taken to be until it has had a visit.
    pub untried: f32,
    /// The power of a move's odds that gives its prior.
    pub trust: f32,
    /// What is added to each prior, as a part of the highest.
    pub least_prior: f32,
    /// The prior that is spread evenly over the root's moves, beside their own.
    pub root_spread: f32,
    /// How quickly a move counts for less in its node's value as it falls short of that.
    pub focus: f32,
    /// The power of the model's odds that gives a new node's value.
    pub boldness: f32,
    /// The nodes that each visit earns for a search for a win: if one looks easy, and in any case.
    pub proof_rates: [f32; 2],
}

impl Tuning {
    pub const PLAY: Self = Self {
        curiosity: 1.15,
        growth: 0.15,
        untried: 0.12,
        trust: 0.55,
        least_prior: 0.001,
        root_spread: 0.0,
        focus: 3.5,
        boldness: 1.2,
        proof_rates: [6.0, 0.15],
    };

    /// For games to learn from: the root tries more moves, and the chances stay true.
    pub const PRACTICE: Self = Self { trust: 0.7, root_spread: 0.15, boldness: 1.0, ..Self::PLAY };

    /// The factor on a move's prior at a node with these `visits` and this `value`.
    pub(super) fn prior_factor(&self, visits: u32, value: Value) -> f32 {
        let curiosity = self.curiosity + self.growth * (visits / 256 + 1).ilog2() as f32;
        curiosity * value.spread() * (visits.max(1) as f32).sqrt()
    }

    /// The nodes that each visit earns where the model foresees this logarithm of a proof's `work`.
    pub(super) fn proof_rate(&self, work: f32) -> f32 {
        self.proof_rates[0] * libm::expf(0.6 * (3.0 - work)).min(1.0) + self.proof_rates[1]
    }
}
