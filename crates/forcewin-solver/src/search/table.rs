//! The transposition table: what is known about the positions that have been searched.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::buckets::Buckets;
use crate::bits::BitSet;
use crate::board::{Key, hash};

/// A map from keys to a word and `SETS` sets of cells, which forgets the cheapest results when it is full.
/// A result counts for half as much with each later question, so that old ones cannot clog it.
///
/// An entry is a header, the word, the key's cells and the other sets. Threads share it under a
/// sequence lock: a writer makes the header's version odd while it works, and a reader trusts what
/// it has read only if the version was even, and the same before and after.
pub(crate) struct Table<Cells, const SETS: usize> {
    buckets: Buckets,
    /// The number of the present question, which may wrap round.
    era: u8,
    cells: PhantomData<Cells>,
}

/// An entry's first word: its version, its era, the logarithm of the nodes that it cost, and its kind.
#[derive(Clone, Copy, PartialEq)]
struct Header(u64);

impl Header {
    const BUSY: u64 = 1 << 24;

    fn kind(self) -> u8 {
        self.0 as u8
    }

    fn work(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// How much the entry is worth keeping in this era. Only a free one is worth nothing.
    fn worth(self, era: u8) -> u8 {
        let age = era.wrapping_sub((self.0 >> 16) as u8);
        self.work().saturating_sub(age).max(self.work().min(1))
    }

    fn is_busy(self) -> bool {
        self.0 & Self::BUSY != 0
    }

    fn next(self, era: u8, work: u8, kind: u8) -> Self {
        Self(((self.0 >> 24) + 2) << 24 | u64::from(u32::from_be_bytes([0, era, work, kind])))
    }
}

impl<Cells: BitSet, const SETS: usize> Table<Cells, SETS> {
    const KEY_END: usize = 2 + 2 * Cells::WORDS;
    const ENTRY: usize = Self::KEY_END + SETS * Cells::WORDS;
    const WAYS: usize = 4;

    pub fn new(bytes: usize) -> Option<Self> {
        Some(Self {
            buckets: Buckets::new(Self::WAYS * Self::ENTRY, 1, bytes)?,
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
        self.buckets.grow(entries / Self::WAYS as u64, threads, &Self::refiler(self.era));
    }

    /// Makes do with so many bytes from now on.
    pub fn shrink(&mut self, bytes: usize) {
        self.buckets.shrink(bytes, &Self::refiler(self.era));
    }

    /// Moves entries when the table changes size. An entry replaces the least valuable one in its
    /// new bucket, if that one is worth less.
    fn refiler(era: u8) -> impl Fn(&Buckets, u64, &[u64]) {
        move |buckets, _, old| {
            let worth = |entry: &&[AtomicU64]| Header(entry[0].load(Relaxed)).worth(era);
            for entry in old.chunks_exact(Self::ENTRY).filter(|entry| entry[0] != 0) {
                let header = Header(entry[0]);
                let key = entry[2..Self::KEY_END].iter().copied();
                let cheapest =
                    Self::entries(buckets.get(hash(header.kind(), key))).min_by_key(worth);
                if let Some(place) = cheapest.filter(|place| worth(place) < header.worth(era)) {
                    place.iter().zip(entry).for_each(|(new, &old)| new.store(old, Relaxed));
                }
            }
        }
    }

    /// Starts to fetch the key's place from memory.
    #[inline(always)]
    pub fn prefetch(&self, key: &Key<Cells>) {
        self.bucket(key).iter().step_by(8).for_each(crate::system::prefetch);
    }

    #[inline(always)]
    pub fn get(&self, key: &Key<Cells>) -> Option<(u64, [Cells; SETS])> {
        for entry in Self::entries(self.bucket(key)) {
            let header = Header(entry[0].load(Acquire));
            if Self::holds(entry, header, key) {
                let mut value = (entry[1].load(Relaxed), [Cells::EMPTY; SETS]);
                for (set, stored) in value.1.iter_mut().zip(Self::sets(entry)) {
                    set.words_mut()
                        .iter_mut()
                        .zip(stored)
                        .for_each(|(to, from)| *to = from.load(Relaxed));
                }
                fence(Acquire);
                let whole = !header.is_busy() && header == Header(entry[0].load(Relaxed));
                return whole.then_some(value);
            }
        }
        None
    }

    /// The most nodes that a value for this key has cost, rounded up to a power of two.
    pub fn work(&self, key: &Key<Cells>) -> u64 {
        let headers = Self::entries(self.bucket(key)).map(|it| (it, Header(it[0].load(Relaxed))));
        let mut own = headers.filter(|&(entry, header)| Self::holds(entry, header, key));
        own.next().map_or(0, |(_, header)| 1 << header.work().min(63))
    }

    /// Stores a value that cost `nodes` to find, unless another thread is writing in its place.
    #[inline(always)]
    pub fn put(&self, key: &Key<Cells>, value: (u64, [Cells; SETS]), nodes: u64) {
        let mut work = (nodes + 1).ilog2() as u8 + 1;
        let bucket = self.bucket(key);
        let (mut entry, mut header, mut least) = (bucket, Header(u64::MAX), u8::MAX);
        for candidate in Self::entries(bucket) {
            let seen = Header(candidate[0].load(Relaxed));
            if Self::holds(candidate, seen, key) {
                (entry, header, work) = (candidate, seen, work.max(seen.work()));
                break;
            }
            if seen.worth(self.era) < least {
                (entry, header, least) = (candidate, seen, seen.worth(self.era));
            }
        }
        let busy = header.0 | Header::BUSY;
        if header.is_busy() || entry[0].compare_exchange(header.0, busy, Acquire, Relaxed).is_err()
        {
            return;
        }
        fence(Release);
        entry[1].store(value.0, Relaxed);
        for (set, stored) in value.1.iter().zip(Self::sets(entry)) {
            set.words().iter().zip(stored).for_each(|(&from, to)| to.store(from, Relaxed));
        }
        for (index, word) in key.words().enumerate() {
            entry[2 + index].store(word, Relaxed);
        }
        entry[0].store(header.next(self.era, work, key.kind).0, Release);
    }

    #[inline(always)]
    fn bucket(&self, key: &Key<Cells>) -> &[AtomicU64] {
        &self.buckets.get(key.hash())[..Self::WAYS * Self::ENTRY]
    }

    #[inline(always)]
    fn entries(bucket: &[AtomicU64]) -> impl Iterator<Item = &[AtomicU64]> {
        bucket.chunks_exact(Self::ENTRY)
    }

    #[inline(always)]
    fn sets(entry: &[AtomicU64]) -> impl Iterator<Item = &[AtomicU64]> {
        entry[Self::KEY_END..Self::ENTRY].chunks_exact(Cells::WORDS)
    }

    #[inline(always)]
    fn holds(entry: &[AtomicU64], header: Header, key: &Key<Cells>) -> bool {
        let mut difference = u64::from(header.kind() ^ key.kind);
        for index in 0..Cells::WORDS {
            difference |= entry[2 + index].load(Relaxed) ^ key.cells[0].words()[index];
            difference |=
                entry[2 + Cells::WORDS + index].load(Relaxed) ^ key.cells[1].words()[index];
        }
        difference == 0
    }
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
