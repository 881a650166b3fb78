//! Several threads on one test, after Weill's ABDADA.
//!
//! All threads search from the root and share the table. A thread claims the move that it is
//! working on, and the others leave that move for last, when its result is mostly known. Claims
//! only order moves, so a collision among them does no harm.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::{Budget, Halt};
use crate::system::side_by_side;

const SLOTS: usize = 1 << 10;

/// The moves that threads are working on, by hash.
pub(super) struct BusyTable(Box<[AtomicU64; SLOTS]>);

/// A thread's mark on the move that it is working on. Dropping the claim removes the mark.
pub(super) struct Claim<'a>(Option<&'a AtomicU64>);

/// Claims the move on `cell` in the position with this hash, unless another thread is working on
/// it. Without a table, the thread is alone or does not care, and always gets its claim.
#[inline(always)]
pub(super) fn claim(
    busy: Option<&BusyTable>,
    position: impl FnOnce() -> u64,
    cell: usize,
) -> Option<Claim<'_>> {
    let Some(busy) = busy else { return Some(Claim(None)) };
    let hash = (position() ^ (cell as u64 + 1)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let slot = &busy.0[(hash >> 32) as usize % SLOTS];
    (slot.swap(hash, Relaxed) != hash).then(|| Claim(Some(slot)))
}

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.store(0, Relaxed);
        }
    }
}

/// A search that any thread of a team can run, given the team's busy table.
type Search<'a, T> = dyn Fn(&mut Budget<'_>, &BusyTable) -> Result<T, Halt> + Sync + 'a;

/// Runs `search` on `threads` threads, this one included. The others get at least `stack` bytes of
/// stack. Each thread has a part of the budget, and the first to finish stops the rest.
pub(super) fn race<T: Send>(
    threads: usize,
    stack: usize,
    budget: &mut Budget<'_>,
    search: &Search<'_, T>,
) -> Result<T, Halt> {
    let busy = &BusyTable(Box::new([const { AtomicU64::new(0) }; SLOTS]));
    let (over, whole) = (&AtomicBool::new(false), &*budget);
    let mut reports: Vec<_> = (0..threads).map(|_| (Err(Halt::Paused), 0)).collect();
    let jobs = reports.iter_mut().map(|report| {
        Box::new(move || {
            let mut share = whole.share(threads, over);
            *report = (search(&mut share, busy), share.nodes());
            over.store(true, Relaxed);
        }) as _
    });
    side_by_side(stack, jobs.collect());
    budget.charge(reports.iter().map(|&(_, nodes)| nodes).sum());
    let results = reports.into_iter().map(|(result, _)| result);
    let rank = |result: &Result<T, Halt>| match result {
        Ok(_) => 0,
        Err(Halt::Stopped(_)) => 1,
        Err(Halt::Paused) => 2,
    };
    results.min_by_key(rank).expect("this thread has taken part")
}
