//! How a game ends, as far as that is known.

use std::fmt;

/// How the game ends with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The side to move wins against every defence.
    Win,
    /// Neither side can force a win.
    Draw,
    /// The other side wins against every defence.
    Loss,
    /// The solver cannot say.
    Unknown(Reason),
}

/// Why an outcome is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The time limit was reached.
    Time,
    /// The node limit was reached.
    Nodes,
    /// The system refused even the smallest table.
    Memory,
    /// [`Monitor::interrupt`](crate::Monitor::interrupt) was called.
    Interrupted,
    /// The win that was asked for has been ruled out. This is an answer, not a limit.
    NoSuchWin,
}

impl Outcome {
    /// The same end for the other side. So a move's outcome is the opposite of that of the position
    /// after it.
    ///
    /// ```
    /// use forcewin::Outcome;
    ///
    /// assert_eq!(Outcome::Win.opposite(), Outcome::Loss);
    /// assert_eq!(Outcome::Draw.opposite(), Outcome::Draw);
    /// ```
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            Self::Draw | Self::Unknown(_) => self,
        }
    }

    /// Why it is unknown, if it is.
    pub const fn reason(self) -> Option<Reason> {
        match self {
            Self::Unknown(reason) => Some(reason),
            Self::Win | Self::Draw | Self::Loss => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
            Self::Unknown(_) => "unknown",
        })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Time => "time",
            Self::Nodes => "nodes",
            Self::Memory => "memory",
            Self::Interrupted => "interrupted",
            Self::NoSuchWin => "no-such-win",
        })
    }
}

impl std::error::Error for Reason {}
