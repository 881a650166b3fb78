//! `--sgf` and `--lib`: a tree of variations, for a player's own programs to open.

use std::path::Path;

use forcewin::{Cell, Position};
use forcewin_analysis::variations::Tree;
use forcewin_view::renlib::Opening;
use forcewin_view::sgf::Sgf;

use crate::destination::{Destinations, Draft, cannot_write};
use crate::exit::Failure;
use crate::input;
use crate::kind::Kind;

pub struct TreeFile {
    pub draft: Draft,
    format: Format,
}

enum Format {
    /// With the position at the root.
    Sgf(Box<Position>),
    RenLib(Opening),
}

impl TreeFile {
    /// The files that are asked for, for a tree whose root is reached by these `moves` from `start`.
    pub fn open(
        [sgf, lib]: [Option<&Path>; 2],
        destinations: &Destinations,
        (start, moves): (&Position, &[Cell]),
    ) -> Result<Vec<Self>, Failure> {
        let root = start.replay(moves);
        let root = root.expect("the reader has played these moves");
        let opening = |path| {
            let refuse = |cause| {
                Failure::Other(cannot_write(Kind::Variations, &input::name_of(path), cause))
            };
            Ok((path, Format::RenLib(Opening::new(start, moves).map_err(refuse)?)))
        };
        let wanted =
            [sgf.map(|path| (path, Format::Sgf(root.into()))), lib.map(opening).transpose()?];
        let open = |(path, format)| {
            Ok(Self { draft: Draft::open(path, destinations, Kind::Variations)?, format })
        };
        wanted.into_iter().flatten().map(open).collect()
    }

    /// What a message calls a file of this kind.
    pub fn kind(&self) -> &'static str {
        match self.format {
            Format::Sgf(_) => "SGF file",
            Format::RenLib(_) => "library",
        }
    }

    pub fn save(self, tree: &Tree) -> Result<(), Failure> {
        self.draft.save(&match &self.format {
            Format::Sgf(start) => Sgf { start, tree }.to_string().into_bytes(),
            Format::RenLib(opening) => opening.library(tree),
        })
    }
}
