//! Checks proofs about k-in-a-row games, in the format of forcewin's `docs/proof-format.md` and
//! `docs/proof-format-renju.md`.
//!
//! The checker was written from those pages alone. It has its own parser and rules, and needs only
//! the standard library, so that it cannot share a mistake with the solver.
//!
//! ```
//! let proof = "\
//! forcewin-proof 1
//! game 3,1,2
//! board ...
//! turn x
//! outcome win
//! x wins
//! b1 {
//!   else a1
//!   a1 c1 over
//! }
//! ";
//! let claim = forcewin_check::check(proof.as_bytes(), 1 << 20)?;
//! assert_eq!(claim.outcome(), "win");
//! # Ok::<(), forcewin_check::Error>(())
//! ```
//!
//! To audit it, read the files beside the sections of the pages:
//!
//! | Section | Files |
//! |---|---|
//! | Text | `text.rs`, `head.rs`, `file.rs`, `part.rs` |
//! | Terms | `game.rs`, `rule.rs`, `board.rs`, `position.rs` |
//! | Turns and steps | `steps.rs`, `branches.rs` |
//! | Zones of a win | `zone.rs` |
//! | Following | `follow.rs`, `shadow.rs` |
//! | Guards | `guards.rs`, `maker_breaker.rs`, `replies.rs` |
//! | Joined proofs | `file.rs`, `citations.rs` |
//! | What a checker may refuse | `memory.rs` |
//! | Renju: the game | `fouls.rs`, `after.rs` |
//! | Renju: turns and steps | `renju.rs`, `steps.rs` |
//! | Renju: zones | `grounds.rs` |
//! | Renju: tame pairs | `tame.rs` |
//!
//! The tests in `src/tests` compare what each rule yields with a plain search of small games.

#![forbid(unsafe_code)]

mod after;
mod board;
mod branches;
mod citations;
mod error;
mod file;
mod follow;
mod fouls;
mod game;
mod grounds;
mod guards;
mod head;
mod maker_breaker;
mod memory;
mod part;
mod position;
mod renju;
mod replies;
mod rule;
mod set;
mod shadow;
mod steps;
mod tame;
#[cfg(test)]
mod tests;
mod text;
mod zone;

use std::io::BufRead;

pub use error::{Error, ErrorKind};
pub use head::{Claim, Verdict};

/// Reads a proof and any that are joined to it, and returns the claim of the first.
///
/// At most `memory` bytes are kept for branches, and for the positions that are cited or proved.
/// All else takes a few megabytes at most, whatever the input, and fits a stack of 2 MB.
///
/// # Errors
///
/// If the proof is wrong, cannot be read or needs more memory; [`Error::kind`] says which.
pub fn check(mut input: impl BufRead, memory: usize) -> Result<Claim, Error> {
    let mut text = text::Text::new(&mut input);
    text.next_line()?;
    let head = head::Head::read(&mut text, None)?;
    file::check(&mut text, &head, memory)?;
    Ok(head.claim)
}
