//! The memory behind the search's tables.

#![allow(unsafe_code)]

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapOptions, MmapRaw};

/// Zeroed words that take up memory only once they are touched.
pub(crate) struct Words(MmapRaw);

impl Words {
    /// Reserves up to `most` words, and settles for as few as `fewest` if the system refuses.
    pub fn reserve(fewest: usize, most: usize) -> Option<Self> {
        let halved = |&words: &usize| (words > fewest).then(|| fewest.max(words / 2));
        let map = std::iter::successors(Some(most.max(fewest)), halved)
            .find_map(|words| MmapOptions::new().len(words * size_of::<u64>()).map_anon().ok())?;

        // Huge pages spare a large table most of its address translations. The start goes without,
        // so that a small job stays small. A refusal costs only speed.
        #[cfg(target_os = "linux")]
        if let start @ 1.. = map.len().min(1 << 20) {
            let _ = map.advise_range(memmap2::Advice::HugePage, start, map.len() - start);
        }
        Some(Self(map.into()))
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the map is page-aligned, starts zeroed, lives as long as `self`, and is reached
        // through these atomics alone.
        unsafe {
            std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<u64>())
        }
    }
}
