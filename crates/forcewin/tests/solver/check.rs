//! Holds every field of an answer against the truth.

use forcewin::{Answer, Cell, Move, Outcome, Question, Reason};
use forcewin_minimax::{Minimax, Value, opponent};

use crate::setup::{Setup, cell};

/// A [`Question`] whose parts can be read back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Asked {
    pub all_moves: bool,
    pub shortest: bool,
    pub line: bool,
    pub within: Option<usize>,
    pub nodes: Option<u64>,
}

impl Asked {
    pub fn question(self) -> Question {
        Question::new()
            .all_moves(self.all_moves)
            .shortest(self.shortest)
            .line(self.line)
            .within(self.within)
            .nodes(self.nodes)
    }

    /// What a search that no limit stops must say of this value.
    fn outcome(self, value: Value) -> Outcome {
        match (value, self.within) {
            (Value::Win(plies), Some(most)) if plies <= most => Outcome::Win,
            (_, Some(_)) => Outcome::Unknown(Reason::NoSuchWin),
            (_, None) => outcome(value),
        }
    }
}

pub fn outcome(value: Value) -> Outcome {
    match value {
        Value::Win(_) => Outcome::Win,
        Value::Draw => Outcome::Draw,
        Value::Loss(_) => Outcome::Loss,
    }
}

pub fn plies(value: Value) -> Option<usize> {
    match value {
        Value::Win(plies) | Value::Loss(plies) => Some(plies),
        Value::Draw => None,
    }
}

/// The value of a position and of each of its moves, in board order.
pub struct Truth<'a> {
    pub setup: &'a Setup,
    pub value: Value,
    pub moves: Vec<(Move, Value)>,
}

impl<'a> Truth<'a> {
    pub fn of(setup: &'a Setup, minimax: &mut Minimax) -> Self {
        let moves = minimax.moves(&setup.board, setup.turn);
        Self {
            setup,
            value: minimax.value(&setup.board, setup.turn),
            moves: moves
                .into_iter()
                .map(|(at, value)| (cell(setup.rules, at).into(), value))
                .collect(),
        }
    }

    pub fn first_win(&self) -> Option<Cell> {
        self.moves
            .iter()
            .find(|(_, value)| matches!(value, Value::Win(_)))
            .and_then(|(mv, _)| mv.cell())
    }

    /// Checks all but the line, which takes [`check_line`].
    pub fn check(&self, asked: Asked, answer: &Answer) {
        let case = Case { setup: self.setup, asked, answer };
        let may_stop = asked.nodes.is_some() && answer.stopped == Some(Reason::Nodes);
        assert!(answer.stopped.is_none() || may_stop, "stopped: {case:?}");

        case.check_verdict(self.value, answer.outcome, answer.plies, answer.score);
        if case.is_open(answer.outcome) {
            let right = answer.proved == asked.outcome(self.value);
            assert!(right || case.is_open(answer.proved), "proved: {case:?}");
        } else {
            assert_eq!(answer.proved, answer.outcome, "proved: {case:?}");
        }
        self.check_best_move(&case);

        let listed = if asked.all_moves { &self.moves[..] } else { &[] };
        assert_eq!(answer.moves.len(), listed.len(), "moves: {case:?}");
        for (given, &(cell, value)) in answer.moves.iter().zip(listed) {
            assert_eq!(given.cell, cell, "moves: {case:?}");
            case.check_verdict(value, given.outcome, given.plies, given.score);
            let is_right = given.proved == asked.outcome(value);
            assert!(is_right || case.is_open(given.proved), "a move's proved: {case:?}");
        }
    }

    fn check_best_move(&self, case: &Case) {
        let Case { asked, answer, .. } = case;
        if self.moves.is_empty() || matches!(answer.outcome, Outcome::Unknown(_)) {
            return assert_eq!(answer.best_move, None, "best_move: {case:?}");
        }
        // A distance that is given is the move's as well as the position's.
        let must_be_best = asked.shortest || answer.plies.is_some();
        let mut good = self.moves.iter().filter_map(|&(cell, value)| {
            let achieves = asked.outcome(value) == answer.outcome;
            (achieves && (!must_be_best || value == self.value)).then_some(cell)
        });
        if asked.shortest {
            assert_eq!(answer.best_move, good.next(), "best_move: {case:?}");
        } else {
            assert!(good.any(|cell| Some(cell) == answer.best_move), "best_move: {case:?}");
        }
    }
}

/// All that it takes to understand a failure.
#[derive(Debug)]
struct Case<'a> {
    setup: &'a Setup,
    asked: Asked,
    answer: &'a Answer,
}

impl Case<'_> {
    /// Whether this outcome is what the answer's limit leaves of a search.
    fn is_open(&self, outcome: Outcome) -> bool {
        self.answer.stopped.map(Outcome::Unknown) == Some(outcome)
    }

    /// Checks what is said of the position, or of one move, whose true value is `value`.
    fn check_verdict(
        &self,
        value: Value,
        outcome: Outcome,
        distance: Option<usize>,
        score: Option<i32>,
    ) {
        if !self.is_open(outcome) {
            assert_eq!(outcome, self.asked.outcome(value), "outcome of {value:?}: {self:?}");
        }
        if matches!(outcome, Outcome::Unknown(_)) {
            return assert_eq!((distance, score), (None, None), "unknown {value:?}: {self:?}");
        }
        if self.asked.shortest || distance.is_some() || value == Value::Loss(0) {
            assert_eq!(distance, plies(value), "plies of {value:?}: {self:?}");
        }
        let expected = (self.asked.shortest && self.setup.rules.gravity).then(|| self.score(value));
        assert_eq!(score, expected, "score of {value:?}: {self:?}");
    }

    fn score(&self, value: Value) -> i32 {
        let Some(plies) = plies(value) else { return 0 };
        let stones_before_the_last = self.setup.stones() + plies - 1;
        let size = (self.setup.board.len() + 1 - stones_before_the_last) as i32 / 2;
        if value > Value::Draw { size } else { -size }
    }
}

/// Plays the answer's line out.
pub fn check_line(setup: &Setup, minimax: &mut Minimax, asked: Asked, answer: &Answer) {
    let case = Case { setup, asked, answer };
    let mut now = setup.clone();
    if !asked.line || !matches!(answer.outcome, Outcome::Win | Outcome::Loss) {
        assert!(answer.line.is_empty(), "line: {case:?}");
        return;
    }
    if answer.stopped.is_some() && answer.line.is_empty() {
        return;
    }
    assert_eq!(answer.line.first(), answer.best_move.as_ref(), "line's start: {case:?}");
    let winner = if answer.outcome == Outcome::Win { setup.turn } else { opponent(setup.turn) };
    for &played in &answer.line {
        let truth = Truth::of(&now, minimax);
        let Some(&(_, value)) = truth.moves.iter().find(|&&(cell, _)| cell == played) else {
            panic!("{played:?} is illegal: {case:?}");
        };
        assert_eq!(value > Value::Draw, now.turn == winner, "{played:?} lets go: {case:?}");
        assert!(!asked.shortest || value == truth.value, "{played:?} is not best: {case:?}");
        now.play(played);
    }
    assert!(setup.rules.has_won(&now.board, winner), "line's end: {case:?}");
    assert!(asked.within.is_none_or(|most| answer.line.len() <= most), "line's length: {case:?}");
    if asked.shortest {
        assert_eq!(Some(answer.line.len()), answer.plies, "line's length: {case:?}");
    }
}
