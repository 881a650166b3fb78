//! WebAssembly in a browser: one thread, one stack, and a script that has the clock and the files.
//!
//! `web/package/instance.js` is that script.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The milliseconds since some moment.
    safe fn now() -> f64;
    /// Fetches the file at this path, and gives its length, or 0 if it cannot be had.
    fn fetch(path: *const u8, length: usize) -> usize;
    /// Copies that file to `place`.
    fn deliver(place: *mut u8);
}

/// What is left over for small allocations, since one that fails ends the program.
const HEADROOM: usize = 8 << 20;

/// The part of the standard library's `Instant` that the clock needs.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_micros((now() * 1e3) as u64))
    }

    pub fn elapsed(self) -> Duration {
        Self::now().saturating_duration_since(self)
    }

    pub fn checked_add(self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }

    pub fn saturating_duration_since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

/// The knowledge that so many bytes can be had.
pub(super) struct Room(());

impl Room {
    pub fn find(bytes: usize) -> Option<Self> {
        let mut probe = Vec::<u8>::new();
        std::hint::black_box(&mut probe).try_reserve_exact(bytes.checked_add(HEADROOM)?).ok()?;
        Some(Self(()))
    }
}

/// There is nothing to spare here.
pub fn spare_address_space() {}

/// The stack cannot grow. It lies lowest in the memory, so that an overflow traps and harms nothing.
#[inline(always)]
pub(crate) fn with_stack<R>(_bytes: usize, work: impl FnOnce() -> R) -> Option<R> {
    Some(work())
}

/// Words that take up memory only once they are touched.
pub(crate) struct Words(Vec<MaybeUninit<AtomicU64>>);

impl Words {
    /// They may have been used before.
    pub const ARE_ZEROED: bool = false;

    pub fn new(length: usize) -> Option<Self> {
        Room::find(length.checked_mul(size_of::<u64>())?)?;
        let mut words = Vec::new();
        words.try_reserve_exact(length).ok()?;
        words.resize_with(length, MaybeUninit::uninit);
        Some(Self(words))
    }

    /// Keeps only the first `length` words, and leaves the others to later allocations.
    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
        self.0.shrink_to_fit();
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the layouts are the same, and by `ARE_ZEROED` no word is read before it is written.
        unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), self.0.len()) }
    }
}

/// A file of this crate, by its path. It is fetched only when it is needed.
pub(crate) struct File(pub &'static str);

macro_rules! own_file {
    ($path:literal) => {
        $crate::system::File($path)
    };
}
pub(crate) use own_file;

impl File {
    pub(super) fn bytes(&self) -> Option<&'static [u8]> {
        // SAFETY: the script only reads the path.
        let length = unsafe { fetch(self.0.as_ptr(), self.0.len()) };
        let bytes = (length > 0).then(|| vec![0; length].leak())?;
        // SAFETY: the script writes just as many bytes as it has said.
        unsafe { deliver(bytes.as_mut_ptr()) };
        Some(bytes)
    }
}
