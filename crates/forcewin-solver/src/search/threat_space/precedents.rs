//! What earlier wins say about a position.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::State;
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Geometry, Shape};
use crate::knowledge::like::{Wins, label, label_without};
use crate::knowledge::threats::{Threats, strictness};

/// How many of the latest wins are tried at each node. Older ones are seldom worth the time.
const TRIES: usize = 40;

/// More wins than fit in these bytes are seldom asked for.
const MOST_BYTES: usize = 256 << 20;

/// The first move of a win, if the attacker was to move, and the number of stones that the win takes.
type Detail = (Option<u16>, u16);

/// What decides, beside the attacker's stones, which positions count as alike.
#[derive(Clone, Copy)]
pub(super) struct Likeness<Cells> {
    /// The attacker's stones on the path that only blocked a four. They seldom change his plan, so his
    /// moves are looked up without them.
    pub blocks: Cells,
    /// The threats that were asked for. A win that does not keep them up would lead such a search
    /// astray.
    pub asked: Option<Threats>,
}

impl<Cells: BitSet> Likeness<Cells> {
    pub const PLAIN: Self = Self { blocks: Cells::EMPTY, asked: None };

    #[inline(always)]
    fn label<S: Shape<Cells = Cells>>(self, board: &Board<S>, side: Side) -> u64 {
        label_without(board, side, self.blocks).rotate_left(8 * u32::from(strictness(self.asked)))
    }
}

/// The latest wins of all threads. They are split among enough locks that threads seldom wait for
/// each other.
pub(in crate::search) struct Precedents<S: Shape>(Vec<Mutex<Wins<S, Detail>>>);

impl<S: Shape> Precedents<S> {
    pub fn new(bytes: usize, threads: usize) -> Self {
        let parts = (threads * threads * threads).min(64);
        let mut precedents = Self(Vec::from_iter((0..parts).map(|_| Mutex::default())));
        precedents.limit(bytes);
        precedents
    }

    /// Keeps to so many bytes from now on.
    pub fn limit(&mut self, bytes: usize) {
        let parts = self.0.len();
        (0..parts).for_each(|part| self.part(part as u64).limit(bytes.min(MOST_BYTES) / parts));
    }

    pub fn forget(&mut self) {
        (0..self.0.len()).for_each(|part| self.part(part as u64).clear());
    }

    #[inline(always)]
    pub(super) fn put(
        &self,
        board: &Board<S>,
        side: Side,
        like: Likeness<S::Cells>,
        state: &State<S>,
    ) {
        let detail = (state.moves.first().map(|cell| cell as u16), state.stones);
        let put = |label| self.part(label).put(label, board, state.zone, detail);
        let alone = Likeness { blocks: S::Cells::EMPTY, ..like };
        put(alone.label(board, side));
        if !like.blocks.is_empty() {
            put(like.label(board, side));
        }
    }

    /// One of the latest wins that holds here, and the stones that the defender had in it.
    #[inline(always)]
    pub(super) fn win(
        &self,
        geometry: &Geometry<S>,
        board: &Board<S>,
        side: Side,
    ) -> Option<(State<S>, S::Cells)> {
        let label = label(board, side);
        let (zone, win) = self.part(label).holding(label, TRIES, geometry, board, |_| true)?;
        let (cell, stones) = win.detail;
        let won =
            State { moves: S::Cells::of(cell.map(usize::from)), ..State::proved(zone, stones) };
        // The label is only a hash, and must not decide whose turn it is.
        (cell.is_some() == (side == Attacker)).then_some((won, win.stones[Defender as usize]))
    }

    /// The killer move: the one that has won in the most similar position.
    #[inline(always)]
    pub(super) fn killer(&self, board: &Board<S>, like: Likeness<S::Cells>) -> Option<usize> {
        let is_legal =
            |(cell, _): Detail| cell.is_some_and(|cell| board.empty().contains(cell.into()));
        let label = like.label(board, Attacker);
        self.part(label).nearest(label, board, is_legal)?.0.map(usize::from)
    }

    /// Whether a like position was won with the defender to move.
    #[inline(always)]
    pub(super) fn is_familiar(&self, board: &Board<S>, like: Likeness<S::Cells>) -> bool {
        let label = like.label(board, Defender);
        self.part(label).nearest(label, board, |_| true).is_some()
    }

    #[inline(always)]
    fn part(&self, label: u64) -> MutexGuard<'_, Wins<S, Detail>> {
        let part = &self.0[(label as u32 % self.0.len() as u32) as usize];
        part.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
