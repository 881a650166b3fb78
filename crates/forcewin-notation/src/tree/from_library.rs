//! The nodes of a RenLib library, with SGF's properties for its comments, labels and marks.

use std::io::Read;

use forcewin_solver::{Move, Player};

use super::{Node, Visitor, names, point};
use crate::Result;
use crate::lines::Lines;
use crate::record::LONGEST_TREE;
use crate::record::renlib::{Nodes, TITLE_END, flags, named_game};

pub fn read_library<R: Read>(input: &mut Lines<R>, visitor: &mut dyn Visitor) -> Result<()> {
    // The side to move after the latest node of each depth.
    let (mut nodes, mut turns) = (Nodes::new(LONGEST_TREE), Vec::new());
    let mut has_commented = false;
    while let Some(read) = nodes.next(input, 1)? {
        if turns.is_empty() {
            turns.push(Player::X);
            if read.depth > 0 {
                visitor.visit(Node::default());
            }
        }
        turns.truncate(read.depth.max(1));
        let turn = turns[turns.len() - 1];
        let stone = read.played().map(|mv| (turn, mv));
        if read.depth > 0 {
            turns.push(if stone.is_some() { turn.opponent() } else { turn });
        }
        let is_variation = read.depth > 0 && read.has(flags::HAS_LATER_SIBLING);
        let mut node = Node { depth: read.depth, is_variation, stone, properties: Vec::new() };
        if let Some(comment) = &read.comment {
            let text = visitor.decode(comment);
            let is_first = !std::mem::replace(&mut has_commented, true);
            let text = named_game(&text).filter(|_| is_first).map_or(&*text, |(_, rest)| rest);
            if !text.is_empty() {
                node.add(names::COMMENT, text.replace("\r\n", "\n").replace(TITLE_END, "\n"));
            }
        }
        if read.label.is_some() || (stone.is_none() && read.place != Move::Pass) {
            let text = visitor.decode(read.label.as_deref().unwrap_or_default());
            node.add(names::LABEL, format!("{}:{text}", point(read.place)));
        }
        for (flag, name) in [(flags::IS_MARKED, names::HOTSPOT), (flags::IS_START, names::START)] {
            if read.has(flag) {
                node.add(name, "1");
            }
        }
        visitor.visit(node);
    }
    if turns.is_empty() {
        visitor.visit(Node::default());
    }
    Ok(())
}
