//! Random numbers that depend on nothing but their seed.

use forcewin::Position;

/// SplitMix64, by Steele, Lea and Flood. Libraries leave themselves free to change their sequences
/// between versions and word sizes, and a seed has to name the same file everywhere.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Other numbers for each position.
    pub fn for_position(seed: u64, position: &Position) -> Self {
        let code = |(cell, side)| (2 * position.game().index(cell) + side as usize) as u64;
        let codes = position.stones().map(code).chain([position.turn() as u64]);
        codes.fold(Self(seed), |mut random, code| Self(random.bits() ^ code))
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// A number from 0 to `end - 1`.
    pub fn below(&mut self, end: usize) -> usize {
        (self.bits() % end as u64) as usize
    }

    /// A number from `low` to `high`, or `low` if there is none.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high.saturating_sub(low) + 1)
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    /// Moves each item by fewer than so many `places`.
    pub fn jostle<T>(&mut self, items: &mut [T], places: usize) {
        let mut ranks = (0..).map(|place| 16 * place + self.below(16 * places));
        items.sort_by_cached_key(|_| ranks.next());
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
