//! What the page needs beyond positions: the kind of a file, and its whole trees.

use std::io::Read;

use forcewin_solver::Game;

use super::Reader;
use crate::form::Form;
use crate::format::Format;
use crate::opening::Above;
use crate::record::LONGEST_TREE;
use crate::tree::{Visitor, read_library, read_sgf};
use crate::{ReadError, Result};

/// What a position has come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Sgf,
    Library,
    Database,
    /// A database that cannot be read to its end.
    DamagedDatabase,
    Other,
}

#[doc(hidden)]
impl<R: Read> Reader<R> {
    /// Takes SGF games of any length.
    pub fn for_trees(self) -> Self {
        Self { longest_sgf: LONGEST_TREE, ..self }
    }

    /// That of the latest position or error.
    pub fn kind(&self) -> Kind {
        match self.format {
            Some(Format::Library(_)) => Kind::Library,
            Some(Format::Database(_)) if self.is_damaged => Kind::DamagedDatabase,
            Some(Format::Database(_)) => Kind::Database,
            _ if self.context.above == Above::Sgf => Kind::Sgf,
            _ => Kind::Other,
        }
    }

    /// Reads the library, or the SGF game that comes next, as a tree of this `game`.
    pub fn tree(mut self, game: Game, visitor: &mut dyn Visitor) -> Result<()> {
        if self.format.is_none()
            && let Format::Library(_) = Format::of(&mut self.lines, &self.ending)?
        {
            return read_library(&mut self.lines, visitor);
        }
        match self.context.find(&mut self.lines, self.given)? {
            Some(Form::Sgf) => read_sgf(&mut self.lines, game, visitor),
            _ => Err(ReadError::new(1, "this is neither SGF nor a RenLib library")),
        }
    }
}
