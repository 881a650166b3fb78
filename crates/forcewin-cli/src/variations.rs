//! `--sgf` and `--lib`: a tree of variations, for a player's own programs to open.

use std::io;

use forcewin::{Move, Position};
use forcewin_analysis::variations::Tree;
use forcewin_view::renlib::Opening;
use forcewin_view::sgf::Sgf;

use crate::kind::Kind;
use crate::output::Output;

pub struct TreeFile {
    pub output: Output,
    /// The position at the root.
    root: Position,
    /// For a library, the moves that lead there.
    opening: Option<Opening>,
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
            Vec::from_iter(sgf.map(|output| Self { output, root: root.clone(), opening: None }));
        if let Some(output) = lib {
            let refuse =
                |cause| io::Error::other(Kind::Variations.refusal(output.name().as_ref(), cause));
            let opening = Some(Opening::new(start, moves).map_err(refuse)?);
            files.push(Self { output, root, opening });
        }
        Ok(files)
    }

    /// What a message calls a file of this kind.
    pub fn kind(&self) -> &'static str {
        if self.opening.is_some() { "library" } else { "SGF file" }
    }

    pub fn save(self, tree: &Tree) -> io::Result<()> {
        self.output.save(&match self.opening {
            Some(opening) => opening.library(tree),
            None => Sgf { start: &self.root, tree }.to_string().into_bytes(),
        })
    }
}
