//! How a solver's memory is shared out among its tables, its threads and what is held beside it.

use crate::search::Resources;

/// What threads and books may take before they count against the tables. That is enough for one
/// thread on the largest board, and leaves the rest of a process room within 32 MB.
pub(super) const SPARE_BYTES: usize = 18 << 20;

/// The most that can be held [beside](super::Solver::beside) a solver with this `memory`.
pub fn most_beside(memory: usize) -> usize {
    memory.saturating_add(SPARE_BYTES)
}

/// The memory that a solver may take.
#[derive(Clone, Copy)]
pub(super) struct Share {
    /// What the tables may have, if nothing else needs it.
    pub bytes: usize,
    /// The extra bytes that only threads and books may use.
    pub spare: usize,
}

impl Share {
    /// The share that is left when `held` bytes are taken, first from the spare ones.
    pub fn beside(self, held: usize) -> Self {
        let bytes = self.bytes.saturating_sub(held.saturating_sub(self.spare));
        Self { bytes, spare: self.spare.saturating_sub(held) }
    }

    /// How many threads of `each` bytes fit, if the tables keep half of their memory. One always runs.
    pub fn room_for_threads(self, each: usize) -> usize {
        ((self.spare + self.bytes / 2) / each).max(1)
    }

    /// As many of the `wanted` threads as there is room for, and what they leave for the tables.
    pub fn resources(self, wanted: usize, each: usize) -> Resources {
        let threads = wanted.min(self.room_for_threads(each));
        Resources { threads, bytes: self.beside(threads * each).bytes.max(self.bytes / 2) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;
    use crate::search::Task;

    #[test]
    fn threads_and_tables_together_keep_to_the_share() {
        for game in ["3,3,3", "connect4", "gomoku", "20,20,5", "20,20,4,gravity", "20,20,2"] {
            let each = Task::new(game.parse::<Game>().unwrap(), None).thread_bytes();
            for bytes in [0, 4096, 8 << 20, 1 << 30] {
                let share = Share { bytes, spare: SPARE_BYTES };
                assert_eq!(share.resources(1, each).bytes, bytes, "{game}");
                let many = share.resources(1024, each);
                assert!(many.bytes + many.threads * each <= bytes + SPARE_BYTES, "{game}");
                assert!(bytes < 1 << 30 || many.threads >= 24, "{game}");
            }
        }
    }
}
