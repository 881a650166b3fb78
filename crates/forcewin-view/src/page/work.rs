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
    /// Sends all that is known so far, as a line in the form of the final answer.
    pub publish: &'a mut dyn FnMut(String),
}

/// A line with the nodes searched so far, which a server may send at any time before the answer.
pub fn progress(nodes: u64) -> String {
    format!("{{\"searched\":{nodes}}}\n")
}
