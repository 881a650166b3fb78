//! The nodes of an SGF game.

use std::io::Read;

use forcewin_solver::{Cell, Game, Move, Player};

use super::{Node, SHAPES, Visitor, names, point};
use crate::Result;
use crate::lines::Lines;
use crate::record::sgf::{self, Token};
use crate::record::transcript::{Action, is_old_pass};
use crate::record::{LONGEST_TREE, scanner::unescaped};

/// Gathers tokens into nodes.
struct Gatherer<'a> {
    visitor: &'a mut dyn Visitor,
    game: Game,
    /// The node whose properties are being read.
    node: Option<Node>,
    /// The depth of the next node.
    depth: usize,
    /// That depth at the start of each open variation.
    variations: Vec<usize>,
    is_variation: bool,
}

pub fn read_sgf<R: Read>(
    lines: &mut Lines<R>,
    game: Game,
    visitor: &mut dyn Visitor,
) -> Result<()> {
    let mut gatherer =
        Gatherer { visitor, game, node: None, depth: 0, variations: vec![], is_variation: false };
    sgf::walk(lines, LONGEST_TREE, &mut |token| gatherer.take(token)).map(drop)
}

impl Gatherer<'_> {
    fn take(&mut self, token: Token<'_>) -> Result<()> {
        match token {
            Token::Node => {
                self.finish_node();
                self.node();
            }
            Token::Open | Token::Close => {
                // Variations need a root, even if the record has left it out.
                if self.depth == 0 {
                    self.node();
                }
                self.finish_node();
                self.is_variation = matches!(token, Token::Open);
                match self.is_variation {
                    true => self.variations.push(self.depth),
                    false => self.depth = self.variations.pop().unwrap_or_default(),
                }
            }
            Token::Value { line, name, value } => {
                let short = sgf::short_name(name);
                let mover =
                    [Player::X, Player::O].into_iter().find(|&it| super::colour(it) == short);
                let text = unescaped(&self.visitor.decode(value));
                match mover.map(|mover| sgf::play(mover, text.trim())) {
                    None => self.note(&short, text),
                    Some(Action::Move(mover, mv)) => self.play(mover, mv),
                    Some(Action::Garbled(help)) => {
                        return Err(sgf::garbled(line, name, &text, help));
                    }
                    Some(_) => self.node().add("N", format!("{short} resigns")),
                }
            }
        }
        Ok(())
    }

    /// A node has one comment, and each mark is for one cell.
    fn note(&mut self, name: &str, text: String) {
        let (game, node) = (self.game, self.node());
        let corners = text.split_once(':').filter(|_| SHAPES.iter().any(|it| it.0 == name));
        let corners = corners.and_then(|(first, last)| sgf::point(first).zip(sgf::point(last)));
        let is_on_board = |&(_, last): &(Cell, Cell)| game.contains(last);
        if let Some((first, last)) = corners.filter(is_on_board) {
            for row in first.row..=last.row {
                for column in first.column..=last.column {
                    node.add(name, point(Cell::new(row, column).into()));
                }
            }
        } else if name == names::COMMENT
            && let Some((_, earlier)) = node.properties.iter_mut().find(|it| it.0 == name)
        {
            *earlier += &format!("\n{text}");
        } else {
            node.add(name, text);
        }
    }

    fn play(&mut self, mover: Player, mv: Move) {
        if self.node().stone.is_some() {
            self.finish_node();
        }
        self.node().stone = Some((mover, if is_old_pass(self.game, mv) { Move::Pass } else { mv }));
    }

    fn node(&mut self) -> &mut Node {
        self.node.get_or_insert_default()
    }

    /// A move in the root, or beside a set-up, gets a node of its own.
    fn finish_node(&mut self) {
        let Some(mut node) = self.node.take() else { return };
        let later = node.stone.filter(|_| self.depth == 0 || node.has_set_up());
        node.stone = node.stone.filter(|_| later.is_none());
        for node in
            [node].into_iter().chain(later.map(|_| Node { stone: later, ..Node::default() }))
        {
            let is_variation = std::mem::take(&mut self.is_variation);
            self.visitor.visit(Node { depth: self.depth, is_variation, ..node });
            self.depth += 1;
        }
    }
}
