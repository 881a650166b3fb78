//! Boards on which wrong solutions to the contest problem show themselves.
//!
//! Each known [`Mistake`] has a model that answers as a program with that mistake would, and an
//! [`Aimer`] deals random boards until the model departs from the truth. Nothing here looks at the
//! clock or at the solver's node counts, so a seed gives the same boards on every machine.

mod aim;
mod deal;
mod lines;
mod mistake;
mod model;
mod random;
mod twin;

use forcewin::{Cell, Position};

pub use aim::{Aim, Aimer};
pub use deal::{Dealer, FEWEST_PAIRS, Style, every_board, most_pairs};
pub use lines::Lines;
pub use mistake::Mistake;
pub use random::Random;
pub use twin::Likeness;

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

/// The number of stones on the board.
pub fn stone_count(position: &Position) -> usize {
    position.game().cells().filter_map(|cell| position.stone(cell)).count()
}
