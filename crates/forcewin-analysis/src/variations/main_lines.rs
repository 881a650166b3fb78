//! Some lines of a win that is too large to show, as a tree.

use std::collections::{HashMap, HashSet};

use forcewin::internal::Symmetry;
use forcewin::{Move, Player, Position};

use super::tree::{MOST_VARIATIONS, ROOT, Remark, Tree};

impl Tree {
    /// Each of the `lines` from `start` ends with a move by which `winner` wins. A line is shown only
    /// if his move before that ends another, so he plays no move that is not known to win. Mirror images
    /// and transpositions are shown once, and the shortest lines have room first.
    pub fn of_lines(start: &Position, winner: Player, mut lines: Vec<Vec<Move>>) -> Self {
        let mut tree = Self::new();
        tree.nodes[ROOT].remarks.push(Remark::Wins(winner));
        tree.cut(ROOT);
        lines.sort_by_key(Vec::len);
        let (mut ends, mut seen) = (HashMap::from([(&[][..], ROOT)]), HashSet::new());
        for line in &lines {
            let (before, rest) = line.split_at(line.len().saturating_sub(2));
            let Some(&node) = ends.get(before) else { continue };
            let is_variation = !tree.nodes[node].children.is_empty();
            let question = start.after(&line[..line.len() - 1]).expect("the moves are legal");
            if (!is_variation || tree.variations < MOST_VARIATIONS)
                && seen.insert(Symmetry::canonical(&question))
            {
                tree.variations += usize::from(is_variation);
                tree.add_line(node, &start.after(before).expect("the moves are legal"), rest);
                ends.insert(line, tree.nodes.len() - 1);
            }
        }
        tree.put_longest_first();
        tree
    }
}
