//! Room for a recursion.

use super::address_space::Room;

/// Runs `work` on a stack with so many bytes to spare, whatever the caller's has, unless the system
/// refuses them.
#[inline(always)]
pub(crate) fn with_stack<R>(bytes: usize, work: impl FnOnce() -> R) -> Option<R> {
    if stacker::remaining_stack().is_some_and(|left| left >= bytes) {
        return Some(work());
    }
    // `stacker` panics at a refusal, so the room is held until it has taken it.
    let size = bytes + bytes / 2;
    let room = Room::find(size)?;
    Some(stacker::grow(size, || {
        drop(room);
        work()
    }))
}
