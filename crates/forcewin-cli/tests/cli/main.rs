//! Tests of the command, run as a user runs it.

mod advise;
mod bad_input;
mod book;
mod engine;
mod engine_advice;
mod explain;
mod general;
mod generate;
mod gomoku;
mod harness;
mod json;
mod judge;
mod long_runs;
#[cfg(target_os = "linux")]
mod memory;
mod outputs;
mod planted;
mod players;
mod proofs;
mod puzzles;
mod read_back;
mod renju;
mod review;
mod serve;
#[cfg(unix)]
mod signals;
mod stress;
mod text;
