//! The transposition table: what is known about the positions that have been searched.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::buckets::Buckets;
use crate::bits::BitSet;
use crate::board::{Key, hash};
use crate::system::prefetch;

/// A map from keys to a word and `SETS` sets of cells, which forgets the cheapest results when it is full.
/// A result counts for half as much with each later question, so that old ones cannot clog it.
///
/// An entry is a header and a body, which has the word, the key's cells and the other sets. A bucket's
/// headers come first, so that a look for a key that is not there reads one line of memory.
///
/// Threads share an entry under a sequence lock: a writer makes the header's version odd while it works,
/// and a reader trusts what it has read only if the version was even, and the same before and after.
pub(crate) struct Table<Cells, const SETS: usize> {
    buckets: Buckets,
    /// The number of the present question, which may wrap round.
    era: u8,
    cells: PhantomData<Cells>,
}

/// From the top: an entry's version, its era, the logarithm of the nodes that it cost, and its label.
#[derive(Clone, Copy, PartialEq)]
struct Header(u64);

impl Header {
    const BUSY: u64 = 1 << 32;

    /// The key's kind, and a byte of its hash that spares comparing most other keys.
    fn label(self) -> u16 {
        self.0 as u16
    }

    fn work(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// How much the entry is worth keeping in this era. Only a free one is worth nothing.
    fn worth(self, era: u8) -> u8 {
        let age = era.wrapping_sub((self.0 >> 24) as u8);
        self.work().saturating_sub(age).max(self.work().min(1))
    }

    fn is_busy(self) -> bool {
        self.0 & Self::BUSY != 0
    }

    fn next(self, era: u8, work: u8, label: u16) -> Self {
        let version = (self.0 >> 32).wrapping_add(2);
        Self(version << 32 | u64::from(era) << 24 | u64::from(work) << 16 | u64::from(label))
    }
}

const WAYS: usize = 4;

impl<Cells: BitSet, const SETS: usize> Table<Cells, SETS> {
    const KEY_END: usize = 1 + 2 * Cells::WORDS;
    const BODY: usize = Self::KEY_END + SETS * Cells::WORDS;
    const BUCKET: usize = WAYS * (1 + Self::BODY);

    pub fn new(bytes: usize) -> Option<Self> {
        Some(Self {
            buckets: Buckets::new([WAYS, Self::BUCKET], 1, bytes)?,
            era: 0,
            cells: PhantomData,
        })
    }

    pub fn clear(&mut self) {
        self.buckets.clear();
    }

    /// Notes that a new question begins.
    pub fn age(&mut self) {
        self.era = self.era.wrapping_add(1);
    }

    /// Makes room for this many entries, as far as the memory allows.
    #[inline]
    pub fn reserve(&mut self, entries: u64) {
        self.reserve_with(1, entries);
    }

    /// Like [`Self::reserve`], with several `threads` to move the entries.
    #[inline]
    pub fn reserve_with(&mut self, threads: usize, entries: u64) {
        self.buckets.grow(entries / WAYS as u64, threads, &Self::refiler(self.era));
    }

    /// Makes do with so many bytes from now on.
    pub fn shrink(&mut self, bytes: usize) {
        self.buckets.shrink(bytes, &Self::refiler(self.era));
    }

    /// Moves entries when the table changes size. An entry replaces the least valuable one in its
    /// new bucket, if that one is worth less.
    fn refiler(era: u8) -> impl Fn(&Buckets, u64, &[u64]) {
        move |buckets, _, old| {
            let (headers, bodies) = old.split_at(WAYS);
            let entries = headers.iter().zip(bodies.chunks_exact(Self::BODY));
            for (&header, body) in entries.filter(|(header, _)| **header != 0) {
                let key = body[1..Self::KEY_END].iter().copied();
                let bucket = buckets.get(hash(Header(header).label() as u8, key));
                let way = Self::cheapest(bucket, era);
                if Header(bucket[way].load(Relaxed)).worth(era) < Header(header).worth(era) {
                    bucket[way].store(header, Relaxed);
                    store(Self::body(bucket, way), body);
                }
            }
        }
    }

    /// Starts to fetch the key's headers from memory, and small bodies too.
    #[inline(always)]
    pub fn prefetch(&self, key: &Key<Cells>) {
        let (bucket, _) = self.place(key);
        prefetch(&bucket[0]);
        if Self::BUCKET <= 16 {
            prefetch(&bucket[Self::BUCKET - 1]);
        }
    }

    #[inline(always)]
    pub fn get(&self, key: &Key<Cells>) -> Option<(u64, [Cells; SETS])> {
        let (bucket, label) = self.place(key);
        let (way, header) = Self::find(bucket, label, key)?;
        let body = Self::body(bucket, way);
        let mut value = (body[0].load(Relaxed), [Cells::EMPTY; SETS]);
        for (set, stored) in value.1.iter_mut().zip(Self::sets(body)) {
            set.words_mut().iter_mut().zip(stored).for_each(|(to, from)| *to = from.load(Relaxed));
        }
        fence(Acquire);
        let whole = !header.is_busy() && header == Header(bucket[way].load(Relaxed));
        whole.then_some(value)
    }

    /// The most nodes that a value for this key has cost, rounded up to a power of two.
    pub fn work(&self, key: &Key<Cells>) -> u64 {
        let (bucket, label) = self.place(key);
        Self::find(bucket, label, key).map_or(0, |(_, header)| 1 << header.work().min(63))
    }

    /// Stores a value that cost `nodes` to find, unless another thread is writing in its place.
    #[inline(always)]
    pub fn put(&self, key: &Key<Cells>, value: (u64, [Cells; SETS]), nodes: u64) {
        let ((bucket, label), work) = (self.place(key), (nodes + 1).ilog2() as u8 + 1);
        let (way, header, work) = match Self::find(bucket, label, key) {
            Some((way, header)) => (way, header, work.max(header.work())),
            None => {
                let way = Self::cheapest(bucket, self.era);
                (way, Header(bucket[way].load(Relaxed)), work)
            }
        };
        let busy = header.0 | Header::BUSY;
        if header.is_busy()
            || bucket[way].compare_exchange(header.0, busy, Acquire, Relaxed).is_err()
        {
            return;
        }
        fence(Release);
        let body = Self::body(bucket, way);
        body[0].store(value.0, Relaxed);
        for (cells, stored) in key.cells.iter().zip(body[1..].chunks_exact(Cells::WORDS)) {
            store(stored, cells.words());
        }
        for (set, stored) in value.1.iter().zip(Self::sets(body)) {
            store(stored, set.words());
        }
        bucket[way].store(header.next(self.era, work, label).0, Release);
    }

    /// The key's bucket, and its label there.
    #[inline(always)]
    fn place(&self, key: &Key<Cells>) -> (&[AtomicU64], u16) {
        let hash = key.hash();
        let label = u16::from_be_bytes([(hash >> 16) as u8, key.kind]);
        (&self.buckets.get(hash)[..Self::BUCKET], label)
    }

    /// The way that has the key, and its header from before the key was read.
    #[inline(always)]
    fn find(bucket: &[AtomicU64], label: u16, key: &Key<Cells>) -> Option<(usize, Header)> {
        for way in 0..WAYS {
            let header = Header(bucket[way].load(Acquire));
            if header.label() == label && Self::has_cells(Self::body(bucket, way), key) {
                return Some((way, header));
            }
        }
        None
    }

    /// The first of the ways that are least worth keeping.
    #[inline(always)]
    fn cheapest(bucket: &[AtomicU64], era: u8) -> usize {
        let rank =
            |way: usize| usize::from(Header(bucket[way].load(Relaxed)).worth(era)) * WAYS + way;
        (0..WAYS).map(rank).fold(usize::MAX, usize::min) % WAYS
    }

    #[inline(always)]
    fn body(bucket: &[AtomicU64], way: usize) -> &[AtomicU64] {
        &bucket[WAYS + way * Self::BODY..][..Self::BODY]
    }

    #[inline(always)]
    fn sets(body: &[AtomicU64]) -> impl Iterator<Item = &[AtomicU64]> {
        body[Self::KEY_END..].chunks_exact(Cells::WORDS)
    }

    #[inline(always)]
    fn has_cells(body: &[AtomicU64], key: &Key<Cells>) -> bool {
        let mut difference = 0;
        for index in 0..Cells::WORDS {
            difference |= body[1 + index].load(Relaxed) ^ key.cells[0].words()[index];
            difference |=
                body[1 + Cells::WORDS + index].load(Relaxed) ^ key.cells[1].words()[index];
        }
        difference == 0
    }
}

#[inline(always)]
fn store(places: &[AtomicU64], words: &[u64]) {
    places.iter().zip(words).for_each(|(place, &word)| place.store(word, Relaxed));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::Bits;

    fn key(number: u64) -> Key<Bits<2>> {
        Key { cells: [Bits([number, !number]), Bits([number * 3, 7])], kind: 1 }
    }

    fn value(number: u64) -> (u64, [Bits<2>; 1]) {
        (number, [Bits([number, number + 1])])
    }

    #[test]
    fn growing_loses_nothing_and_clearing_everything() {
        let mut table = Table::new(3 << 20).unwrap();
        (0..500).for_each(|number| table.put(&key(number), value(number), 1));
        let contents =
            |table: &Table<_, 1>| (0..500).map(|n| table.get(&key(n))).collect::<Vec<_>>();
        let before = contents(&table);
        assert!(before.iter().flatten().count() > 350);
        table.reserve(u64::MAX);
        assert_eq!(contents(&table), before);
        table.clear();
        table.reserve(u64::MAX);
        assert_eq!(contents(&table), [None; 500]);
    }

    #[test]
    fn several_threads_grow_a_table_without_loss() {
        let mut table = Table::new(64 << 20).unwrap();
        table.reserve(80_000);
        (0..80_000).for_each(|number| table.put(&key(number), value(number), 1));
        let contents =
            |table: &Table<_, 1>| Vec::from_iter((0..80_000).map(|n| table.get(&key(n))));
        let before = contents(&table);
        table.reserve_with(3, u64::MAX);
        assert!(before.iter().flatten().count() > 60_000 && contents(&table) == before);
    }

    #[test]
    fn shrinking_keeps_all_that_fits_and_then_the_dearest() {
        let mut table = Table::new(4 << 20).unwrap();
        table.reserve(u64::MAX);
        (0..5000).for_each(|n| table.put(&key(n), value(n), if n < 100 { 1 << 20 } else { 1 }));
        let kept = |table: &Table<_, 1>, count| {
            (0..count).filter(|&n| table.get(&key(n)) == Some(value(n))).count()
        };
        table.shrink(3 << 20);
        assert!(kept(&table, 5000) > 4990);
        table.shrink(100 << 10);
        assert!(kept(&table, 100) == 100 && kept(&table, 5000) <= 1600);
    }

    #[test]
    fn dear_results_outlast_cheap_ones_until_they_are_old() {
        let mut table = Table::new(0).unwrap();
        let kept = |table: &Table<_, 1>, numbers: std::ops::Range<u64>, nodes| {
            numbers.clone().for_each(|number| table.put(&key(number), value(number), nodes));
            numbers.filter(|&number| table.get(&key(number)).is_some()).count()
        };
        assert_eq!(kept(&table, 0..4, 1 << 20), 4);
        assert_eq!(kept(&table, 4..8, 100), 1);
        (0..20).for_each(|_| table.age());
        assert_eq!(kept(&table, 8..12, 100), 4);
    }

    #[test]
    fn threads_that_fight_over_one_bucket_never_read_a_torn_entry() {
        let table = &Table::new(0).unwrap();
        std::thread::scope(|scope| {
            for thread in 0..4 {
                scope.spawn(move || {
                    for round in 0..200_000 {
                        let (written, read) = ((round + thread) % 7, round % 5);
                        table.put(&key(written), value(written), 1);
                        assert!(table.get(&key(read)).is_none_or(|found| found == value(read)));
                    }
                });
            }
        });
    }
}
