//! A whole tree of variations with its comments and marks, in SGF or as a RenLib library.
//!
//! Both formats list their nodes in preorder. So a tree passes from a reader to a writer one node at a
//! time, and is never held in memory. Its moves are not played: libraries go on after a foul, and a
//! tree has to be kept whole whatever is in it.

mod from_library;
mod from_sgf;
mod to_library;
mod to_sgf;

use forcewin_solver::{Cell, Move, Player};

pub(crate) use from_library::read_library;
pub(crate) use from_sgf::read_sgf;
pub use to_library::LibraryWriter;
pub use to_sgf::SgfWriter;

/// The names of properties. Those that start with `F` are forcewin's own, as `docs/studies.md` has them.
pub mod names {
    pub const COMMENT: &str = "C";
    pub const LABEL: &str = "LB";
    /// What RenLib calls a marked move.
    pub const HOTSPOT: &str = "HO";
    pub const SET_UP: [&str; 3] = ["AB", "AW", "AE"];

    pub const VERSION: &str = "FV";
    pub const PROVED: &str = "FP";
    pub const CLAIMED: &str = "FC";
    pub const START: &str = "FS";
    pub const CODE_PAGE: &str = "FE";
    /// These place a change in a study that a browser has stored.
    pub const OF_A_CHANGE: [&str; 2] = ["FN", "FO"];
}

/// SGF's shapes, and the labels that stand for them in a library.
const SHAPES: [(&str, &str); 4] = [("TR", "^"), ("SQ", "#"), ("CR", "O"), ("MA", "X")];

/// The version of studies that is written, and the latest that is read.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// The root alone has 0. It has no move.
    pub depth: usize,
    /// Whether a sibling may follow.
    pub is_variation: bool,
    pub stone: Option<(Player, Move)>,
    /// SGF's other properties, with an item for each value.
    pub properties: Vec<(String, String)>,
}

/// What takes the nodes of a tree that is being read.
pub trait Visitor {
    /// The text for the bytes of a value. Files do not reliably name their code page.
    fn decode(&mut self, bytes: &[u8]) -> String;

    fn visit(&mut self, node: Node);
}

impl Node {
    pub fn value(&self, name: &str) -> Option<&str> {
        self.properties.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn add(&mut self, name: &str, value: impl Into<String>) {
        self.properties.push((name.into(), value.into()));
    }

    pub fn has_set_up(&self) -> bool {
        names::SET_UP.iter().any(|name| self.value(name).is_some_and(|it| !it.is_empty()))
    }
}

/// A move as SGF writes it: the letters of its column and its row, or none for a pass.
pub fn point(mv: Move) -> String {
    let letters = mv.cell().into_iter().flat_map(|Cell { row, column }| [column, row]);
    letters.map(|index| char::from(b'a' + index as u8)).collect()
}

/// The letter that stands for a side in SGF.
pub fn colour(player: Player) -> &'static str {
    match player {
        Player::X => "B",
        Player::O => "W",
    }
}
