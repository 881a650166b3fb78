//! How much of its memory a table uses.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::system::Words;

/// The size at which a table starts, unless it is allowed less.
const FIRST_BYTES: usize = 32 << 10;

/// A table's buckets. It starts with few and doubles them as a search grows, so that a small job
/// touches little memory and stays in the processor's cache.
pub(crate) struct Buckets {
    words: Words,
    width: usize,
    fewest: usize,
    count: usize,
}

impl Buckets {
    /// Empty buckets of `width` words, in at most `bytes` but never fewer than `least`.
    pub fn new(width: usize, least: usize, bytes: usize) -> Option<Self> {
        let words = Words::reserve(least * width, bytes / size_of::<u64>())?;
        let first = (least * width).max(FIRST_BYTES / size_of::<u64>());
        let doublings = (words.len() / first).max(1).ilog2();
        let fewest = (words.len() / width) >> doublings;
        Some(Self { words, width, fewest, count: fewest })
    }

    /// The bucket for a hash. Larger hashes go to later buckets.
    #[inline(always)]
    pub fn get(&self, hash: u64) -> &[AtomicU64] {
        let index = ((u128::from(hash) * self.count as u128) >> 64) as usize;
        &self.words[index * self.width..][..self.width]
    }

    pub fn clear(&mut self) {
        self.count = self.fewest;
        zero(&self.words[..self.count * self.width]);
    }

    /// Grows to `wanted` buckets, as far as there is room, and hands `refile` each used one with
    /// the least hash that it served.
    #[inline]
    pub fn grow(&mut self, wanted: u64, mut refile: impl FnMut(&Self, u64, &[u64])) {
        let old_count = self.count;
        while (self.count as u64) < wanted && 2 * self.count * self.width <= self.words.len() {
            self.count *= 2;
        }
        if self.count == old_count {
            return;
        }
        // Each bucket splits into neighbours that lie no earlier, so going backwards loses nothing.
        let split = self.count / old_count * self.width;
        let mut old = Vec::with_capacity(self.width);
        for index in (0..old_count).rev() {
            old.clear();
            old.extend(
                self.words[index * self.width..][..self.width].iter().map(|w| w.load(Relaxed)),
            );
            zero(&self.words[index * split..][..split]);
            if old.iter().any(|&word| word != 0) {
                refile(self, ((index as u128) << 64).div_ceil(old_count as u128) as u64, &old);
            }
        }
    }
}

/// What a count of nodes is still worth after one more question.
///
/// A table is sized by such a count, and so for the last few thousand questions. Otherwise millions
/// of easy ones would make it take all the memory that it may, and leave the cache for nothing.
pub(super) fn faded(nodes: u64) -> u64 {
    nodes - nodes / 4096
}

fn zero(words: &[AtomicU64]) {
    words.iter().for_each(|word| word.store(0, Relaxed));
}
