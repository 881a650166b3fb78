//! The transposition tables of the search with gravity.

use std::sync::atomic::Ordering::Relaxed;

use crate::bits::Bits;
use crate::board::Word;
use crate::search::buckets::Buckets;
use crate::search::{Key, Table};
use crate::system::prefetch;

/// What is known of a position.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub low: i32,
    pub high: i32,
}

impl Bounds {
    /// In 14 bits, 7 for each bound. Zero says nothing.
    #[inline(always)]
    fn pack(self) -> u64 {
        (self.low + 64) as u64 | ((64 - self.high) as u64) << 7
    }

    #[inline(always)]
    pub fn unpack(bits: u64) -> Self {
        let (low, high) = ((bits & 127) as i32, (bits >> 7 & 127) as i32);
        Self { low: low - 64, high: 64 - high }
    }
}

/// A map from positions' keys to what is known of them, which threads may share.
pub(super) trait TranspositionTable: Sized + Send + Sync {
    /// A table for keys of so many bits, unless they are too long for it or there is no memory.
    fn new(key_bits: u32, bytes: usize) -> Option<Self>;
    /// Makes room for this many entries, as far as the memory allows.
    fn reserve(&mut self, entries: u64);
    /// Makes do with so many bytes from now on.
    fn shrink(&mut self, bytes: usize);
    fn clear(&mut self);
    /// Starts to fetch the key's place from memory.
    fn prefetch(&self, key: impl Word);
    fn get(&self, key: impl Word) -> Bounds;
    /// Stores what cost `nodes` to find.
    fn put(&self, key: impl Word, known: Bounds, nodes: u64);
}

/// A large table that all threads share, and a small one for each thread for the end of the game.
///
/// Late positions are many, cheap, and met again soon or never. In a large or a shared table,
/// waiting for the memory would cost more than searching them.
pub(super) struct Tables<M> {
    pub early: M,
    pub late: Vec<M>,
    /// What the late tables take together.
    late_bytes: usize,
}

/// The most empty cells of a late position.
pub(super) const LATE: i32 = 19;

impl<M: TranspositionTable> Tables<M> {
    /// About what a core's own cache holds.
    const LATE_BYTES: usize = 1 << 20;

    pub fn new(key_bits: u32, bytes: usize, threads: usize) -> Option<Self> {
        let each = Self::LATE_BYTES.min(bytes / 4 / threads);
        let late = (0..threads).map(|_| M::new(key_bits, each)).collect::<Option<_>>()?;
        let late_bytes = threads * each;
        Some(Self { early: M::new(key_bits, bytes - late_bytes)?, late, late_bytes })
    }

    pub fn shrink(&mut self, bytes: usize) {
        self.early.shrink(bytes.saturating_sub(self.late_bytes));
    }

    /// Makes room for a search of this many nodes on so many threads.
    pub fn reserve(&mut self, nodes: u64, threads: usize) {
        self.early.reserve(nodes / 4);
        self.late[..threads].iter_mut().for_each(|late| late.reserve(nodes / 2));
    }

    pub fn clear(&mut self) {
        self.early.clear();
        self.late.iter_mut().for_each(M::clear);
    }
}

/// For short keys: an entry is one word, so threads read and write it whole.
///
/// A key is multiplied by an odd number, modulo its range, which maps no two keys to one *code*.
/// A bucket serves a stretch of codes, short enough that their low bits tell them apart. So those
/// bits, which the entry keeps, are exact.
pub(super) struct Packed {
    buckets: Buckets,
    /// The bits of a word that a key leaves over.
    unused: u32,
}

impl Packed {
    /// The longest key, in bits.
    pub const LONGEST: u32 = Self::KEPT + Self::FEWEST_BUCKETS.ilog2();
    const FEWEST_BUCKETS: usize = 1 << 12;
    /// An entry is these bits of the code, then 5 for the work that it cost, and what is known.
    const KEPT: u32 = 45;
    const WAYS: usize = 2;

    /// The code, at the top of a word.
    #[inline(always)]
    fn code(&self, key: impl Word) -> u64 {
        (key.into() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) << self.unused
    }

    /// The kept bits of a code, in their place in an entry.
    #[inline(always)]
    fn kept(&self, code: u64) -> u64 {
        code >> self.unused << (64 - Self::KEPT)
    }

    #[inline(always)]
    fn matches(entry: u64, kept: u64) -> bool {
        (entry ^ kept) >> (64 - Self::KEPT) == 0
    }

    #[inline(always)]
    fn work(entry: u64) -> u64 {
        entry >> 14 & 31
    }

    /// An entry takes the place of the one that cost least, if that cost less.
    fn refiler(unused: u32) -> impl Fn(&Buckets, u64, &[u64]) {
        move |buckets, first_hash, old| {
            let first = first_hash.div_ceil(1 << unused);
            for &entry in old.iter().filter(|&&entry| entry != 0) {
                let offset = (entry >> (64 - Self::KEPT)).wrapping_sub(first) % (1 << Self::KEPT);
                let bucket = buckets.get((first + offset) << unused);
                let work = |way: usize| Self::work(bucket[way].load(Relaxed));
                let way = usize::from(work(1) < work(0));
                if work(way) < Self::work(entry) {
                    bucket[way].store(entry, Relaxed);
                }
            }
        }
    }
}

impl TranspositionTable for Packed {
    fn new(key_bits: u32, bytes: usize) -> Option<Self> {
        assert!(key_bits <= Self::LONGEST);
        let buckets = Buckets::new(Self::WAYS, Self::FEWEST_BUCKETS, bytes)?;
        Some(Self { buckets, unused: 64 - key_bits })
    }

    fn reserve(&mut self, entries: u64) {
        self.buckets.grow(entries / Self::WAYS as u64, 1, &Self::refiler(self.unused));
    }

    fn shrink(&mut self, bytes: usize) {
        self.buckets.shrink(bytes, &Self::refiler(self.unused));
    }

    fn clear(&mut self) {
        self.buckets.clear();
    }

    #[inline(always)]
    fn prefetch(&self, key: impl Word) {
        prefetch(&self.buckets.get(self.code(key))[0]);
    }

    #[inline(always)]
    fn get(&self, key: impl Word) -> Bounds {
        let code = self.code(key);
        let (bucket, kept) = (&self.buckets.get(code)[..Self::WAYS], self.kept(code));
        let [one, other] = [bucket[0].load(Relaxed), bucket[1].load(Relaxed)];
        let other = std::hint::select_unpredictable(Self::matches(other, kept), other, 0);
        Bounds::unpack(std::hint::select_unpredictable(Self::matches(one, kept), one, other))
    }

    /// The entry that cost less makes way.
    #[inline(always)]
    fn put(&self, key: impl Word, known: Bounds, nodes: u64) {
        let code = self.code(key);
        let (bucket, kept) = (&self.buckets.get(code)[..Self::WAYS], self.kept(code));
        let [one, other] = [bucket[0].load(Relaxed), bucket[1].load(Relaxed)];
        let second = !Self::matches(one, kept)
            & (Self::matches(other, kept) | (Self::work(other) < Self::work(one)));
        let work = u64::from((nodes + 1).ilog2().clamp(1, 31));
        bucket[usize::from(second)].store(kept | work << 14 | known.pack(), Relaxed);
    }
}

/// For any key: the general table, which stores it whole.
pub(super) type Wide = Table<Bits<1>, 0>;

#[inline(always)]
pub(super) fn wide(key: impl Word) -> Key<Bits<1>> {
    let key: u128 = key.into();
    Key { cells: [Bits([key as u64]), Bits([(key >> 64) as u64])], kind: 1 }
}

impl TranspositionTable for Wide {
    fn new(_: u32, bytes: usize) -> Option<Self> {
        Table::new(bytes)
    }

    fn reserve(&mut self, entries: u64) {
        Table::reserve(self, entries);
    }

    fn shrink(&mut self, bytes: usize) {
        Table::shrink(self, bytes);
    }

    fn clear(&mut self) {
        Table::clear(self);
    }

    #[inline(always)]
    fn prefetch(&self, key: impl Word) {
        Table::prefetch(self, &wide(key));
    }

    #[inline(always)]
    fn get(&self, key: impl Word) -> Bounds {
        Bounds::unpack(Table::get(self, &wide(key)).map_or(0, |(bits, [])| bits))
    }

    #[inline(always)]
    fn put(&self, key: impl Word, known: Bounds, nodes: u64) {
        Table::put(self, &wide(key), (known.pack(), []), nodes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packed_table_keeps_its_entries_as_it_is_resized_and_never_confuses_two_keys() {
        for key_bits in [20, 42, 49, Packed::LONGEST] {
            let mut rng = fastrand::Rng::with_seed(key_bits.into());
            let keys: Vec<u64> = (0..3000).map(|_| rng.u64(..1 << key_bits)).collect();
            let mark = |key: u64| (key % 61) as i32;
            let mut table = Packed::new(key_bits, 3 << 20).unwrap();
            keys.iter().for_each(|&key| table.put(key, Bounds { low: mark(key), high: 63 }, 1));
            let found = |table: &Packed| {
                keys.iter().filter(|&&key| table.get(key).low == mark(key)).count()
            };
            let before = found(&table);
            table.reserve(u64::MAX);
            assert!(before > 2800 && found(&table) == before);
            table.shrink(2 << 20);
            assert!(found(&table) > before - 10);
            for near in keys.iter().flat_map(|key| (0..key_bits).map(move |bit| key ^ 1 << bit)) {
                assert!(table.get(near).high == 64 || keys.contains(&near));
            }
        }
    }
}
