//! A tree of boards with captions, for a terminal ([`text`]) or a slide ([`svg`]).

mod board;
mod panel;
pub mod svg;
pub mod text;

pub use panel::{Branch, Figure, GLUE, Panel};
