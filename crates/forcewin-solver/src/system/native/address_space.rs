//! Sharing out address space, which a limit such as `ulimit -v` can make scarce.
//!
//! A small allocation that fails ends the process. So tables, stacks and threads, which can be done
//! without, take turns at finding room, and each leaves some over.

use std::process;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use memmap2::MmapOptions;

/// What is left over for small allocations.
const HEADROOM: usize = 8 << 20;

/// The process in which a thread has its turn, or 0. A mutex would stay locked for ever in a child
/// that is forked during a turn, as Python's workers may be.
static TURN: AtomicU32 = AtomicU32::new(0);

/// Room that no other table, stack or thread takes while this lasts.
pub(in crate::system) struct Room(());

impl Room {
    /// Room for so many bytes, if the system has it.
    pub fn find(bytes: usize) -> Option<Self> {
        let own = process::id();
        while TURN.swap(own, Ordering::Acquire) == own {
            thread::yield_now();
        }
        let room = Self(());
        MmapOptions::new().len(bytes.checked_add(HEADROOM)?).map_anon().ok().map(|_| room)
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        TURN.store(0, Ordering::Release);
    }
}

/// Keeps the allocator from using up a limited address space. That changes the whole process, so it
/// is for a program to call, before it starts threads.
///
/// The GNU allocator reserves 64 MB for each thread that it gives an arena, and tries again at
/// every allocation where that has failed.
#[allow(unsafe_code)]
pub fn spare_address_space() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        const BYTES_FOR_AN_ARENA: u64 = 1 << 30;
        let arenas = (limit / BYTES_FOR_AN_ARENA).clamp(1, 1024);
        // SAFETY: this sets a number in the allocator, and takes no pointer.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas as i32) };
    }
}
