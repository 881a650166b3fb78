//! What users hold: games, cells, players and positions.

mod cell;
mod game;
mod player;
mod position;
mod runs;

pub use cell::Cell;
pub use game::{Game, GameError};
pub use player::Player;
pub use position::{MoveError, Position, SetupError};
pub(crate) use runs::{DIRECTIONS, RunFinder};

/// A set of cells of any board, numbered in board order: `row * columns + column`.
pub(crate) type CellSet = crate::bits::Bits<{ Game::MAX_CELLS.div_ceil(64) }>;
