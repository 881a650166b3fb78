//! Advice, for people and for programs.

mod json;
mod text;

pub use json::json;
pub use text::{Text, headline};
pub(crate) use text::{prospect, verdict};
