//! forcewin's results as words, diagrams, SVG and JSON, and the answers to the page's requests and a
//! game manager's.
//!
//! The command, the Python package and the page share this crate, so that they say the same. It is
//! no public interface, and may change in any release. It opens no file, and names an option only
//! as the front end [spells](words::Spell) it.

#![allow(missing_docs)]

pub mod advice;
pub mod answer;
pub mod claim;
pub mod defences;
pub mod diagram;
pub mod engine;
pub mod explanation;
pub mod gzip;
pub mod json;
pub mod naming;
pub mod page;
pub mod picture;
pub mod puzzle;
mod remarks;
pub mod review;
pub mod trace;
pub mod variations;
pub mod words;
