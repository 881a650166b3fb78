//! Writing a solved search out, in the format of `docs/proof-format.md`.
//!
//! The writer plays the strategy through and asks the search for each of the prover's moves. Mostly
//! the table still knows them; where it does not, they are searched again.

mod guard;
mod text;
mod tree;

use std::io;

pub(crate) use guard::write_guard;
use text::Text;
pub(crate) use tree::write_proof;

use crate::board::{Board, Shape};
use crate::rules::Position;
use crate::search::{Budget, Engine, Halt, Key, Score, Table};

/// The kind of key of a step. Those of guards come after it.
const STEP: u8 = 1;

/// Why a proof was not written to its end.
#[derive(Debug)]
pub(crate) enum Failure {
    Halt(Halt),
    Write(io::Error),
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

/// The proof so far.
pub(crate) struct Draft<'a, S: Shape> {
    text: Text<'a>,
    /// The line and the zones of branches that have been written. Forgetting one costs only length.
    written: Table<S::Cells, 3>,
    branches: u64,
}

impl<S: Shape> Draft<'_, S> {
    /// Closes the branch that opened on `line`, and remembers it.
    fn close(
        &mut self,
        key: Option<Key<S::Cells>>,
        line: u64,
        zones: [S::Cells; 3],
    ) -> io::Result<()> {
        self.branches += 1;
        self.written.reserve(2 * self.branches);
        if let Some(key) = key {
            self.written.put(&key, (line, zones), self.text.line() - line);
        }
        self.text.word("}").end()
    }
}

/// A search that the writer can consult.
pub(crate) trait Oracle<S: Shape>: Engine {
    /// Writes a guard for the defender with the attacker to move, if one is to be had.
    fn try_guard(
        &mut self,
        _: &Board<S>,
        _: &mut Draft<'_, S>,
        _: &mut Budget<'_>,
    ) -> Result<bool, Failure> {
        Ok(false)
    }

    /// What the side that has just moved scores by following, if he cannot lose that way; and the
    /// threats at which he ends columns.
    fn follow_up(&self, _: &Position) -> Option<(Score, Vec<usize>)> {
        None
    }
}
