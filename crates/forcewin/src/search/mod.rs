//! The searches, which test one position against one score.

mod alpha_beta;
mod buckets;
mod budget;
pub(crate) mod cost;
mod engine;
mod gravity;
pub(crate) mod hold;
mod line_engine;
mod method;
mod monitor;
mod moves;
mod score;
mod stack;
mod table;
mod team;
mod win;

pub(crate) use budget::{Budget, Halt};
use engine::Verdict;
pub(crate) use engine::{Bound, Engine, Resources, engine_for};
pub use monitor::Monitor;
pub(crate) use score::Score;
pub(crate) use stack::with_stack;
pub(crate) use table::{Key, Table};
