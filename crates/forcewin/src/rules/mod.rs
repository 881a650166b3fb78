//! What users hold: games, cells, players, positions and outcomes.

mod cell;
mod foul;
mod game;
mod line;
mod naming;
mod outcome;
mod player;
mod position;
mod promise;
mod rule;
mod runs;
mod symmetry;

pub use cell::Cell;
pub use foul::Foul;
pub(crate) use foul::Referee;
pub use game::{Game, GameError};
pub use line::{Direction, Line};
pub use naming::FindMoveError;
pub use outcome::{Outcome, Reason};
pub use player::Player;
pub use position::{MoveError, Position, SetupError};
pub use promise::{by_promise, live_lines};
pub(crate) use promise::{lead, natural_defences};
pub use rule::{Facts, Rule};
pub(crate) use runs::RunFinder;
pub use symmetry::Symmetry;

/// A set of cells of any board, numbered in board order: `row * columns + column`.
pub(crate) type CellSet = crate::bits::Bits<{ Game::MAX_CELLS.div_ceil(64) }>;
