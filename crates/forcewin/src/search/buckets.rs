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
    /// The fewest buckets that the table can work with.
    least: usize,
    count: usize,
}

impl Buckets {
    /// Empty buckets of `width` words, in at most `bytes` but never fewer than `least`.
    pub fn new(width: usize, least: usize, bytes: usize) -> Option<Self> {
        let words = Words::reserve(least * width, bytes / size_of::<u64>())?;
        let mut buckets = Self { words, width, least, count: 0 };
        buckets.count = buckets.first_count(buckets.words.len());
        Some(buckets)
    }

    /// The bucket for a hash. Larger hashes go to later buckets.
    #[inline(always)]
    pub fn get(&self, hash: u64) -> &[AtomicU64] {
        let index = ((u128::from(hash) * self.count as u128) >> 64) as usize;
        &self.words[index * self.width..][..self.width]
    }

    pub fn clear(&mut self) {
        self.count = self.first_count(self.words.len());
        zero(&self.words[..self.count * self.width]);
    }

    /// Grows to `wanted` buckets, as far as there is room.
    #[inline]
    pub fn grow(&mut self, wanted: u64, refile: &Refile<'_>) {
        let mut count = self.count;
        while (count as u64) < wanted && 2 * count * self.width <= self.words.len() {
            count *= 2;
        }
        if count != self.count {
            self.resize(count, refile);
        }
    }

    /// Gives up all memory beyond `bytes`, and keeps the entries as far as there is room.
    pub fn shrink(&mut self, bytes: usize, refile: &Refile<'_>) {
        let room = (bytes / size_of::<u64>()).clamp(self.least * self.width, self.words.len());
        let mut count = self.first_count(room);
        while count < self.count && 2 * count * self.width <= room {
            count *= 2;
        }
        self.resize(count, refile);
        self.words.truncate(room);
    }

    /// The count to start with, from which doubling leads to nearly all of so many words.
    fn first_count(&self, room: usize) -> usize {
        let first = (self.least * self.width).max(FIRST_BYTES / size_of::<u64>());
        (room / self.width) >> (room / first).max(1).ilog2()
    }

    /// In a larger table an entry lies no earlier, and in a smaller one no later. So going backwards
    /// or forwards, it only ever lands in a bucket that has been emptied.
    fn resize(&mut self, count: usize, refile: &Refile<'_>) {
        let (old_count, width) = (std::mem::replace(&mut self.count, count), self.width);
        zero(&self.words[old_count.min(count) * width..count * width]);
        let mut old = Vec::with_capacity(width);
        for step in 0..old_count {
            let index = if count > old_count { old_count - 1 - step } else { step };
            let bucket = &self.words[index * width..][..width];
            if bucket.iter().any(|word| word.load(Relaxed) != 0) {
                old.clear();
                old.extend(bucket.iter().map(|word| word.load(Relaxed)));
                zero(bucket);
                refile(self, ((index as u128) << 64).div_ceil(old_count as u128) as u64, &old);
            }
        }
    }
}

/// Puts the entries of an old bucket where they now belong, given the least hash that it served.
type Refile<'a> = dyn Fn(&Buckets, u64, &[u64]) + 'a;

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
