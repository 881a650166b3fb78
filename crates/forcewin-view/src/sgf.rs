//! A tree of variations in the Smart Game Format.

use std::fmt::{self, Formatter};

use forcewin::{Move, Player, Position};
use forcewin_analysis::lines::with_players;
use forcewin_analysis::variations::{ROOT, Tree};

use forcewin_notation::sgf_rule;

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
        writeln!(f, "RU[{}]", sgf_rule(game))?;
        // A set-up cannot show that a pass or a foul came last, so those are moves.
        let (last, turn) = (self.start.closing_moves(), self.start.turn());
        let first = if last == [Move::Pass] { turn.opponent() } else { turn };
        for player in [Player::X, Player::O] {
            let stones =
                self.start.stones().filter(|&(_, side)| side == player).map(|it| it.0.into());
            let points: String = stones.filter(|mv| !last.contains(mv)).map(point).collect();
            if !points.is_empty() {
                writeln!(f, "A{}{points}", colour(player))?;
            }
        }
        write!(f, "PL[{}]", colour(first))?;
        for (player, mv) in with_players(first, &last) {
            write!(f, ";{}{}", colour(player), point(mv))?;
        }
        self.node(f, ROOT)?;
        writeln!(f, ")")
    }
}

impl Sgf<'_> {
    /// Writes a node and all below it.
    fn node(&self, f: &mut Formatter<'_>, index: usize) -> fmt::Result {
        let node = &self.tree.nodes[index];
        if let Some((player, mv)) = node.stone {
            write!(f, ";{}{}", colour(player), point(mv))?;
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

fn colour(player: Player) -> char {
    match player {
        Player::X => 'B',
        Player::O => 'W',
    }
}

fn point(mv: Move) -> String {
    let Move::Stone(cell) = mv else { return "[]".into() };
    let [column, row] = [cell.column, cell.row].map(|index| char::from(b'a' + index as u8));
    format!("[{column}{row}]")
}
