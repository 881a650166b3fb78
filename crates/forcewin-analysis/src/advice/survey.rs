//! What is proved about a position and each of its moves, filled in as it is found.

use forcewin::internal::Facts;
use forcewin::{Answer, Move, Outcome, Position, Question};

use crate::lines::{seen_by, winning_moves};

/// What has been proved of a position or a move.
#[derive(Clone, Copy, Default)]
pub(super) struct Finding {
    pub outcome: Option<Outcome>,
    pub plies: Option<usize>,
    pub score: Option<i32>,
}

pub(super) struct Survey<'a> {
    pub position: &'a Position,
    pub root: Finding,
    pub best: Option<Move>,
    /// Every legal move, in board order.
    moves: Vec<(Move, Finding)>,
}

/// The questions that complete a survey. They take turns, so that none that is hopeless holds up the
/// others, and the solver's table carries the work from turn to turn.
#[derive(Clone, Copy)]
pub(super) enum Topic {
    Outcome,
    Distance,
    Moves,
    Everything,
}

impl<'a> Survey<'a> {
    /// It knows the moves that leave a threat to win at once standing, however little is searched.
    pub fn new(position: &'a Position) -> Self {
        let other = position.turn().opponent();
        let threats = winning_moves(position, other);
        let at_a_glance = |mv: Move| {
            let is_fatal = |&threat: &Move| {
                position.after(&[mv, threat]).is_ok_and(|end| end.winner() == Some(other))
            };
            let loss = Finding::new(Outcome::Loss, Some(2), None);
            (mv, if threats.iter().any(is_fatal) { loss } else { Finding::default() })
        };
        let moves = position.legal_moves().map(at_a_glance).collect();
        Self { position, root: Finding::default(), best: None, moves }
    }

    /// What is proved about a legal move.
    pub fn of(&self, mv: Move) -> Finding {
        self.moves[self.place(mv)].1
    }

    fn place(&self, mv: Move) -> usize {
        let index = |mv| self.position.game().index(mv);
        self.moves.binary_search_by_key(&index(mv), |&(mv, _)| index(mv)).expect("it is legal")
    }

    /// Whether it is worth asking about `topic`. Distances wait for their outcomes.
    pub fn is_open(&self, topic: Topic) -> bool {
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
    pub fn learn(&mut self, answer: &Answer) {
        let root = Finding::new(answer.outcome, answer.plies, answer.score);
        if self.best.is_none() || (root.plies.is_some() && self.root.plies.is_none()) {
            self.best = answer.best_move;
        }
        self.root.add(root);
        // A win or a draw counts only together with its move.
        if answer.proved == Outcome::Loss || self.best.is_some() {
            self.root.add(Finding::new(answer.proved, None, None));
        }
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

    /// Adds the answer about the position `after` a move.
    pub fn learn_after(&mut self, (mv, after): (Move, &Position), answer: &Answer) {
        let (place, outcome) =
            (self.place(mv), seen_by(self.position.turn(), after, answer.proved));
        self.moves[place].1.add(Finding::new(outcome, answer.plies.map(|plies| plies + 1), None));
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
    pub const ALL: [Self; 4] = [Self::Outcome, Self::Distance, Self::Moves, Self::Everything];

    pub fn question(self) -> Question {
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

/// Sorts quick wins first and quick losses last. Draws and open moves are alike to it.
pub(super) fn standing(outcome: Option<Outcome>, plies: Option<usize>) -> (u8, isize) {
    let plies = plies.map_or(isize::MAX, |plies| plies as isize);
    match outcome {
        Some(Outcome::Win) => (0, plies),
        Some(Outcome::Loss) => (2, -plies),
        _ => (1, 0),
    }
}
