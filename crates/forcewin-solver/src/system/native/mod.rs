//! A machine with an operating system.

mod address_space;
mod memory;
mod stack;

pub(super) use std::time::Instant;

pub(super) use address_space::Room;
pub use address_space::spare_address_space;
pub(crate) use memory::Words;
pub(crate) use stack::with_stack;

/// A file of this crate, which is part of the program.
pub(crate) struct File(pub &'static [u8]);

macro_rules! own_file {
    ($path:literal) => {
        $crate::system::File(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)))
    };
}
pub(crate) use own_file;

impl File {
    pub(super) fn bytes(&self) -> Option<&'static [u8]> {
        Some(self.0)
    }
}
