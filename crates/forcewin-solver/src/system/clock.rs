//! The clock.

use std::time::Duration;

use super::host::Instant;

/// The time since some moment.
#[derive(Clone, Copy)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    /// Starts now.
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// The time since the start.
    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }

    /// The end of a time limit that began with this watch. One that no clock can hold is none.
    pub(crate) fn deadline(self, limit: Option<Duration>) -> Deadline {
        Deadline(limit.and_then(|limit| self.0.checked_add(limit)))
    }
}

/// The moment at which some work has to end, if there is one.
#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// No limit.
    pub const NEVER: Self = Self(None);

    /// So long from now.
    pub fn after(limit: impl Into<Option<Duration>>) -> Self {
        Stopwatch::start().deadline(limit.into())
    }

    /// The time that is left, unless there is no limit.
    pub fn left(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// Whether the time is up.
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }
}
