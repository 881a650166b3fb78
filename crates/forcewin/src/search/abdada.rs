//! Several threads on one test.
//!
//! All search from the root and share the table. A thread marks the move that it is working on, and
//! the others leave that move for last, by when its result is mostly known (after Weill's ABDADA).
//! The marks only order moves, so a collision among them does no harm.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::{Budget, Halt};

const MARKS: usize = 1 << 10;

/// The moves that threads are working on, by hash.
pub(super) struct BusyTable(Box<[AtomicU64; MARKS]>);

/// A mark on one move, which lasts until it is dropped.
pub(super) struct Claim<'a>(&'a AtomicU64);

impl BusyTable {
    /// BusyTable a move, unless another thread is working on it.
    #[inline(always)]
    pub fn claim(&self, position: u64, cell: usize) -> Option<Claim<'_>> {
        let hash = (position ^ (cell as u64 + 1)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = &self.0[(hash >> 32) as usize % MARKS];
        (slot.swap(hash, Relaxed) != hash).then(|| Claim(slot))
    }
}

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

/// Runs `search` on up to `threads` threads, each with a part of the budget, and gives the first
/// result. It gets working memory of its own, and the team's marks unless it works alone.
pub(super) fn race<Scratch: Default, T: Send>(
    threads: usize,
    budget: &mut Budget<'_>,
    scratch: &mut Scratch,
    search: impl Fn(&mut Scratch, &mut Budget<'_>, Option<&BusyTable>) -> Result<T, Halt> + Sync,
) -> Result<T, Halt> {
    if threads <= 1 {
        return search(scratch, budget, None);
    }
    let busy = BusyTable(Box::new([const { AtomicU64::new(0) }; MARKS]));
    let over = AtomicBool::new(false);
    let work = || {
        let mut share = budget.share(threads, &over);
        let result = search(&mut Scratch::default(), &mut share, Some(&busy));
        over.store(true, Relaxed);
        (result, share.nodes())
    };
    let reports: Vec<_> = thread::scope(|scope| {
        // If the system has no more threads to give, those that exist do all the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let joined = helpers.into_iter().map(|helper| helper.join().expect("no search panics"));
        std::iter::once(work()).chain(joined).collect()
    });
    budget.charge(reports.iter().map(|&(_, nodes)| nodes).sum());
    let results = reports.into_iter().map(|(result, _)| result);
    let rank = |result: &Result<T, Halt>| match result {
        Ok(_) => 0,
        Err(Halt::Stopped(_)) => 1,
        Err(Halt::Paused) => 2,
    };
    results.min_by_key(rank).expect("this thread has taken part")
}
