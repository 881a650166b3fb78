//! A review, for people and for programs.

mod json;
mod phrases;
mod text;

pub use json::json;
pub(crate) use phrases::Phrases;
pub use text::Text;
