//! How a game ends.

use std::cmp::Ordering;

/// How the game ends for the side to move, ordered from worst to best: the winner hurries and the
/// loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// It wins in this many plies.
    Win(usize),
    /// Nobody wins.
    Draw,
    /// It loses in this many plies.
    Loss(usize),
}

impl Value {
    /// The value of the move that leads here, for the side that makes it.
    pub(crate) fn one_ply_earlier(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies + 1),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Win(ours), Self::Win(theirs)) => theirs.cmp(ours),
            (Self::Loss(ours), Self::Loss(theirs)) => ours.cmp(theirs),
            (Self::Draw, Self::Draw) => Ordering::Equal,
            (Self::Win(_), _) | (_, Self::Loss(_)) => Ordering::Greater,
            (Self::Loss(_), _) | (_, Self::Win(_)) => Ordering::Less,
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
