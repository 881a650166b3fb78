//! What steers the two best-first searches.
//!
//! They work like proof-number search. A position's *cost* is a guess at the work that proving it
//! would take: the least of the prover's options, or the sum over the opponent's. The search follows
//! the cheapest option, and turns to another when that one has grown too dear. Costs only steer; a
//! result is proved or it is not given.

/// A guess at the work that a proof would take, unless it is [`PROVED`] or [`REFUTED`].
pub(crate) type Cost = f32;

pub(crate) const PROVED: Cost = 0.0;
pub(crate) const REFUTED: Cost = Cost::INFINITY;
/// The highest cost of a position that is not refuted, and the limit that lets a search finish.
pub(crate) const UNLIMITED: Cost = 1e30;

/// The place of the lowest cost, that cost, and the second lowest.
#[inline(always)]
pub(super) fn cheapest_two(costs: impl Iterator<Item = Cost>) -> (usize, Cost, Cost) {
    let (mut best, mut cheapest, mut second) = (0, REFUTED, REFUTED);
    for (index, cost) in costs.enumerate() {
        if cost < cheapest {
            (best, cheapest, second) = (index, cost, cheapest);
        } else if cost < second {
            second = cost;
        }
    }
    (best, cheapest, second)
}

/// The new cost of a position whose proof needs more than `limit`: the `guess`, but above the limit.
#[inline(always)]
pub(super) fn beyond(limit: Cost, guess: Cost) -> Cost {
    guess.max(limit * 1.001).min(UNLIMITED)
}

/// The bits of a float, read as an integer, give its binary logarithm to within a tenth. They grow
/// by this much when the float grows by a factor of e.
const BITS_PER_E: f32 = (1 << 23) as f32 * std::f32::consts::LOG2_E;

/// Roughly e to a power between -80 and 80, and the same on every machine.
#[inline(always)]
pub(super) fn exp(power: f32) -> f32 {
    f32::from_bits(1_f32.to_bits().wrapping_add_signed((power * BITS_PER_E) as i32))
}

/// The inverse of [`exp`].
#[inline(always)]
pub(super) fn ln(number: f32) -> f32 {
    number.to_bits().wrapping_sub(1_f32.to_bits()) as i32 as f32 / BITS_PER_E
}
