//! The solver's answer, for people and for programs.

mod columns;
mod json;
mod text;

pub use json::json;
pub use text::Text;
