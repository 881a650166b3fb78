//! Books and weights that come with the library.

use std::sync::OnceLock;

use super::File;

/// What a file holds, which is read when it is first asked for.
pub(crate) struct BuiltIn<T> {
    file: File,
    read: fn(&'static [u8]) -> Option<T>,
    value: OnceLock<T>,
}

impl<T> BuiltIn<T> {
    pub const fn new(file: File, read: fn(&'static [u8]) -> Option<T>) -> Self {
        Self { file, read, value: OnceLock::new() }
    }

    /// A browser that is offline may not have it. Doing without costs only time.
    pub fn get(&self) -> Option<&T> {
        self.value.get().or_else(|| {
            let value = (self.read)(self.file.bytes()?)?;
            Some(self.value.get_or_init(|| value))
        })
    }
}
