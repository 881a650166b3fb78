//! Reading games and positions from text.
//!
//! | Form | Example |
//! |---|---|
//! | Board, top row first | `o.../.ox./.xxx/xooo` |
//! | Diagram | one row a line, with or without coordinates and ruled lines |
//! | Array | `[[1,0,0],[0,2,0],[0,0,0]]`, or a JSON object with a `board` |
//! | Moves | `h8i9h9`, `1. h8 i9 2. h9`, or a link that holds them |
//! | Columns, with gravity | `4453` |
//! | Empty board | `empty` |
//! | Table | a header such as `moves,score`, and a position in each row |
//! | Judge file | `?` and a diagram for each board, then `$` |
//! | Record | `.psq`, SGF, PlayOK's text, Yixin's `.sav`, a RenLib library, or RenjuNet's database |
//!
//! [`parse`] reads one position and [`Reader`] a stream of them. [`JudgeReader`] reads the input
//! of the contest problem "Find the Winning Move", and [`StrictCheck`] validates it.

mod alphabet;
mod array;
mod board;
mod clean;
mod decode;
mod diagram;
mod error;
mod field;
mod form;
mod format;
mod game;
mod games;
mod given;
mod heading;
mod inline;
mod judge;
mod lines;
mod link;
mod list;
mod moves;
mod naming;
mod object;
mod opening;
mod passage;
mod reader;
mod record;
mod remedy;
mod report;
mod strict;
mod table;
mod text;
mod win_rule;

pub use error::ReadError;
pub use game::{ParseGameError, ParsePlayerError};
pub use judge::{Case, JudgeReader};
#[doc(hidden)]
pub use naming::Naming;
pub use reader::{Entry, Reader};
#[doc(hidden)]
pub use record::LIBRARY_GAME_LABEL;
#[doc(hidden)]
pub use remedy::{Remedy, Setting};
pub use strict::StrictCheck;
pub use win_rule::WinRule;

use crate::{Game, Player, Position};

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
/// If the text holds no position, a bad one, or more than one.
pub fn parse(text: &str, game: Option<Game>, turn: Option<Player>) -> Result<Position, ReadError> {
    let mut reader = Reader::new(text.as_bytes()).game(game).turn(turn);
    let nothing = || ReadError::new(1, "there is no position here").with_help(form::FORMS);
    let first = reader.next().ok_or_else(nothing)??;
    match reader.next().transpose()? {
        None => Ok(first.position),
        Some(second) => Err(ReadError::new(second.line, "a second position starts here")
            .with_help("give exactly one position")),
    }
}
