//! What users hold: games, cells, players, positions and outcomes.

mod cell;
pub mod chars;
mod foul;
mod game;
mod game_name;
mod line;
mod naming;
mod outcome;
mod player;
mod position;
mod promise;
mod rule;
mod runs;
mod stones;
mod symmetry;

pub use cell::{Cell, Move};
pub use foul::Foul;
pub(crate) use foul::Referee;
pub use game::{Game, GameError};
pub use game_name::{NAMED_GAMES, ParseGameError, ParsePlayerError};
pub use line::{Direction, Line};
pub use naming::FindMoveError;
pub use outcome::{Outcome, Reason};
pub use player::Player;
pub use position::{MoveError, Position, SetupError, position_of};
pub(crate) use promise::{advantage, natural_defences};
pub use promise::{by_promise, live_lines};
use rule::Placement;
pub use rule::{Facts, WinRule};
pub use runs::RunFinder;
pub use stones::Stones;
pub use symmetry::Symmetry;

/// A set of cells of any board, numbered in board order: `row * columns + column`.
pub type CellSet = crate::bits::Bits<{ Game::MAX_CELLS.div_ceil(64) }>;
