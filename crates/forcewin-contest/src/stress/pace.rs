//! Inputs that are sized to the program's speed, so that it never runs out of time by our fault.

use std::time::Duration;

use crate::case::{self, Case};

/// The weight of a board of four stones. Each further pair of stones divides it by [`GROWTH`].
const EMPTIEST: u64 = GROWTH.pow(5);

/// Two more empty cells make an alpha-beta search about this many times as long. It is also the
/// most by which the weight may grow from one input to the next.
const GROWTH: u64 = 8;

/// The work that one run should take, unless the limit is tight.
const TARGET: Duration = Duration::from_millis(400);

/// Long enough for state to pile up, and short enough to shrink quickly.
pub const MOST_BOARDS: usize = 1000;

/// How much searching these boards take.
pub fn weight(cases: &[Case]) -> u64 {
    let pairs = |case: &Case| case.position.stone_count() / 2 - case::FEWEST_PAIRS;
    cases.iter().map(|case| EMPTIEST / GROWTH.pow(pairs(case) as u32)).sum()
}

pub struct Pace {
    /// The user's limit for one run.
    pub limit: Option<Duration>,
    /// The weight of the next input.
    pub allowance: u64,
    /// The shortest run so far, taken for the time that the program needs to start.
    start_up: Option<Duration>,
    /// The time of all runs without their start, and the weight of their inputs.
    pub work: Duration,
    weight: u64,
}

impl Pace {
    pub fn new(limit: Option<Duration>) -> Self {
        Self { limit, allowance: 1, start_up: None, work: Duration::ZERO, weight: 0 }
    }

    /// Learns from a run that ended by itself.
    pub fn record(&mut self, weight: u64, elapsed: Duration) {
        let start_up = self.start_up.map_or(elapsed, |least| least.min(elapsed));
        let work = elapsed - start_up;
        let room =
            self.limit.map_or(TARGET, |limit| TARGET.min(limit.saturating_sub(start_up) / 12));
        let factor = room.div_duration_f64(work).min(GROWTH as f64);
        self.allowance = (weight as f64 * factor) as u64;
        (self.start_up, self.work, self.weight) =
            (Some(start_up), self.work + work, self.weight + weight);
    }

    /// Learns from a run that was given too much.
    pub fn overshot(&mut self, weight: u64) {
        self.allowance = weight / GROWTH.pow(2);
    }

    /// A shorter limit, for the many runs that narrow a time-out down.
    pub fn short_limit(&self) -> Option<Duration> {
        let start_up = self.start_up.unwrap_or_default();
        self.limit.map(|limit| limit.min(2 * start_up + limit / 8))
    }

    /// Whether plain slowness would explain a time-out on boards of this weight.
    pub fn is_slow_for(&self, weight: u64) -> bool {
        let expected = self.work.mul_f64(weight as f64 / self.weight.max(1) as f64);
        self.limit.is_some_and(|limit| expected > limit / 200)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(runs: &[(u64, u64)]) -> Pace {
        let mut pace = Pace::new(Some(Duration::from_secs(10)));
        runs.iter()
            .for_each(|&(weight, millis)| pace.record(weight, Duration::from_millis(millis)));
        pace
    }

    #[test]
    fn a_slow_start_does_not_keep_inputs_short() {
        let pace = after(&[(1, 2000), (8, 2001), (10_000, 2002)]);
        assert_eq!((pace.allowance, pace.is_slow_for(EMPTIEST)), (80_000, false));
    }

    #[test]
    fn a_slow_search_does() {
        let pace = after(&[(1, 20), (10_000, 820)]);
        assert_eq!((pace.allowance, pace.is_slow_for(EMPTIEST)), (5000, true));
    }
}
