//! Proofs, in the format of `docs/proof-format.md`.
//!
//! The [`tree`] plays the strategy through and asks the search for each of the prover's moves. Mostly
//! the table still knows them; where it does not, they are searched again. A sink takes the strategy
//! down, token by token, and [`text`] is the sink that writes the file.

mod branches;
pub mod leads;
mod outlined;
mod prover;
mod text;
mod tree;

pub use outlined::Guide;
pub(crate) use prover::{Basis, Prover};
pub(crate) use text::Text;
