//! Reading positions and game records. Programs use it as `forcewin::notation`, which has the manual.
//!
//! The modules that are public serve forcewin's other crates.

#![allow(missing_docs)]

mod alphabet;
mod array;
pub mod board;
mod decode;
pub mod diagram;
mod error;
pub mod form;
mod format;
pub mod game;
mod games;
pub mod given;
mod heading;
mod inline;
pub mod lines;
mod link;
mod list;
mod moves;
mod naming;
pub mod opening;
mod passage;
pub mod reader;
mod record;
mod remedy;
mod report;
mod table;
pub mod text;
pub mod tree;

pub use error::{ReadError, Result};
pub use naming::Naming;
pub use reader::{Entry, Reader};
pub use remedy::{Remedy, Setting};

use forcewin_solver::{Game, Player, Position};

/// Reads exactly one position, in any form.
///
/// Without a `game`, the position must fit exactly one named game. Without a `turn`, the side to
/// move follows from the stone counts.
///
/// ```
/// use forcewin::{Game, notation};
///
/// let position = notation::parse("4453", None, None)?;
/// assert_eq!(position.game(), Game::CONNECT4);
/// # Ok::<(), notation::ReadError>(())
/// ```
///
/// # Errors
///
/// If the text holds no position, a bad one, or more than one. What would be a
/// [warning](Entry::warnings) is an error here too; [`Reader::only`] reads such a text.
pub fn parse(text: &str, game: Option<Game>, turn: Option<Player>) -> Result<Position, ReadError> {
    let Entry { position, warnings, .. } =
        Reader::new(text.as_bytes()).game(game).turn(turn).only()?;
    warnings.into_iter().next().map_or(Ok(position), Err)
}
