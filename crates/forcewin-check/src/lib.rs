//! Checks proofs about k-in-a-row games, in the format of forcewin's `docs/proof-format.md`.
//!
//! The checker was written from that page alone. It has its own parser and rules, and needs only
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
//! To audit it, read the files beside the sections of the page:
//!
//! | Section | Files |
//! |---|---|
//! | Text | `text.rs`, `head.rs`, `body.rs`, `part.rs` |
//! | Terms | `game.rs`, `rule.rs`, `board.rs`, `position.rs` |
//! | Turns and steps | `steps.rs` |
//! | Zones of a win | `zone.rs` |
//! | Following | `follow.rs` |
//! | Guards | `guards.rs`, `maker_breaker.rs`, `replies.rs` |
//! | What a checker may refuse | `branches.rs` |

#![forbid(unsafe_code)]

mod board;
mod body;
mod branches;
mod error;
mod follow;
mod game;
mod guards;
mod head;
mod maker_breaker;
mod part;
mod position;
mod replies;
mod rule;
mod set;
mod steps;
mod text;
mod zone;

use std::io::BufRead;

pub use error::{Error, ErrorKind};
pub use head::Claim;

/// Reads a proof to its end, and returns the claim that it proves.
///
/// At most `memory` bytes are kept for the proof's branches. All else takes a few megabytes at
/// most, whatever the input, and fits a stack of 2 MB.
///
/// # Errors
///
/// If the proof is wrong, cannot be read or needs more memory; [`Error::kind`] says which.
pub fn check(mut input: impl BufRead, memory: usize) -> Result<Claim, Error> {
    let mut text = text::Text::new(&mut input);
    let head = head::Head::read(&mut text)?;
    body::check(&mut text, &head, memory)?;
    Ok(head.claim)
}
