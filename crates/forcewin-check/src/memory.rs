//! The bound on memory, which all the lists that grow with a proof share.

use crate::error::{Error, ErrorKind, Result};

pub struct Memory {
    bytes_left: usize,
}

impl Memory {
    pub fn new(bytes: usize) -> Self {
        Self { bytes_left: bytes }
    }

    /// Adds `item` to `list`, or refuses the proof at `line`.
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T, line: usize) -> Result<()> {
        if list.len() == list.capacity() {
            let refuse = |cause| Err(Error::new(ErrorKind::Memory, line, cause));
            let room = self.bytes_left / size_of::<T>();
            if room == 0 {
                return refuse("the proof needs more memory than the checker was given");
            }
            // Half of the room is left to the other lists.
            let growth = (list.len() / 4 + 16).min(room.div_ceil(2));
            if list.try_reserve_exact(growth).is_err() {
                return refuse("the proof needs more memory than the system grants");
            }
            self.bytes_left -= growth * size_of::<T>();
        }
        list.push(item);
        Ok(())
    }

    /// Takes back the room of a list that [`Self::push`] has grown.
    pub fn free<T>(&mut self, list: Vec<T>) {
        self.bytes_left += list.capacity() * size_of::<T>();
    }
}
