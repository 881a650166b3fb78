//! Room for the recursion.

use crate::bits::BitSet;
use crate::board::{Board, Shape};

/// Runs `search` on a stack with room for a few frames for each cell, whatever the caller's is.
#[inline(always)]
pub(crate) fn with_stack<S: Shape, R>(search: impl FnOnce() -> R) -> R {
    // Unoptimised code shares no room between the variables of a frame.
    let frames = (2048 + 24 * size_of::<Board<S>>()) * if cfg!(debug_assertions) { 4 } else { 1 };
    let needed = 64 * S::Cells::WORDS * frames;
    stacker::maybe_grow(needed, needed + needed / 2, search)
}
