//! What a search for the page has at hand.

use std::time::Duration;

use forcewin::Solver;

use super::history::History;

/// The time for each search, unless the user has set another.
pub const TIME: Duration = Duration::from_secs(20);

pub struct Work<'a> {
    pub solver: &'a mut Solver,
    pub history: &'a History,
    pub time: Option<Duration>,
    /// Takes a line that has all that is known so far. The answer takes its place in the end.
    pub publish: &'a mut dyn FnMut(String),
}

/// The line that a carrier may send at any time before the answer.
pub fn progress(nodes: u64) -> String {
    format!("{{\"searched\":{nodes}}}\n")
}
