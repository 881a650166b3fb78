//! The forced wins that were found, missed and given away in a game, and the chances along it.
//!
//! Outcomes and verdicts say only what is proved. Where a chance is a guess, the outcome is unknown.
//!
//! ```
//! use forcewin::notation::Reader;
//! use forcewin::{Game, Question, Solver};
//! use forcewin_analysis::review::{Verdict, review};
//!
//! let game = Reader::new("b2b3b1".as_bytes()).game(Some(Game::TICTACTOE)).next().unwrap()?;
//! let review = review(&mut Solver::new(), &game.start, &game.moves, &Question::new())?;
//! let verdicts = review.findings().map(|finding| finding.verdict());
//! assert!(verdicts.eq([Verdict::Held, Verdict::GivenAway, Verdict::Missed]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod values;

use std::time::Duration;

use forcewin::internal::Deadline;
use forcewin::{Move, MoveError, Outcome, Player, Position, Question, Reason, Solver, Threats};

use crate::advice::{Request, chance};
use crate::tree::KeptTree;
pub use values::Value;
use values::{Analyst, work_out_chances};

/// The nodes for a position's estimate, and those in a search by threats, which is meant to be quick.
const ESTIMATE_NODES: [u64; 2] = [4000, 400];
/// The estimate gets at most one of so many parts of a position's limits, and so does a search that
/// has little hope.
const PARTS: u32 = 8;
/// Away from the positions that are settled, a proof is hardly ever found unless one side has this chance.
const HOPEFUL: f64 = 0.98;

/// The most moves that are [named](Review::costly_moves) for what they cost, and the least that counts.
const COSTLY: (usize, f64) = (3, 0.1);

/// Reviews the `moves` that were played from `start`.
///
/// Only the threats and the limits of the `question` are used. The limits are for each position,
/// whose estimate may take an eighth more.
///
/// # Errors
///
/// If a move is not legal.
pub fn review(
    solver: &mut Solver,
    start: &Position,
    moves: &[Move],
    question: &Question,
) -> Result<Review, MoveError> {
    review_in_steps(solver, start, moves, question, &mut || ())
}

/// Like [`review`], and calls `step_done` after each position.
pub fn review_in_steps(
    solver: &mut Solver,
    start: &Position,
    moves: &[Move],
    question: &Question,
    step_done: &mut dyn FnMut(),
) -> Result<Review, MoveError> {
    let mut review = Review { threats: question.threats, ..Review::new(start, moves)? };
    let part = |parts: u32| {
        let nodes = question.nodes.map(|nodes| nodes / u64::from(parts));
        Question::new().time(question.time.map(|time| time / parts)).nodes(nodes)
    };
    let limits = &|value: &Value, misses: u32| {
        let is_even = value.chance.is_some_and(|it| chance::of_the_leader(it) < HOPEFUL);
        part(if is_even && misses >= 2 && question.threats.is_none() { PARTS } else { 1 })
    };
    solver.forget();
    let (Question { time, nodes, .. }, usual) =
        (part(PARTS), ESTIMATE_NODES[usize::from(question.threats.is_some())]);
    review.estimate(solver, nodes.map_or(usual, |nodes| nodes.min(usual)), time);
    let analyst = Analyst { solver, limits, threats: question.threats, misses: 0 };
    analyst.settle(&mut review.values, moves, step_done);
    Ok(review)
}

/// What a move did to the mover's prospects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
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
    /// Nothing is proved about it.
    Unknown,
}

/// One move of the game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Finding<'a> {
    /// The move's number, from 1.
    pub ply: usize,
    /// Where the stone went, or a pass.
    pub played: Move,
    /// The position before it, with its value.
    pub before: &'a Value,
    /// The outcome for the mover once the move is made.
    pub after: Outcome,
    /// His chance then. See [`Value::chance`].
    pub chance_after: Option<f64>,
}

impl Finding<'_> {
    /// The side that made the move.
    pub fn mover(&self) -> Player {
        self.before.position.turn()
    }

    /// How much of his chance the move has cost him, if another move looked better.
    pub fn cost(&self) -> Option<f64> {
        self.before.best_move.or(self.before.advised_move).filter(|&mv| mv != self.played)?;
        Some(self.before.chance? - self.chance_after?)
    }

    /// Whether the mover had a forced win, and the move has not been shown to keep it.
    pub fn lets_a_win_go(&self) -> bool {
        self.before.outcome == Outcome::Win && self.verdict() != Verdict::Found
    }

    /// Whether the mover could have won at once, and played another move.
    pub fn overlooks_the_end(&self) -> bool {
        let wins_at_once = |mv| self.before.position.would_win(self.mover(), mv);
        self.before.best_move.is_some_and(wins_at_once) && !wins_at_once(self.played)
    }

    /// What the move did to the mover's prospects.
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

/// What is proved about each move of a game.
#[derive(Clone, Debug)]
pub struct Review {
    /// For the position before each move, and for the last one.
    values: Vec<Value>,
    moves: Vec<Move>,
    threats: Option<Threats>,
}

impl Review {
    /// A review that knows nothing yet.
    pub fn new(start: &Position, moves: &[Move]) -> Result<Self, MoveError> {
        let mut values = vec![Value::new(start.clone())];
        for (ply, &mv) in moves.iter().enumerate() {
            values.push(Value::new(values[ply].position.play(mv)?));
        }
        Ok(Self { values, moves: moves.into(), threats: None })
    }

    /// Takes it as proved that the position after so many moves has this `winner`, or else is a draw.
    #[doc(hidden)]
    pub fn assume(&mut self, ply: usize, winner: Option<Player>) {
        if let Some(value) = self.values.get_mut(ply).filter(|value| !value.is_known()) {
            let won_by =
                |side| if side == value.position.turn() { Outcome::Win } else { Outcome::Loss };
            value.outcome = winner.map_or(Outcome::Draw, won_by);
        }
    }

    /// Estimates each open position with so many `nodes` and this `time`, if the game has a model.
    pub fn estimate(&mut self, solver: &mut Solver, nodes: u64, time: Option<Duration>) {
        let (mut tree, request) =
            (KeptTree::default(), Request::new().top(1).nodes(nodes).time(time));
        if tree.get(solver, self.last().position.game()).is_none() {
            return;
        }
        // From the end, so that the tree knows what became of each move of the game.
        for value in self.values.iter_mut().rev().filter(|value| !value.is_known()) {
            let advice = tree.advise(solver, (&value.position, None), &request, &mut |_| ());
            value.estimate = advice.chance.zip(advice.moves.first().map(|best| best.mv));
        }
        work_out_chances(&mut self.values);
    }

    /// Gives each open position up to so many more `nodes`. The further it lies before the last one
    /// that is settled, the less hope there is, and the fewer it gets.
    pub fn deepen(&mut self, solver: &mut Solver, nodes: u64, time: Option<Duration>) {
        let deadline = Deadline::after(time);
        let limits = &|_: &Value, misses: u32| {
            Question::new().time(deadline.left()).nodes(nodes >> (misses / 2 * 2).min(5))
        };
        let analyst = Analyst { solver, limits, threats: self.threats, misses: 0 };
        analyst.settle(&mut self.values, &self.moves, &mut || ());
    }

    /// Each move, in the order of play.
    pub fn findings(&self) -> impl DoubleEndedIterator<Item = Finding<'_>> + ExactSizeIterator {
        self.moves.iter().enumerate().map(|(index, &played)| Finding {
            ply: index + 1,
            played,
            before: &self.values[index],
            after: self.values[index + 1].seen_by(self.values[index].position.turn()),
            chance_after: self.values[index + 1].chance_of(self.values[index].position.turn()),
        })
    }

    /// The position before each move and the last one, with their values.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The few moves that have cost most by estimate, the dearest first. No proved mistake is among them.
    pub fn costly_moves(&self) -> Vec<Finding<'_>> {
        let is_proved = |it: &Finding| matches!(it.verdict(), Verdict::Missed | Verdict::GivenAway);
        let cost = |it: &Finding| it.cost().unwrap_or(0.0);
        let mut moves =
            Vec::from_iter(self.findings().filter(|it| cost(it) >= COSTLY.1 && !is_proved(it)));
        moves.sort_by(|one, other| cost(other).total_cmp(&cost(one)));
        moves.truncate(COSTLY.0);
        moves
    }

    /// The position after the last move, with its value.
    pub fn last(&self) -> &Value {
        &self.values[self.moves.len()]
    }

    /// The threats to which the search for wins was limited.
    pub fn threats(&self) -> Option<Threats> {
        self.threats
    }

    /// The side that has won, or has a forced win where the record stops.
    pub fn winner(&self) -> Option<Player> {
        match self.last().outcome {
            Outcome::Win => Some(self.last().position.turn()),
            Outcome::Loss => Some(self.last().position.turn().opponent()),
            _ => None,
        }
    }

    /// The loser's last move in a position that is not known to be lost. It is the move that lost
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
    pub fn stopped(&self) -> Option<Reason> {
        self.open_positions().next()
    }
}
