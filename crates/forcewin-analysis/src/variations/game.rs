//! A reviewed game as a tree, with each win that was let go as a variation.

use forcewin::{Question, Solver};

use super::tree::{ROOT, Remark, Tree};
use crate::review::{Review, Verdict};

impl Tree {
    /// The main line is the game. Each missed win is played out within the `limits`; if they do not
    /// suffice, only its first move is shown.
    pub fn of_game(solver: &mut Solver, review: &Review, limits: &Question) -> Self {
        let (mut tree, mut node) = (Self::new(), ROOT);
        let question = Question::new().line(true).time(limits.time).nodes(limits.nodes);
        for found in review.findings() {
            let before = node;
            node = tree.add(before, found.mover(), found.played);
            let verdict = found.verdict();
            if !matches!(verdict, Verdict::Found | Verdict::Held | Verdict::Lost | Verdict::Unknown)
            {
                tree.nodes[node].remarks.push(Remark::Played(verdict));
            }
            if let Some(first) =
                found.before.best_move.filter(|&it| found.lets_a_win_go() && it != found.played)
            {
                let after = found.before.position.play(first).expect("the move is legal");
                let variation = tree.add(before, found.mover(), first);
                tree.nodes[variation].remarks.push(Remark::Wins(found.mover()));
                tree.add_line(variation, &after, &solver.solve(&after, &question).line);
                tree.variations += 1;
            }
        }
        tree
    }
}
