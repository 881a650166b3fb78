//! A tree of variations as a RenLib library, whose layout `docs/positions.md` gives.

use forcewin::internal::Facts;
use forcewin::{Game, Move, Position};
use forcewin_analysis::order::as_a_game;
use forcewin_analysis::variations::{ROOT, Tree};

use forcewin_notation::LIBRARY_GAME_LABEL;

use crate::remarks::comment;

const HEADER: &[u8; 20] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
const HAS_LATER_SIBLING: u8 = 0x80;
const HAS_NO_CHILD: u8 = 0x40;
const HAS_COMMENT: u8 = 0x08;
/// RenLib opens a library at the node with this flag.
const IS_START: u8 = 0x04;

/// The moves from the empty board to the root of a tree. A library cannot set stones up otherwise.
pub struct Opening {
    game: Game,
    moves: Vec<Move>,
}

impl Opening {
    /// For the position that these `moves` lead to from `start`. The error says why there is none.
    pub fn new(start: &Position, moves: &[Move]) -> Result<Self, &'static str> {
        let game = start.game();
        if (game.columns(), game.rows(), game.k(), Facts::of(game).stones_fall)
            != (15, 15, 5, false)
        {
            return Err("a RenLib library holds only five in a row on 15x15");
        }
        let earlier = as_a_game(start).ok_or(
            "a RenLib library has no set-up, and these stones cannot be put in the order of a game",
        )?;
        Ok(Self { game, moves: [&earlier, moves].concat() })
    }

    /// The library in which `tree` follows these moves.
    pub fn library(&self, tree: &Tree) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        // The first node is the empty board, whose comment names the game.
        let (mut last, mut label) =
            (Move::Pass, Some(format!("{LIBRARY_GAME_LABEL}{}", self.game)));
        for &mv in &self.moves {
            write_node(&mut bytes, [place(std::mem::replace(&mut last, mv)), 0], label.take());
        }
        self.write(&mut bytes, tree, ROOT, [place(last), IS_START], label);
        bytes
    }

    /// Writes a node and all below it. A `label` goes before its comment.
    fn write(
        &self,
        bytes: &mut Vec<u8>,
        tree: &Tree,
        index: usize,
        [own, flags]: [u8; 2],
        label: Option<String>,
    ) {
        let children = &tree.nodes[index].children;
        let leaf = if children.is_empty() { HAS_NO_CHILD } else { 0 };
        let texts = label.into_iter().chain(comment(self.game, tree, index));
        let text = texts.reduce(|label, text| format!("{label} {text}"));
        write_node(bytes, [own, flags | leaf], text);
        for &child in children {
            let (_, mv) = tree.nodes[child].stone.expect("only the root has no move");
            let flags = if children.last() == Some(&child) { 0 } else { HAS_LATER_SIBLING };
            self.write(bytes, tree, child, [place(mv), flags], None);
        }
    }
}

fn write_node(bytes: &mut Vec<u8>, [own, flags]: [u8; 2], comment: Option<String>) {
    bytes.extend([own, flags | if comment.is_some() { HAS_COMMENT } else { 0 }]);
    if let Some(text) = comment {
        bytes.extend(text.bytes().chain([0]));
        bytes.resize(bytes.len().next_multiple_of(2), 0);
    }
}

fn place(mv: Move) -> u8 {
    mv.cell().map_or(0, |cell| (16 * cell.row + cell.column + 1) as u8)
}
