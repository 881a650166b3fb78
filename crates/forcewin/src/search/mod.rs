//! The searches, which test one position against one score.

mod abdada;
mod alpha_beta;
pub(crate) mod breaker;
mod buckets;
mod budget;
pub(crate) mod cost;
mod engine;
mod gravity;
mod line_engine;
mod monitor;
mod moves;
mod score;
mod stack;
mod table;
mod threat_space;
mod workspace;

pub(crate) use budget::{Budget, Halt};
use engine::Decision;
pub(crate) use engine::{Bound, Engine, Resources, engine_for};
pub use monitor::Monitor;
pub(crate) use score::Score;
pub(crate) use stack::with_stack;
pub(crate) use table::{Key, Table};
