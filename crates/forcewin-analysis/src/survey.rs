//! The outcome of every move, filled in as it is found.
//!
//! The questions take turns, in growing slices of time, so that none that is hopeless holds up the
//! others. The solver's table carries the work from slice to slice.

use std::time::Duration;

use forcewin::internal::{Deadline, Facts, doubling};
use forcewin::{Answer, Move, Outcome, Position, Question, Reason, Solver};

/// A first try at everything at once gets this many nodes, divided by the board's cells.
const QUICK_WORK: u64 = 1_500_000;

/// The milliseconds for each question in the first round.
const FIRST_SLICE: u64 = 30;

/// What has been proved of a position or a move.
#[derive(Clone, Copy, Default)]
pub struct Finding {
    pub outcome: Option<Outcome>,
    pub plies: Option<usize>,
    pub score: Option<i32>,
}

/// All that is known so far of a position and its moves.
pub struct Survey<'a> {
    pub position: &'a Position,
    pub root: Finding,
    pub best: Option<Move>,
    /// Every legal move, in board order.
    pub moves: Vec<(Move, Finding)>,
    pub nodes: u64,
}

#[derive(Clone, Copy)]
enum Topic {
    Outcome,
    Distance,
    Moves,
    Everything,
}

impl<'a> Survey<'a> {
    pub fn new(position: &'a Position) -> Self {
        let moves = position.legal_moves().map(|mv| (mv, Finding::default())).collect();
        Self { position, root: Finding::default(), best: None, moves, nodes: 0 }
    }

    /// Searches until all is known or a limit is reached, and shows `publish` each stage.
    pub fn fill(
        &mut self,
        solver: &mut Solver,
        time: Option<Duration>,
        publish: &mut dyn FnMut(&Self),
    ) -> Result<(), Reason> {
        let (deadline, cells) = (Deadline::after(time), self.position.game().area() as u64);
        let quick = Topic::Everything.question().nodes(QUICK_WORK / cells).time(time);
        self.learn(&solver.solve(self.position, &quick));

        for slice in doubling(FIRST_SLICE).map(Duration::from_millis) {
            if !Topic::ALL.iter().any(|&topic| self.is_open(topic)) {
                break;
            }
            for topic in Topic::ALL {
                if !self.is_open(topic) {
                    continue;
                }
                let left = deadline.left().unwrap_or(slice);
                if left.is_zero() {
                    return Err(Reason::Time);
                }
                publish(self);
                let answer = solver.solve(self.position, &topic.question().time(slice.min(left)));
                self.learn(&answer);
                if let Some(reason @ (Reason::Interrupted | Reason::Memory)) = answer.stopped {
                    return Err(reason);
                }
            }
        }
        Ok(())
    }

    /// Whether it is worth asking about `topic`. Distances wait for their outcomes.
    fn is_open(&self, topic: Topic) -> bool {
        let mut moves = self.moves.iter().map(|(_, finding)| finding);
        let is_scored = Facts::of(self.position.game()).has_scores;
        match topic {
            Topic::Outcome => self.root.outcome.is_none(),
            Topic::Distance => self.root.lacks_distance(false),
            Topic::Moves => moves.any(|finding| finding.outcome.is_none()),
            Topic::Everything => moves.any(|finding| finding.lacks_distance(is_scored)),
        }
    }

    /// Adds what an answer has proved, and what follows from that and the earlier ones together.
    fn learn(&mut self, answer: &Answer) {
        self.nodes += answer.nodes;
        let root = Finding::new(answer.outcome, answer.plies, answer.score);
        if self.best.is_none() || (root.plies.is_some() && self.root.plies.is_none()) {
            self.best = answer.best_move;
        }
        self.root.add(root);
        self.root.add(Finding::new(answer.proved, None, None));
        for ((_, finding), found) in self.moves.iter_mut().zip(&answer.moves) {
            finding.add(Finding::new(found.proved, found.plies, found.score));
        }
        for (mv, finding) in &mut self.moves {
            if answer.best_move == Some(*mv) {
                finding.add(root);
            }
            if self.root.outcome == Some(Outcome::Loss) {
                finding.outcome = self.root.outcome;
            }
            if finding.outcome == Some(Outcome::Draw) && Facts::of(self.position.game()).has_scores
            {
                finding.score = Some(0);
            }
        }
        self.conclude();
    }

    /// A position is worth as much as its best move.
    fn conclude(&mut self) {
        let first_with = |outcome| {
            let moves = self.moves.iter().filter(|(_, finding)| finding.outcome == Some(outcome));
            moves.map(|&(mv, _)| mv).next()
        };
        let is_settled = !self.is_open(Topic::Moves);
        let mut outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss].into_iter();
        let best = outcomes.find(|&outcome| first_with(outcome).is_some());
        self.root.outcome = self.root.outcome.or(best.filter(|&o| is_settled || o == Outcome::Win));
        self.best = self.best.or(self.root.outcome.and_then(first_with));
    }
}

impl Topic {
    const ALL: [Self; 4] = [Self::Outcome, Self::Distance, Self::Moves, Self::Everything];

    fn question(self) -> Question {
        Question::new()
            .all_moves(matches!(self, Self::Moves | Self::Everything))
            .shortest(matches!(self, Self::Distance | Self::Everything))
    }
}

impl Finding {
    fn new(outcome: Outcome, plies: Option<usize>, score: Option<i32>) -> Self {
        let outcome = Some(outcome).filter(|outcome| !matches!(outcome, Outcome::Unknown(_)));
        Self { outcome, plies, score }
    }

    fn add(&mut self, other: Self) {
        self.outcome = self.outcome.or(other.outcome);
        self.plies = self.plies.or(other.plies);
        self.score = self.score.or(other.score);
    }

    fn lacks_distance(&self, is_scored: bool) -> bool {
        matches!(self.outcome, Some(Outcome::Win | Outcome::Loss))
            && (self.plies.is_none() || (is_scored && self.score.is_none()))
    }
}
