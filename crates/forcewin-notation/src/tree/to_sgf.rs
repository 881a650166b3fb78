//! Writing a tree as a study, which is SGF in UTF-8.

use forcewin_solver::Game;

use super::{Node, VERSION, colour, names, point};
use crate::record::rule::sgf_rule;

pub struct SgfWriter {
    text: String,
    /// The depth at which each open variation starts.
    variations: Vec<usize>,
}

/// The properties of the root that are written anew.
const HEADING: [&str; 7] = ["GM", "FF", "CA", "AP", "SZ", "RU", names::VERSION];

impl SgfWriter {
    pub fn new(game: Game) -> Self {
        Self { text: format!("(;{}", Self::heading(game)), variations: Vec::new() }
    }

    /// The properties with which the root of every study of this game starts.
    pub fn heading(game: Game) -> String {
        let size = match (game.columns(), game.rows()) {
            (columns, rows) if columns == rows => columns.to_string(),
            (columns, rows) => format!("{columns}:{rows}"),
        };
        let program = format!("forcewin:{}", env!("CARGO_PKG_VERSION"));
        let values = ["4", "4", "UTF-8", &program, &size, &sgf_rule(game), &VERSION.to_string()];
        HEADING.iter().zip(values).map(|(name, value)| format!("{name}[{value}]")).collect()
    }

    /// Takes the next node in preorder.
    pub fn push(&mut self, node: &Node) {
        let mut is_variation = node.is_variation;
        while self.variations.pop_if(|start| *start >= node.depth).is_some() {
            self.text.push(')');
            is_variation = true;
        }
        if is_variation {
            self.variations.push(node.depth);
            self.text.push_str("\n(");
        }
        if node.depth > 0 {
            self.text.push(';');
        }
        if let Some((player, mv)) = node.stone {
            self.text.push_str(colour(player));
            self.value(&point(mv));
        }
        let mut last = "";
        for (name, value) in &node.properties {
            if node.depth > 0 || !HEADING.contains(&name.as_str()) {
                self.text.push_str(if std::mem::replace(&mut last, name) == name {
                    ""
                } else {
                    name
                });
                self.value(value);
            }
        }
    }

    pub fn finish(self) -> String {
        self.text + &")".repeat(self.variations.len()) + ")\n"
    }

    fn value(&mut self, text: &str) {
        self.text.push('[');
        for c in text.chars() {
            if matches!(c, '\\' | ']') {
                self.text.push('\\');
            }
            self.text.push(c);
        }
        self.text.push(']');
    }
}
