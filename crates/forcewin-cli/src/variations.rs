//! `--sgf` and `--lib`: a tree of variations, for a player's own programs to open.

use std::io;

use forcewin::{Move, Position};
use forcewin_analysis::variations::Tree;
use forcewin_view::variations::{Library, sgf};

use crate::kind::Kind;
use crate::output::Output;

pub struct TreeFile {
    pub output: Output,
    /// The position at the root.
    root: Position,
    /// There is none for SGF.
    library: Option<Library>,
}

impl TreeFile {
    /// The files that are asked for, for a tree whose root is reached by these `moves` from `start`.
    pub fn all(
        [sgf, lib]: [Option<Output>; 2],
        start: &Position,
        moves: &[Move],
    ) -> io::Result<Vec<Self>> {
        let root = start.replay(moves).expect("the reader has played these moves");
        let mut files =
            Vec::from_iter(sgf.map(|output| Self { output, root: root.clone(), library: None }));
        if let Some(output) = lib {
            let refuse = |cause: String| {
                io::Error::other(Kind::Variations.refusal(output.name().as_ref(), &cause))
            };
            let library = Some(Library::new(start, moves).map_err(refuse)?);
            files.push(Self { output, root, library });
        }
        Ok(files)
    }

    /// What a message calls a file of this kind.
    pub fn kind(&self) -> &'static str {
        if self.library.is_some() { "library" } else { "SGF file" }
    }

    pub fn save(self, tree: &Tree) -> io::Result<()> {
        self.output.save(&match self.library {
            Some(library) => library.of(tree),
            None => sgf(&self.root, tree).into_bytes(),
        })
    }
}
