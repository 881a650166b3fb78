//! The searches, which test one position against one score.

mod alpha_beta;
mod buckets;
mod budget;
mod engine;
mod line_engine;
mod monitor;
mod moves;
mod score;
mod table;

pub(crate) use budget::{Budget, Halt};
pub(crate) use engine::{Bound, Engine, engine_for};
pub use monitor::Monitor;
pub(crate) use score::Score;
