//! How much of its memory a table uses.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::system::{Words, side_by_side};

/// The size at which a table starts, unless it is allowed less.
const FIRST_BYTES: usize = 32 << 10;

/// The buckets that a thread moves at a time, when several grow a table.
const BATCH: usize = 2048;

/// A table's buckets. It starts with few and doubles them as a search grows, so that a small job
/// touches little memory and stays in the processor's cache.
pub(crate) struct Buckets {
    words: Words,
    width: usize,
    /// A bucket is empty if so many of its first words are zero.
    head: usize,
    /// The fewest buckets that the table can work with.
    least: usize,
    count: usize,
    /// All words from this one on are still zero.
    untouched: usize,
}

impl Buckets {
    /// Empty buckets of `width` words with this `head`, in at most `bytes` but never fewer than `least`.
    /// It settles for fewer bytes if the system refuses them.
    pub fn new([head, width]: [usize; 2], least: usize, bytes: usize) -> Option<Self> {
        let (fewest, most) = (least * width, bytes / size_of::<u64>());
        let halved = |&words: &usize| (words > fewest).then(|| fewest.max(words / 2));
        let words = std::iter::successors(Some(most.max(fewest)), halved).find_map(Words::new)?;
        let untouched = if Words::ARE_ZEROED { 0 } else { words.len() };
        let mut buckets = Self { words, width, head, least, count: 0, untouched };
        buckets.set_count(buckets.first_count(buckets.words.len()));
        Some(buckets)
    }

    /// The bucket for a hash. Larger hashes go to later buckets.
    #[inline(always)]
    pub fn get(&self, hash: u64) -> &[AtomicU64] {
        &self.words[scaled(hash, self.count) * self.width..][..self.width]
    }

    /// Like [`Self::get`], and faster, for a width that is known at compile time.
    #[inline(always)]
    pub fn get_array<const WIDTH: usize>(&self, hash: u64) -> &[AtomicU64; WIDTH] {
        debug_assert_eq!(WIDTH, self.width);
        &self.words.as_chunks().0[scaled(hash, self.count)]
    }

    pub fn clear(&mut self) {
        self.count = 0;
        self.set_count(self.first_count(self.words.len()));
    }

    /// Grows to `wanted` buckets, as far as there is room. So many `threads` may share the work.
    #[inline]
    pub fn grow(&mut self, wanted: u64, threads: usize, refile: &Refile<'_>) {
        let mut count = self.count;
        while (count as u64) < wanted && 2 * count * self.width <= self.words.len() {
            count *= 2;
        }
        if count != self.count {
            self.spread(count, threads, refile);
        }
    }

    /// Gives up all memory beyond `bytes`, and keeps the entries as far as there is room.
    pub fn shrink(&mut self, bytes: usize, refile: &Refile<'_>) {
        let room = (bytes / size_of::<u64>()).clamp(self.least * self.width, self.words.len());
        let mut count = self.first_count(room);
        while count < self.count && 2 * count * self.width <= room {
            count *= 2;
        }
        let old_count = self.set_count(count);
        // An entry lies no later in a smaller table and no earlier in a larger one, so in this order it
        // only ever lands in a bucket that has been emptied.
        if count <= old_count {
            self.refile(0..old_count, old_count, refile);
        } else {
            self.refile((0..old_count).rev(), old_count, refile);
        }
        self.words.truncate(room);
    }

    /// The number of buckets to start with, chosen so that doubling it ends up using nearly all of
    /// `room` words.
    fn first_count(&self, room: usize) -> usize {
        let first = (self.least * self.width).max(FIRST_BYTES / size_of::<u64>());
        (room / self.width) >> (room / first).max(1).ilog2()
    }

    /// Sets the number of buckets, empties any new ones, and gives the old number.
    fn set_count(&mut self, count: usize) -> usize {
        let (start, end) = (self.count * self.width, count * self.width);
        let stale = self.words.get(start..end.min(self.untouched)).unwrap_or_default();
        match self.head == self.width {
            true => zero(stale),
            false => stale.chunks(self.width).for_each(|bucket| zero(&bucket[..self.head])),
        }
        self.untouched = self.untouched.max(end);
        std::mem::replace(&mut self.count, count)
    }

    /// Grows to `count` buckets, a multiple of the old number. Of the old buckets that are still to
    /// be moved, the later half moves wholly beyond itself, and no two of them move to the same
    /// bucket. So threads can move that half in any order.
    fn spread(&mut self, count: usize, threads: usize, refile: &Refile<'_>) {
        let old_count = self.set_count(count);
        let mut end = old_count;
        while threads > 1 && end > 4 * BATCH {
            let (start, this) = (end.div_ceil(2), &*self);
            let next = AtomicUsize::new(start);
            let job = || {
                let batches = std::iter::repeat_with(|| next.fetch_add(BATCH, Relaxed));
                for first in batches.take_while(|&first| first < end) {
                    this.refile(first..end.min(first + BATCH), old_count, refile);
                }
            };
            side_by_side(0, (0..threads).map(|_| Box::new(job) as _).collect());
            end = start;
        }
        self.refile((0..end).rev(), old_count, refile);
    }

    /// Moves the entries of some buckets of the old table to where they belong now.
    fn refile(&self, buckets: impl Iterator<Item = usize>, old_count: usize, refile: &Refile<'_>) {
        let mut old = Vec::with_capacity(self.width);
        for index in buckets {
            let bucket = &self.words[index * self.width..][..self.width];
            if bucket[..self.head].iter().any(|word| word.load(Relaxed) != 0) {
                old.clear();
                old.extend(bucket.iter().map(|word| word.load(Relaxed)));
                zero(&bucket[..self.head]);
                refile(self, ((index as u128) << 64).div_ceil(old_count as u128) as u64, &old);
            }
        }
    }
}

/// Puts the entries of an old bucket where they now belong. It gets the buckets, the least hash
/// that the old bucket served, and that bucket's words.
type Refile<'a> = dyn Fn(&Buckets, u64, &[u64]) + Sync + 'a;

/// What a count of nodes is still worth after one more question.
///
/// A table is sized by such a count, and so for the last few thousand questions. Otherwise millions
/// of easy ones would make it take all the memory that it may, and leave the cache for nothing.
pub(super) fn faded(nodes: u64) -> u64 {
    nodes - nodes / 4096
}

/// The same fraction of `count` that `hash` is of all words, rounded down.
#[inline(always)]
fn scaled(hash: u64, count: usize) -> usize {
    // WebAssembly has no wide product, and a count of 32 bits needs none.
    if usize::BITS == 32 {
        let [high, low] = [hash >> 32, hash << 32 >> 32].map(|half| half * count as u64);
        return ((high + (low >> 32)) >> 32) as usize;
    }
    ((u128::from(hash) * count as u128) >> 64) as usize
}

fn zero(words: &[AtomicU64]) {
    words.iter().for_each(|word| word.store(0, Relaxed));
}
