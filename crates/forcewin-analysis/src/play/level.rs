//! Opponents who make a person's mistakes.
//!
//! A person tries the moves that look natural, and sees only so far ahead: on one turn further, on
//! another less far. So he extends his own line while a threat stands, or walks into a fork, and never
//! drops a stone in a corner. A practised player of five in a row also has a feel for shapes, which
//! here is a short tree search.

use std::fmt;
use std::str::FromStr;

use forcewin::{Move, Outcome, Position, Question, Solver};

use super::{Effort, choose, tried};
use crate::advice::{Advice, AdvisedMove, Request};
use crate::metered::Metered;
use crate::natural;
use crate::random::Random;
use crate::tree::KeptTree;

/// The most nodes for one look ahead, times the board's cells. What takes more is not seen.
const LOOK_WORK: u64 = 4_000_000;
/// Only so many of the most natural moves come to mind.
const MOST_TRIES: usize = 12;

/// Under a limit in nodes, a level has at most one of so many parts of the playouts of the next.
const STEP: u64 = 5;

/// How a level plays.
struct Habits {
    /// The least and the most plies that it sees ahead, its own move included. With none it
    /// may even overlook a win.
    foresight: [usize; 2],
    /// By how many places a move can overtake those that look more natural.
    whim: usize,
    /// Where the model knows the game: the percentage of turns on which it has a feel for the position,
    /// and the playouts that this stands for.
    feel: (usize, u64),
}

/// Those of the levels below the highest. `cargo bench -p forcewin-cli --bench gomoku -- levels` holds
/// each against the one below.
const HABITS: [Habits; 9] = [
    Habits { foresight: [0, 2], whim: 14, feel: (0, 0) },
    Habits { foresight: [1, 2], whim: 3, feel: (14, 1) },
    Habits { foresight: [1, 6], whim: 4, feel: (48, 1) },
    Habits { foresight: [4, 4], whim: 4, feel: (78, 1) },
    Habits { foresight: [6, 8], whim: 2, feel: (100, 4) },
    Habits { foresight: [15, 19], whim: 2, feel: (100, 20) },
    Habits { foresight: [22, 26], whim: 2, feel: (100, 100) },
    Habits { foresight: [27, 31], whim: 2, feel: (100, 500) },
    Habits { foresight: [30, 35], whim: 2, feel: (100, 3000) },
];

/// A strength from 1 to 10. The highest is the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(usize);

#[derive(Debug, thiserror::Error)]
#[error("a level is a whole number from 1 to 10")]
pub struct LevelError;

impl Level {
    pub const HIGHEST: Self = Self(HABITS.len() + 1);

    pub fn new(number: usize) -> Result<Self, LevelError> {
        (1..=Self::HIGHEST.0).contains(&number).then_some(Self(number)).ok_or(LevelError)
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::HIGHEST
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::new(text.parse().or(Err(LevelError))?)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy)]
pub struct Opponent {
    pub level: Level,
    /// Another seed gives other mistakes.
    pub seed: u64,
}

impl Default for Opponent {
    fn default() -> Self {
        Self { level: Level::HIGHEST, seed: 1 }
    }
}

impl Opponent {
    /// Its move, unless the game is over or all moves are `barred`. See [`choose`].
    ///
    /// Below the highest level it empties the tables first. On one thread the move then depends on
    /// the position and the seed alone, unless the `effort` cuts the thinking short.
    pub fn play(
        self,
        (solver, tree): (&mut Solver, &mut KeptTree),
        position: &Position,
        (effort, barred): (Effort, &[Move]),
        publish: &mut dyn FnMut(&Advice),
    ) -> Option<AdvisedMove> {
        let Some(habits) = HABITS.get(self.level.0 - 1) else {
            if !position.legal_moves().any(|mv| barred.contains(&mv)) {
                return choose(solver, tree, position, effort, publish);
            }
            let time = effort.time.min(effort.usual_time);
            let request = Request::new().top(1).time(time).nodes(effort.most_nodes).without(barred);
            return tree.advise(solver, (position, None), &request, publish).moves.pop();
        };
        position.legal_moves().find(|mv| !barred.contains(mv))?;
        solver.forget();
        tree.forget();
        let random = &mut Random::for_position(self.seed, position);
        let has_feel = random.below(100) < habits.feel.0;
        let tree = has_feel.then(|| tree.get(solver, position.game())).flatten();
        let solver = &mut Metered::new(solver, Some(effort.time), effort.most_nodes);
        let felt = tree.and_then(|tree| {
            tree.turn_to(position);
            // The seed varies the playouts by a quarter, so that its games differ.
            let playouts = habits.feel.1 * random.between(96, 160) as u64 / 128;
            let parts = STEP.pow((Level::HIGHEST.0 - self.level.0) as u32);
            let playouts = effort.most_nodes.map_or(playouts, |most| playouts.min(most / parts));
            solver.grow(position.game(), playouts, |_, goes_on| tree.grow(1, goes_on));
            let moves = tree.opinion().moves.into_iter();
            moves.filter(|it| !it.loses).map(|it| it.mv).find(|mv| !barred.contains(mv))
        });
        Some(tried(felt.unwrap_or_else(|| habits.by_eye(solver, position, barred, random))))
    }
}

impl Habits {
    /// A win that it sees, or else the most natural move against which it sees none.
    fn by_eye(
        &self,
        solver: &mut Metered,
        position: &Position,
        barred: &[Move],
        random: &mut Random,
    ) -> Move {
        let (mover, plies) =
            (position.turn(), random.between(self.foresight[0], self.foresight[1]));
        // Who does not look beyond his own move does not look at the other side's lines either.
        let mut moves = match plies {
            ..=1 => natural::moves_for(position, &[mover]),
            _ => natural::sensible_first(position),
        };
        moves.retain(|mv| !barred.contains(mv));
        random.jostle(&mut moves, self.whim);
        if plies == 0 {
            return moves[0];
        }

        let nodes = LOOK_WORK / position.game().area() as u64;
        let mut win_within = |position: &Position, plies: usize| {
            let answer = solver.briefly(position, Question::new().within(plies), nodes);
            answer.best_move.filter(|_| answer.outcome == Outcome::Win)
        };
        let at_once = moves.iter().copied().find(|&mv| position.would_win(mover, mv));
        if let Some(win) = at_once.or_else(|| win_within(position, plies))
            && moves.contains(&win)
        {
            return win;
        }
        // If all moves lose, it puts the end off as long as it can see.
        let found = (1..plies).step_by(2).rev().find_map(|replies| {
            moves.iter().copied().take(MOST_TRIES).find(|&mv| {
                win_within(&position.play(mv).expect("the move is legal"), replies).is_none()
            })
        });
        found.unwrap_or(moves[0])
    }
}
