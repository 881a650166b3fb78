//! The transposition tables of the search with gravity.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::bits::Bits;
use crate::board::{Key, Word};
use crate::search::buckets::Buckets;
use crate::search::{Resources, Table};
use crate::system::prefetch;

/// What is known of a position.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub low: i32,
    pub high: i32,
}

impl Bounds {
    /// The bound that tells whether the score reaches `target`, if one does.
    #[inline(always)]
    pub fn settling(self, target: i32) -> Option<i32> {
        (self.low >= target).then_some(self.low).or((self.high < target).then_some(self.high))
    }

    /// Packs each bound into this many `bits`. Zero stands for bounds that every score on the board
    /// lies within.
    #[inline(always)]
    fn pack(self, bits: u32) -> u64 {
        let most = 1 << (bits - 1);
        (most + self.low) as u64 | ((most - self.high) as u64) << bits
    }

    #[inline(always)]
    fn unpack(packed: u64, bits: u32) -> Self {
        let (most, mask) = (1 << (bits - 1), (1 << bits) - 1);
        Self { low: (packed & mask) as i32 - most, high: most - (packed >> bits & mask) as i32 }
    }
}

/// A map from positions' keys to what is known of them, which threads may share.
pub(super) trait TranspositionTable: Sized + Send + Sync + 'static {
    type Slot<'a>: Slot;

    /// A table for keys of so many bits, unless they are too long for it or there is no memory.
    fn new(key_bits: u32, bytes: usize) -> Option<Self>;
    /// Makes room for this many entries, as far as the memory allows, on so many threads.
    fn reserve(&mut self, entries: u64, threads: usize);
    /// Makes do with so many bytes from now on.
    fn shrink(&mut self, bytes: usize);
    fn clear(&mut self);
    /// The key's place, which it starts to fetch from memory.
    fn slot(&self, key: impl Word) -> Self::Slot<'_>;
}

/// Where a table keeps what is known of one position.
pub(super) trait Slot: Copy {
    fn get(self) -> Bounds;
    /// Stores what cost `nodes` to find.
    fn put(self, known: Bounds, nodes: u64);
    /// A number that few other positions have.
    fn hash(self) -> u64;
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

/// The size of each late table: about what a core's own cache holds.
fn late_bytes(Resources { bytes, threads }: Resources) -> usize {
    (bytes / 4 / threads).min(1 << 20)
}

impl Tables<Packed> {
    /// Whether packed tables can take such keys in this memory.
    pub fn are_packed(key_bits: u32, resources: Resources) -> bool {
        let has_room = || {
            Packed::fewest_buckets(key_bits) * size_of::<[u64; Packed::WAYS]>()
                <= late_bytes(resources).max(64 << 10)
        };
        key_bits <= u64::BITS && has_room()
    }
}

impl<M: TranspositionTable> Tables<M> {
    pub fn new(key_bits: u32, resources: Resources) -> Option<Self> {
        let (Resources { bytes, threads }, each) = (resources, late_bytes(resources));
        let late = (0..threads).map(|_| M::new(key_bits, each)).collect::<Option<_>>()?;
        let late_bytes = threads * each;
        Some(Self { early: M::new(key_bits, bytes - late_bytes)?, late, late_bytes })
    }

    pub fn shrink(&mut self, bytes: usize) {
        self.early.shrink(bytes.saturating_sub(self.late_bytes));
    }

    /// Makes room for a search of this many nodes on so many threads.
    pub fn reserve(&mut self, nodes: u64, threads: usize) {
        self.early.reserve(nodes / 4, threads);
        self.late[..threads].iter_mut().for_each(|late| late.reserve(nodes / 2, 1));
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
    /// An entry is these bits of the code, then 4 for the work that it cost, and two bounds.
    const KEPT: u32 = 48;
    /// A key of one word has at most 62 cells, so no score is beyond 31.
    const BOUND: u32 = 6;
    const WAYS: usize = 2;

    fn fewest_buckets(key_bits: u32) -> usize {
        1 << key_bits.saturating_sub(Self::KEPT).max(12)
    }

    #[inline(always)]
    fn matches(entry: u64, kept: u64) -> bool {
        (entry ^ kept) >> (64 - Self::KEPT) == 0
    }

    #[inline(always)]
    fn work(entry: u64) -> u64 {
        entry >> (2 * Self::BOUND) & 15
    }

    /// Moves entries when the table changes size. An entry replaces the cheapest one in its new
    /// bucket, if that one cost less.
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
    type Slot<'a> = PackedSlot<'a>;

    fn new(key_bits: u32, bytes: usize) -> Option<Self> {
        let buckets = Buckets::new([Self::WAYS; 2], Self::fewest_buckets(key_bits), bytes)?;
        Some(Self { buckets, unused: 64 - key_bits })
    }

    fn reserve(&mut self, entries: u64, threads: usize) {
        self.buckets.grow(entries / Self::WAYS as u64, threads, &Self::refiler(self.unused));
    }

    fn shrink(&mut self, bytes: usize) {
        self.buckets.shrink(bytes, &Self::refiler(self.unused));
    }

    fn clear(&mut self) {
        self.buckets.clear();
    }

    #[inline(always)]
    fn slot(&self, key: impl Word) -> Self::Slot<'_> {
        let product = key.halves()[0].wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let code = product << self.unused;
        let bucket = self.buckets.get_array(code);
        prefetch(bucket);
        PackedSlot { bucket, kept: code >> self.unused << (64 - Self::KEPT) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct PackedSlot<'a> {
    bucket: &'a [AtomicU64; Packed::WAYS],
    /// The kept bits of the code, in their place in an entry.
    kept: u64,
}

impl Slot for PackedSlot<'_> {
    #[inline(always)]
    fn get(self) -> Bounds {
        let [one, other] = [self.bucket[0].load(Relaxed), self.bucket[1].load(Relaxed)];
        let other = select_unpredictable(Packed::matches(other, self.kept), other, 0);
        let entry = select_unpredictable(Packed::matches(one, self.kept), one, other);
        Bounds::unpack(entry, Packed::BOUND)
    }

    /// The entry that cost less makes way.
    #[inline(always)]
    fn put(self, known: Bounds, nodes: u64) {
        let Self { bucket, kept } = self;
        let [one, other] = [bucket[0].load(Relaxed), bucket[1].load(Relaxed)];
        let second = !Packed::matches(one, kept)
            & (Packed::matches(other, kept) | (Packed::work(other) < Packed::work(one)));
        let work = u64::from((nodes | 2).ilog2().min(15)) << (2 * Packed::BOUND);
        bucket[usize::from(second)].store(kept | work | known.pack(Packed::BOUND), Relaxed);
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        self.kept.rotate_right(32)
    }
}

/// For any key: the general table, which stores it whole.
pub(super) type Wide = Table<Bits<1>, 0>;

impl TranspositionTable for Wide {
    type Slot<'a> = (&'a Self, Key<Bits<1>>);

    fn new(_: u32, bytes: usize) -> Option<Self> {
        Table::new(bytes)
    }

    fn reserve(&mut self, entries: u64, threads: usize) {
        self.reserve_with(threads, entries);
    }

    fn shrink(&mut self, bytes: usize) {
        Table::shrink(self, bytes);
    }

    fn clear(&mut self) {
        Table::clear(self);
    }

    #[inline(always)]
    fn slot(&self, key: impl Word) -> Self::Slot<'_> {
        let [low, high] = key.halves();
        let key = Key { cells: [Bits([low]), Bits([high])], kind: 1 };
        self.prefetch(&key);
        (self, key)
    }
}

impl Slot for (&Wide, Key<Bits<1>>) {
    #[inline(always)]
    fn get(self) -> Bounds {
        Bounds::unpack(self.0.get(&self.1).map_or(0, |(bits, [])| bits), 7)
    }

    #[inline(always)]
    fn put(self, known: Bounds, nodes: u64) {
        self.0.put(&self.1, (known.pack(7), []), nodes);
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        self.1.hash()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packed_table_keeps_its_entries_as_it_is_resized_and_never_confuses_two_keys() {
        for key_bits in [20, 42, 49, 57, 64] {
            let mut rng = fastrand::Rng::with_seed(key_bits.into());
            let keys: Vec<u64> = (0..3000).map(|_| rng.u64(..) >> (64 - key_bits)).collect();
            let mark = |key: u64| (key % 29) as i32;
            let mut table = Packed::new(key_bits, 3 << 20).unwrap();
            keys.iter()
                .for_each(|&key| table.slot(key).put(Bounds { low: mark(key), high: 31 }, 1));
            let found = |table: &Packed| {
                keys.iter().filter(|&&key| table.slot(key).get().low == mark(key)).count()
            };
            let before = found(&table);
            table.reserve(u64::MAX, 2);
            assert!(before > 2800 && found(&table) == before);
            table.shrink(2 << 20);
            assert!(found(&table) > before - 10);
            for near in keys.iter().flat_map(|key| (0..key_bits).map(move |bit| key ^ 1 << bit)) {
                assert!(table.slot(near).get().high == 32 || keys.contains(&near));
            }
        }
    }
}
