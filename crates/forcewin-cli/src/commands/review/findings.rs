//! What the values of a game's positions prove about its moves.

use forcewin::{Cell, Outcome, Player, Position, Reason};
use serde::Serialize;

use super::analysis::Value;

/// What a move did to the mover's prospects.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It kept a forced win.
    Found,
    /// It turned a win into a draw.
    Missed,
    /// It turned a win or a draw into a loss.
    GivenAway,
    /// There was a win, and the move has not been shown to keep it.
    Unconfirmed,
    /// It left a loss, which may have been there before.
    Allowed,
    /// It kept a draw.
    Held,
    /// Every move lost.
    Lost,
    Unknown,
}

/// One move of the game.
#[derive(Clone, Copy)]
pub struct Finding<'a> {
    /// The move's number, from 1.
    pub ply: usize,
    pub played: Cell,
    pub before: &'a Value,
    /// The outcome for the mover once the move is made.
    pub after: Outcome,
}

impl Finding<'_> {
    pub fn mover(&self) -> Player {
        self.before.position.turn()
    }

    pub fn verdict(&self) -> Verdict {
        match (self.before.outcome, self.after) {
            (Outcome::Win, Outcome::Win) => Verdict::Found,
            (Outcome::Win, Outcome::Draw) => Verdict::Missed,
            (Outcome::Win | Outcome::Draw, Outcome::Loss) => Verdict::GivenAway,
            (Outcome::Win, Outcome::Unknown(_)) => Verdict::Unconfirmed,
            (Outcome::Unknown(_), Outcome::Loss) => Verdict::Allowed,
            (Outcome::Draw, Outcome::Draw) => Verdict::Held,
            (Outcome::Loss, _) => Verdict::Lost,
            _ => Verdict::Unknown,
        }
    }
}

pub struct Review<'a> {
    values: Vec<Value>,
    moves: &'a [Cell],
}

impl<'a> Review<'a> {
    pub fn new(values: Vec<Value>, moves: &'a [Cell]) -> Self {
        Self { values, moves }
    }

    pub fn findings(&self) -> impl DoubleEndedIterator<Item = Finding<'_>> + ExactSizeIterator {
        self.moves.iter().enumerate().map(|(index, &played)| Finding {
            ply: index + 1,
            played,
            before: &self.values[index],
            after: match self.values[index + 1].outcome {
                Outcome::Win => Outcome::Loss,
                Outcome::Loss => Outcome::Win,
                same => same,
            },
        })
    }

    pub fn last(&self) -> &Value {
        &self.values[self.moves.len()]
    }

    pub fn last_position(&self) -> &Position {
        &self.last().position
    }

    /// The side that has won, or has a forced win where the record stops.
    pub fn winner(&self) -> Option<Player> {
        match self.last().outcome {
            Outcome::Win => Some(self.last_position().turn()),
            Outcome::Loss => Some(self.last_position().turn().opponent()),
            _ => None,
        }
    }

    /// The loser's move from which on the winner's win was never in doubt. It is the move that lost
    /// if its verdict is [`Verdict::GivenAway`]; otherwise the game may have been lost earlier.
    pub fn losing_move(&self) -> Option<Finding<'_>> {
        let loser = self.winner()?.opponent();
        self.findings().rfind(|found| found.mover() == loser && found.verdict() != Verdict::Lost)
    }

    /// For each position that a limit left unknown, that limit.
    pub fn open_positions(&self) -> impl Iterator<Item = Reason> {
        self.values.iter().filter(|value| !value.is_known()).filter_map(|value| value.stopped)
    }

    /// The limit that left the earliest position unknown, if any did.
    pub fn limit(&self) -> Option<Reason> {
        self.open_positions().next()
    }
}
