//! A reviewed game as a tree, with each win that was let go as a variation.

use std::time::Duration;

use forcewin::{Cell, Position, Question, Solver};

use super::tree::{ROOT, Remark, Tree};
use crate::review::{Review, Verdict};

/// The time for playing one such win out. Its first move is shown in any case.
const LINE_TIME: Duration = Duration::from_secs(5);

impl Tree {
    /// The main line is the game.
    pub fn of_game(solver: &mut Solver, review: &Review) -> Self {
        let (mut tree, mut node) = (Self::new(), ROOT);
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
                tree.add_line(variation, &after, &line(solver, &after));
                tree.variations += 1;
            }
        }
        tree
    }
}

fn line(solver: &mut Solver, position: &Position) -> Vec<Cell> {
    solver.solve(position, &Question::new().line(true).time(LINE_TIME)).line
}
