//! Writing a tree as a RenLib library, whose layout `docs/positions.md` gives.

use encoding_rs::{Encoding, UTF_8};
use forcewin_solver::{Game, Move, Player};

use super::{Node, SHAPES, names};
use crate::record::renlib::{GAME_LABEL, HEADER, TITLE_END, flags};
use crate::record::sgf;

pub struct LibraryWriter {
    game: Game,
    code_page: &'static Encoding,
    bytes: Vec<u8>,
    /// For each node on the way to the latest: where its flags are, and who is to move after it.
    path: Vec<(usize, Player)>,
}

impl LibraryWriter {
    /// The error, here and below, says what a library cannot hold.
    pub fn new(game: Game) -> Result<Self, String> {
        if (game.columns(), game.rows(), game.k(), game.has_gravity()) != (15, 15, 5, false) {
            return Err("a RenLib library holds only five in a row on 15x15".into());
        }
        Ok(Self { game, code_page: UTF_8, bytes: HEADER.into(), path: Vec::new() })
    }

    /// Takes the next node in preorder.
    pub fn push(&mut self, node: &Node) -> Result<(), String> {
        if node.has_set_up() {
            return Err("a RenLib library has no set-up between its moves".into());
        }
        let mut comment = node.value(names::COMMENT).map(String::from);
        if node.depth == 0 {
            let label = node.value(names::CODE_PAGE).unwrap_or_default();
            self.code_page = Encoding::for_label(label.as_bytes()).unwrap_or(UTF_8);
            let game = format!("{GAME_LABEL}{}", self.game);
            comment = Some(comment.map_or(game.clone(), |text| format!("{game} {text}")));
        }
        let mut labels = Vec::from_iter(node.properties.iter().filter_map(label));
        // A node without a move stands on the cell of its first label.
        let first = labels.first().map(|&(place, _)| place).filter(|_| node.depth > 0);
        let place = node.stone.map(|(_, mv)| mv).or(first).unwrap_or(Move::Pass);
        let own = labels.iter().position(|&(at, _)| at == place).map(|it| labels.remove(it).1);
        let flag = |name, flag| if node.value(name).is_some() { flag } else { 0 };
        let marks = flag(names::HOTSPOT, flags::IS_MARKED) | flag(names::START, flags::IS_START);
        self.start_node(node.depth, node.stone.map(|(mover, _)| mover), place, marks)?;
        self.texts(comment.as_deref(), own)?;
        labels.into_iter().try_for_each(|(place, text)| {
            self.start_node(node.depth + 1, None, place, 0)?;
            self.texts(None, Some(text))
        })
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.flag_latest(flags::HAS_NO_CHILD);
        self.bytes
    }

    /// A node's depth shows whether the latest was a leaf, and which earlier one has a sibling.
    fn start_node(
        &mut self,
        depth: usize,
        mover: Option<Player>,
        place: Move,
        marks: u8,
    ) -> Result<(), String> {
        if let Some(&(sibling, _)) = self.path.get(depth) {
            self.bytes[sibling] |= flags::HAS_LATER_SIBLING;
            self.flag_latest(flags::HAS_NO_CHILD);
            self.path.truncate(depth);
        }
        let turn = self.path.last().map_or(Player::X, |&(_, turn)| turn);
        if mover.is_some_and(|mover| mover != turn) {
            return Err("a RenLib library has no moves out of turn".into());
        } else if place.cell().is_some_and(|cell| !self.game.contains(cell)) {
            return Err("a RenLib library has no moves or marks off the board".into());
        }
        let cell = place.cell().map_or(0, |cell| (16 * cell.row + cell.column + 1) as u8);
        let is_only_a_label = mover.is_none() && depth > 0;
        self.bytes.extend([cell, marks | if is_only_a_label { flags::IS_ONLY_A_LABEL } else { 0 }]);
        self.path.push((self.bytes.len() - 1, mover.map_or(turn, Player::opponent)));
        Ok(())
    }

    fn flag_latest(&mut self, flag: u8) {
        if let Some(&(latest, _)) = self.path.last() {
            self.bytes[latest] |= flag;
        }
    }

    fn texts(&mut self, comment: Option<&str>, label: Option<&str>) -> Result<(), String> {
        if label.is_some() {
            self.flag_latest(flags::HAS_EXTENSION);
            self.bytes.extend([0, flags::HAS_LABEL]);
        }
        if let Some(comment) = comment {
            self.flag_latest(flags::HAS_COMMENT);
            self.text(&comment.replacen('\n', TITLE_END, 1).replace('\n', "\r\n"))?;
        }
        label.map_or(Ok(()), |label| self.text(label))
    }

    fn text(&mut self, text: &str) -> Result<(), String> {
        let (bytes, _, has_gaps) = self.code_page.encode(text);
        if has_gaps {
            let (name, text) = (self.code_page.name(), crate::text::quote(text));
            return Err(format!("this library's code page, {name}, lacks a letter of {text}"));
        }
        self.bytes.extend(bytes.iter().filter(|&&byte| byte != 0).chain(&[0]));
        self.bytes.resize(self.bytes.len().next_multiple_of(2), 0);
        Ok(())
    }
}

/// The cell and the text of a property that marks one. The label of a pass has no cell.
fn label((name, value): &(String, String)) -> Option<(Move, &str)> {
    let (point, text) = value.split_once(':').unwrap_or((value, ""));
    let shape = SHAPES.iter().find(|(shape, _)| shape == name).map(|&(_, text)| text);
    let text = shape.or((name == names::LABEL).then_some(text))?;
    Some((if point.is_empty() { Move::Pass } else { sgf::point(point)?.into() }, text))
}
