//! One module for each command: its `Args`, and a `run` that takes them.

pub mod advise;
pub mod bench;
pub mod book;
pub mod completions;
pub mod defend;
pub mod engine;
pub mod explain;
pub mod generate;
pub mod judge;
pub mod review;
pub mod serve;
pub mod solve;
pub mod stress;
pub mod verify;
