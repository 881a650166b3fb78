//! How far a run has got.

use std::fmt;

use forcewin::{Game, Move};

use crate::tree::State;
use crate::{Forecast, Run};

/// What is told of a run's progress, from any of its threads.
pub(crate) type Show<'a> = &'a (dyn Fn(Progress) + Sync);

/// How far a run has got.
#[derive(Clone, PartialEq, Eq)]
pub enum Progress {
    /// After these moves, so many of so many different replies are settled.
    Replies(Game, Vec<Move>, usize, usize, Option<Forecast>),
    /// So many of so many parts of the proof are written.
    Parts(usize, usize),
}

impl Run {
    /// The first place in the main question at which several moves must be beaten.
    pub fn progress(&self) -> Option<Progress> {
        let attacker = self.main_question()?;
        let (mut position, mut path) = (self.tree.root.clone(), Vec::new());
        loop {
            let (node, turned) = self.tree.node(&position, attacker)?;
            let State::Split(split) = &node.state else { return None };
            if !split.is_choice && split.count > 1 {
                let settled = split.count - split.moves.len();
                return Some(Progress::Replies(
                    position.game(),
                    path,
                    settled,
                    split.count,
                    self.forecast,
                ));
            }
            path.push(turned(split.moves[0].mv));
            position = position.play(path[path.len() - 1]).expect("the move is legal");
        }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Replies(game, path, done, all, forecast) => {
                let moves = Vec::from_iter(path.iter().map(|&mv| game.move_name(mv))).join(" ");
                let kind = if path.is_empty() { "moves" } else { "replies to " };
                write!(f, "{done} of {all} {kind}{moves}")?;
                forecast.map_or(Ok(()), |forecast| write!(f, ", with {forecast}"))
            }
            Self::Parts(done, all) => write!(f, "{done} of {all} parts of the proof"),
        }
    }
}
