//! A board of the contest problem, and its answer.

use forcewin::{Cell, Position};

/// By the contest's statement, each side has made at least two moves.
pub const FEWEST_PAIRS: usize = 2;

/// The first winning move, if there is one.
pub type Reply = Option<Cell>;

/// A board with x to move, and the solver's answer to it.
#[derive(Clone, Debug)]
pub struct Case {
    pub position: Position,
    pub answer: Reply,
}

/// The contest's input for these boards.
pub fn input(cases: &[Case]) -> String {
    let board = |case: &Case| format!("?\n{}\n", case.position.to_string().replace('/', "\n"));
    cases.iter().map(board).collect::<String>() + "$\n"
}

/// An answer as the contest writes it.
pub fn spelled(reply: Reply) -> String {
    reply.map_or("#####".into(), |cell| format!("({},{})", cell.row, cell.column))
}
