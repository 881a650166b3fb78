//! The heuristics that steer the search. None of them can change a result.
//!
//! The numbers come from stochastic descent (SPSA) on the nodes that random openings take. Lists of
//! four are for lines with two gaps, three, four, and more.

use crate::bits::BitSet;
use crate::board::{Geometry, MakerBreaker, Shape};
use crate::rules::Game;
use crate::search::cost::{Cost, UNLIMITED};

/// If a pairing leaves out more lines than this, no hold is within reach of one search. It leaves
/// out this many on the empty board of 8,8,5, which takes minutes.
pub(in crate::search) const HOPELESS: u32 = 40;

/// Like [`HOPELESS`], for a long run. On the empty board a pairing leaves out 46 lines of 9,8,5,
/// and 78 of 10,10,5.
pub(in crate::search) const HOPELESS_FOR_A_RUN: u32 = 64;

/// One set of heuristics.
pub(super) struct Heuristics {
    /// The first cost is `least` plus e to the power of `base` and the four sums below.
    least: Cost,
    base: f32,
    per_open_line: [f32; 4],
    per_own_line: [f32; 4],
    per_empty_cell: f32,
    per_unpaired_line: f32,
    /// How hard each of the attacker's moves is to answer.
    pub challenge: Weights,
    /// How fast the cost of answering a move falls with its weight.
    decay: f32,
    /// What is left of the cost of a node's other moves, once the strongest has been answered.
    pub discount: f32,
    /// How promising each of the defender's moves is.
    pub answer: Weights,
    /// The costs at which a fourth answer is looked at, and the factor for each further one.
    widening: [Cost; 2],
    /// The cheapest answer is followed up to these multiples of the next one's cost and of its own.
    patience: [f32; 2],
}

/// What a cell is worth for each open line through it, and for each of the defender's.
pub(super) struct Weights {
    open: [u32; 4],
    own: [u32; 4],
}

const MAKER_BREAKER: Heuristics = Heuristics {
    least: 2.48,
    base: 3.0,
    per_open_line: [0.555, 0.934, 0.218, 0.065],
    per_own_line: [0.0; 4],
    per_empty_cell: 0.015,
    per_unpaired_line: 0.609,
    challenge: Weights { open: [110, 11, 9, 3], own: [0; 4] },
    decay: 0.025,
    discount: 1.06,
    answer: Weights { open: [95, 36, 28, 20], own: [0; 4] },
    widening: [83.5, 15.6],
    patience: [1.97, 9.51],
};

const REAL: Heuristics = Heuristics {
    least: 2.68,
    base: 5.93,
    per_open_line: [1.48, 0.184, 0.288, 0.239],
    per_own_line: [-1.47, -0.039, -0.153, -0.044],
    per_empty_cell: 0.155,
    per_unpaired_line: 0.0,
    challenge: Weights { open: [230, 43, 7, 3], own: [7, 3, 1, 1] },
    decay: 0.004,
    discount: 0.491,
    answer: Weights { open: [31, 15, 7, 12], own: [169, 13, 2, 4] },
    widening: [251.0, 20.2],
    patience: [1.77, 6.83],
};

impl Heuristics {
    #[inline(always)]
    pub fn of<S: Shape>(position: &MakerBreaker<S>) -> &'static Self {
        if position.own.is_empty() { &MAKER_BREAKER } else { &REAL }
    }

    /// The cost of a position at first sight, when a pairing has left some lines `unpaired`.
    #[inline(always)]
    pub fn first_cost<S: Shape>(&self, position: &MakerBreaker<S>, unpaired: u32) -> Cost {
        let mut power = self.base
            + self.per_empty_cell * position.empty.len() as f32
            + self.per_unpaired_line * unpaired as f32;
        for (lines, weights) in
            [(position.open, self.per_open_line), (position.own, self.per_own_line)]
        {
            for (tier, weight) in position.gaps.tiers(lines).0.into_iter().zip(weights) {
                power += tier.len() as f32 * weight;
            }
        }
        // This leaves room below `UNLIMITED` for a search to find out more.
        self.least + power.min(50.0).exp()
    }

    /// The cost of answering a move, as a fraction of the cost for the strongest move. `shortfall`
    /// is how much less the move weighs.
    #[inline(always)]
    pub fn relative_cost(&self, shortfall: f32) -> f32 {
        (-(self.decay * shortfall).min(16.0)).exp()
    }

    /// Whether to look at another of the defender's moves, when the best so far costs so much.
    #[inline(always)]
    pub fn wants_another_answer(&self, tried: u32, cheapest: Cost) -> bool {
        let [first, factor] = self.widening;
        tried
            .checked_sub(3)
            .is_none_or(|more| cheapest > (first * factor.powi(more as i32)).min(UNLIMITED))
    }

    /// The cost up to which the cheapest answer is followed before the choice is made again.
    #[inline(always)]
    pub fn patience(&self, cheapest: Cost, second: Cost) -> Cost {
        (self.patience[0] * second).min(self.patience[1] * cheapest)
    }
}

/// What an attack loses for lying away from the centre. On a narrow board the edge has as many lines
/// as the middle, but fewer wins.
#[inline(always)]
pub(super) fn off_centre(game: Game, cell: usize) -> f32 {
    let (down, across) = game.off_centre(game.cell(cell));
    20.0 * (down as f32 / game.rows() as f32 + across as f32 / game.columns() as f32)
}

impl Weights {
    /// A function that weighs each cell of this position.
    #[inline(always)]
    pub fn weigher<S: Shape>(
        &self,
        geometry: &Geometry<S>,
        position: &MakerBreaker<S>,
    ) -> impl Fn(usize) -> u32 {
        let open = position.gaps.tiers(position.open);
        let own = (!position.own.is_empty()).then(|| position.gaps.tiers(position.own));
        #[inline(always)]
        move |cell| {
            let lines = geometry.through(cell);
            let own = if let Some(own) = &own { own.weigh(lines, self.own) } else { 0 };
            open.weigh(lines, self.open) + own
        }
    }
}
