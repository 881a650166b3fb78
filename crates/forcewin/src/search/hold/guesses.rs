//! The heuristics that steer the search. None of them can change a result.
//!
//! The numbers come from a random search for the least work on empty boards. Lists of four are for
//! lines with two gaps, three, four, and more.

use super::{Cost, UNLIMITED};
use crate::bits::BitSet;
use crate::board::{Geometry, Guard, Shape, Tiers};

/// Threads spread out over a node's moves only if it costs this much.
pub(super) const WORTH_SHARING: Cost = 20.0;

/// The cost of a node's other moves, once the strongest has been answered.
pub(super) const DISCOUNT: f32 = 0.84;

/// The first cost of a Maker-Breaker position in which a pairing `missed` some lines.
#[inline(always)]
pub(super) fn maker_breaker_cost<S: Shape>(guard: &Guard<S>, missed: u32) -> Cost {
    let lines = count(&guard.gaps.tiers(guard.open), [0.52, 0.69, 0.14, 0.11]);
    cost(3.8, 0.36 * missed as f32 + lines - 0.113 * guard.empty.len() as f32)
}

/// The first cost of a position in which the defender has lines of his own.
#[inline(always)]
pub(super) fn real_cost<S: Shape>(guard: &Guard<S>) -> Cost {
    let open = count(&guard.gaps.tiers(guard.open), [1.2, 0.7, 0.35, 0.15]);
    let own = count(&guard.gaps.tiers(guard.own), [0.8, 0.3, 0.1, 0.0]);
    cost(4.0, open - own + 0.05 * guard.empty.len() as f32)
}

/// How hard each of the attacker's moves is to answer.
#[inline(always)]
pub(super) fn challenge_strength<S: Shape>(
    geometry: &Geometry<S>,
    guard: &Guard<S>,
) -> impl Fn(usize) -> u32 {
    weigher(geometry, guard, [12, 2, 1, 1], [4, 1, 0, 0])
}

/// The cost of answering a move as a part of that of the strongest, given how much weaker it is.
#[inline(always)]
pub(super) fn relative_cost(shortfall: f32) -> f32 {
    (-0.168 * shortfall.min(100.0)).exp()
}

/// How promising each of the defender's moves is.
#[inline(always)]
pub(super) fn answer_promise<S: Shape>(
    geometry: &Geometry<S>,
    guard: &Guard<S>,
) -> impl Fn(usize) -> u32 {
    weigher(geometry, guard, [6, 4, 3, 2], [4, 2, 1, 0])
}

/// Whether to look at another of the defender's moves, when the best of those tried costs so much.
#[inline(always)]
pub(super) fn wants_another_answer(tried: u32, cheapest: Cost) -> bool {
    const ALWAYS: u32 = 3;
    tried < ALWAYS || cheapest > (87.0 * 20.7_f32.powi((tried - ALWAYS) as i32)).min(UNLIMITED)
}

/// The cost up to which the cheapest answer is followed before the choice is made again.
#[inline(always)]
pub(super) fn patience(cheapest: Cost, second: Cost) -> Cost {
    (1.5 * second).min(8.5 * cheapest)
}

#[inline(always)]
fn weigher<S: Shape>(
    geometry: &Geometry<S>,
    guard: &Guard<S>,
    open_weights: [u32; 4],
    own_weights: [u32; 4],
) -> impl Fn(usize) -> u32 {
    let open = guard.gaps.tiers(guard.open);
    let own = (!guard.own.is_empty()).then(|| guard.gaps.tiers(guard.own));
    #[inline(always)]
    move |cell| {
        let lines = geometry.through(cell);
        let own = if let Some(own) = &own { own.weigh(lines, own_weights) } else { 0 };
        open.weigh(lines, open_weights) + own
    }
}

#[inline(always)]
fn count<S: Shape>(tiers: &Tiers<S>, weights: [f32; 4]) -> f32 {
    let mut total = 0.0;
    for (tier, weight) in tiers.0.iter().zip(weights) {
        total += tier.len() as f32 * weight;
    }
    total
}

/// Leaves room below [`UNLIMITED`] for a search to find out more.
#[inline(always)]
fn cost(least: Cost, logarithm: f32) -> Cost {
    least + logarithm.min(50.0).exp()
}
