//! The input of the contest problem "Find the Winning Move". Programs use it through `forcewin::notation`.

mod clean;
mod reader;
mod strict;

pub use reader::{Case, JudgeReader};
pub use strict::StrictCheck;
