//! The memory behind the search's tables.

#![allow(unsafe_code)]

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapOptions, MmapRaw};

use super::address_space::Room;

/// Zeroed words that take up memory only once they are touched.
pub(crate) struct Words {
    map: MmapRaw,
    length: usize,
}

impl Words {
    pub const ARE_ZEROED: bool = true;

    /// So many words, unless the system refuses them.
    pub fn new(length: usize) -> Option<Self> {
        let bytes = length * size_of::<u64>();
        let map =
            Room::find(bytes).and_then(|_room| MmapOptions::new().len(bytes).map_anon().ok())?;

        // Huge pages spare a large table most of its address translations. The start goes without,
        // so that a small job stays small. A refusal costs only speed.
        #[cfg(target_os = "linux")]
        if let start @ 1.. = map.len().min(1 << 20) {
            let _ = map.advise_range(memmap2::Advice::HugePage, start, map.len() - start);
        }
        Some(Self { length, map: map.into() })
    }

    /// Keeps only the first `length` words, and hands the pages of the others back where it can.
    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
        #[cfg(unix)]
        {
            const LARGEST_PAGE: usize = 64 << 10;
            let start = (self.length * size_of::<u64>()).next_multiple_of(LARGEST_PAGE);
            if let Some(spare @ 1..) = self.map.len().checked_sub(start) {
                let advice = memmap2::UncheckedAdvice::DontNeed;
                // SAFETY: these whole pages lie beyond `length`, so nothing will read them again.
                let _ = unsafe { self.map.unchecked_advise_range(advice, start, spare) };
            }
        }
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the map is page-aligned, starts zeroed, has room for `length` words, lives as long
        // as `self`, and is reached through these atomics alone.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.length) }
    }
}
