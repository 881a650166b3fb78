//! A tree of variations in the Smart Game Format.

use std::fmt::{self, Formatter};

use forcewin::{Cell, Game, Player, Position};
use forcewin_analysis::variations::{ROOT, Tree};

use crate::remarks::comment;

pub struct Sgf<'a> {
    pub start: &'a Position,
    pub tree: &'a Tree,
}

impl fmt::Display for Sgf<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let game = self.start.game();
        write!(f, "(;GM[4]FF[4]CA[UTF-8]AP[forcewin:{}]", env!("CARGO_PKG_VERSION"))?;
        match (game.columns(), game.rows()) {
            (columns, rows) if columns == rows => write!(f, "SZ[{columns}]")?,
            (columns, rows) => write!(f, "SZ[{columns}:{rows}]")?,
        }
        writeln!(f, "RU[{}]", rule(game))?;
        // A set-up cannot show that a pass or a foul came last, so those are moves.
        let (last, turn) = (self.start.closing_moves(), self.start.turn());
        let first = if last == [Cell::PASS] { turn.opponent() } else { turn };
        for player in [Player::X, Player::O] {
            let stones = game
                .cells()
                .filter(|cell| self.start.stone(*cell) == Some(player) && !last.contains(cell));
            let points: String = stones.map(point).collect();
            if !points.is_empty() {
                writeln!(f, "A{}{points}", colour(player))?;
            }
        }
        write!(f, "PL[{}]", colour(first))?;
        for (&cell, player) in last.iter().zip([first, first.opponent()]) {
            write!(f, ";{}{}", colour(player), point(cell))?;
        }
        self.node(f, ROOT)?;
        writeln!(f, ")")
    }
}

impl Sgf<'_> {
    /// Writes a node and all below it.
    fn node(&self, f: &mut Formatter<'_>, index: usize) -> fmt::Result {
        let node = &self.tree.nodes[index];
        if let Some((player, cell)) = node.stone {
            write!(f, ";{}{}", colour(player), point(cell))?;
        }
        if let Some(text) = comment(self.start.game(), self.tree, index) {
            write!(f, "C[{text}]")?;
        }
        if let [only] = node.children[..] {
            return self.node(f, only);
        }
        node.children.iter().try_for_each(|&child| {
            f.write_str("\n(")?;
            self.node(f, child)?;
            f.write_str(")")
        })
    }
}

/// The Gomocup's number for a rule of five in a row, and for any other game its description.
fn rule(game: Game) -> String {
    match (game.k(), game.has_gravity()) {
        _ if game.is_renju() => "4".into(),
        (5, false) => u8::from(game.is_exact()).to_string(),
        _ => game.to_string(),
    }
}

fn colour(player: Player) -> char {
    match player {
        Player::X => 'B',
        Player::O => 'W',
    }
}

fn point(cell: Cell) -> String {
    if cell == Cell::PASS {
        return "[]".into();
    }
    let [column, row] = [cell.column, cell.row].map(|index| char::from(b'a' + index as u8));
    format!("[{column}{row}]")
}
