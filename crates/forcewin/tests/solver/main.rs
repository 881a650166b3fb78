//! The solver against plain minimax and against known answers, through the public API alone.

mod book;
mod census;
mod check;
mod known;
mod limits;
mod lines;
mod proofs;
mod properties;
mod random;
mod renju;
mod restricted;
mod setup;
mod threats;
mod weights;
