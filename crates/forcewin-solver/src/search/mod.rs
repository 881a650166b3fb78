//! The searches, which test one position against one score.

mod abdada;
mod alpha_beta;
mod attack;
mod breaker;
mod buckets;
mod budget;
mod cost;
mod engine;
pub(crate) mod evaluation;
mod fours;
pub(crate) mod gravity;
mod line_engine;
mod monitor;
mod moves;
pub(crate) mod notes;
mod score;
mod seeker;
mod shapes;
pub(crate) mod strategy;
mod survey;
mod table;
mod taming;
mod threat_space;
mod workspace;

pub use budget::doubling;
pub(crate) use budget::{Budget, Halt, unless_paused};
use engine::Decision;
pub(crate) use engine::{Bound, Engine, Resources, Task};
pub use monitor::Monitor;
pub(crate) use score::Score;
pub use survey::{Prospect, Survey};
pub(crate) use table::Table;
