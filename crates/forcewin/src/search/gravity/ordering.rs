//! Move ordering: how promising a move looks. No result depends on it.
//!
//! The weights come from stochastic descent (SPSA) on the nodes that random positions take.

use crate::board::{Columns, Stacks, Word};

/// What all the moves of one node are judged by.
pub(super) struct MoveOrder<W> {
    /// The cells that fall to the mover if the board fills up in turn.
    ours: W,
    /// The cells that no threat of the other side is likely to cut off.
    reachable: W,
    /// For each direction but up, the starts of the mover's live lines that hold a stone.
    own_lines: [W; 3],
    /// Those of the other side's live lines, and of the ones among them that hold a stone.
    their_lines: [[W; 2]; 3],
}

impl<W: Word> MoveOrder<W> {
    #[inline(always)]
    pub fn new<const K: usize>(columns: &Columns<W, K>, stacks: &Stacks<W>, empty: i32) -> Self {
        let free = columns.cells & !stacks.all;
        let ours = if empty % 2 == 1 { columns.upper } else { !columns.upper };
        let reachable = columns.up_to(stacks.their_threats & !ours) & !(stacks.their_threats << 1);
        let (mut own_lines, mut their_lines) = ([W::NONE; 3], [[W::NONE; 2]; 3]);
        for (direction, step) in columns.sideways().into_iter().enumerate() {
            let blank = columns.run_starts(free, step);
            let theirs = columns.run_starts(columns.cells & !stacks.own, step);
            own_lines[direction] = columns.run_starts(free | stacks.own, step) & !blank;
            their_lines[direction] = [theirs, theirs & !blank];
        }
        Self { ours, reachable, own_lines, their_lines }
    }

    /// The priority of a move on `cell`, which leaves the mover these `threats` and the other side
    /// these safe `replies`.
    #[inline(always)]
    pub fn priority<const K: usize>(
        &self,
        columns: &Columns<W, K>,
        stacks: &Stacks<W>,
        cell: W,
        threats: W,
        replies: W,
    ) -> i32 {
        let (mut extended, mut blocked, mut foiled) = (0, 0, 0);
        for (direction, step) in columns.sideways().into_iter().enumerate() {
            let mut starts = cell;
            for _ in 1..columns.k() {
                starts = starts | (starts >> step);
            }
            extended += (starts & self.own_lines[direction]).count();
            blocked += (starts & self.their_lines[direction][0]).count();
            foiled += (starts & self.their_lines[direction][1]).count();
        }
        let playable = columns.playable(stacks.all | cell);
        let lasting = threats & !stacks.own_threats & !playable;
        let given_away = stacks.own_threats & (cell << 1);
        43 * extended
            + 30 * (cell & self.ours).count()
            + 30 * (stacks.own & (cell >> 1)).count()
            + 21 * blocked
            + 22 * foiled
            + 206 * (lasting & self.reachable & self.ours).count()
            + 55 * (lasting & self.reachable & !self.ours).count()
            + 118 * (lasting & (playable << 1)).count()
            + 117 * (threats & playable).count()
            + 228 * (threats & (threats >> 1)).count()
            - 490 * given_away.count()
            - 63 * replies.count()
    }
}
