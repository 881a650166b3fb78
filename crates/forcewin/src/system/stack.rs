//! Room for a recursion.

/// Runs `work` on a stack with so many bytes to spare, whatever the caller's has.
#[inline(always)]
pub(crate) fn with_stack<R>(bytes: usize, work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(bytes, bytes + bytes / 2, work)
}
