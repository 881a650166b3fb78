//! The solver's answer, for people and for programs.

mod columns;
mod json;
mod outlook;
mod svg;
mod text;

pub(crate) use json::Solved;
pub use json::json;
pub use svg::Picture;
pub use text::Text;
