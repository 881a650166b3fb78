//! How hard a puzzle is for a person. It takes no search, so it is the same everywhere.

use forcewin::{Move, Position};

use crate::lines::wins_at_once;
use crate::natural;

/// From 1 to 5. The win that has to be seen is a `line` from some `start`.
///
/// Each move of the winner before his last counts a point, and another if it is quiet, since the other
/// side then has a choice. Up to three more are for the moves that look more natural than any solution.
/// Every two points make a grade.
pub(super) fn difficulty(
    position: &Position,
    solutions: &[Move],
    (start, line): (&Position, &[Move]),
) -> u8 {
    let points = |plies: usize| {
        let after = start.after(&line[..plies]).expect("the line is legal");
        1 + u32::from(wins_at_once(&after, start.turn()).is_empty())
    };
    let for_the_line: u32 = (1..line.len()).step_by(2).map(points).sum();
    let decoys = natural::sensible_first(position).iter().position(|mv| solutions.contains(mv));
    let for_decoys = (decoys.unwrap_or(0) + 1).ilog2().min(3);
    (1 + (for_the_line + for_decoys) / 2).min(5) as u8
}
