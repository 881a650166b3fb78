//! The value of a position, with the length of the win.

use std::ops::Neg;

/// A position's value for the side to move, on the scale that Connect Four solvers use.
///
/// A draw is 0. A win is 1 if it takes the winner's last stone, 2 with one to spare, and so on; a
/// loss is the negative of the other side's win. So a move's score is the negative of the score of
/// the position after it, and each side wants the highest that it can get.
///
/// The plies that are left are the empty cells. In Renju they are more, to leave room for passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(pub i32);

impl Score {
    pub const DRAW: Self = Self(0);
    /// The slowest win.
    pub const WIN: Self = Self(1);
    /// Higher than any position's score.
    pub const INFINITE: Self = Self(1000);

    /// The score of a win with the mover's `moves`-th stone, when so many `plies` are left.
    pub fn win_in(moves: usize, plies: usize) -> Self {
        Self(plies.div_ceil(2) as i32 + 1 - moves as i32)
    }

    /// The score of a loss to the other side's `moves`-th stone, when so many `plies` are left.
    pub fn loss_in(moves: usize, plies: usize) -> Self {
        Self(moves as i32 - 1 - (plies / 2) as i32)
    }

    /// The score of what plain minimax has found.
    #[cfg(test)]
    pub fn of(value: forcewin_minimax::Value, plies: usize) -> Self {
        match value {
            forcewin_minimax::Value::Win(length) => Self::win_in(length.div_ceil(2), plies),
            forcewin_minimax::Value::Draw => Self::DRAW,
            forcewin_minimax::Value::Loss(length) => Self::loss_in(length / 2, plies),
        }
    }

    /// How many stones the winner plays. Not for a draw.
    pub fn winner_moves(self, plies: usize) -> usize {
        let stones = if self > Self::DRAW { plies.div_ceil(2) } else { plies / 2 };
        stones + 1 - self.0.unsigned_abs() as usize
    }

    /// Both sides' moves to the winning stone.
    pub fn plies(self, plies: usize) -> Option<usize> {
        (self != Self::DRAW).then(|| 2 * self.winner_moves(plies) - usize::from(self > Self::DRAW))
    }

    pub fn next_better(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn next_worse(self) -> Self {
        Self(self.0 - 1)
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}
