//! Working through a question, and putting what was found into an answer.

use super::estimate::{Estimate, Span};
use super::root_search::{Child, RootSearch};
use super::{Answer, MoveAnswer, Question};
use crate::knowledge::threats::Threats;
use crate::rules::{Facts, Move, Outcome, Position, Reason, natural_defences};
use crate::search::Score;

/// What has been found out so far. A limit may end the work at any point.
pub(super) struct Report<'a> {
    question: &'a Question,
    /// The scores that the question needs told apart.
    window: Span,
    root: Estimate,
    /// The book's score, if a limit ended the search before it found a move with that score.
    booked: Option<Span>,
    children: Vec<Child>,
    best_move: Option<Move>,
    line: Vec<Move>,
}

impl<'a> Report<'a> {
    pub fn new(position: &Position, question: &'a Question) -> Self {
        let root = Estimate::new(position.clone());
        let window = window(position, question, question.shortest);
        let moves = question.all_moves.then(|| position.legal_moves()).into_iter().flatten();
        let children = moves.map(|mv| Child { mv, estimate: root.after(mv) }).collect();
        Self { question, window, root, booked: None, children, best_move: None, line: Vec::new() }
    }

    /// Finds out all that is still open.
    pub fn fill(&mut self, search: &mut RootSearch<'_>) -> Result<(), Reason> {
        let settled = search.settle(&mut self.root, &mut self.children, self.window);
        let outcome = self.outcome(self.root.span, Reason::NoSuchWin);
        if self.root.span.is_settled(self.window) && outcome.reason().is_none() {
            self.best_move = self.best_move.or_else(|| self.evident_move());
        } else if !self.root.span.is_settled(self.window) {
            let mut booked = Estimate::new(self.root.position.clone());
            search.book.score(&mut booked);
            self.booked = booked.span.exact().map(|_| booked.span);
        }
        settled?;
        if matches!(outcome, Outcome::Unknown(_)) {
            return Ok(());
        }
        let shortest = self.question.shortest;
        if self.best_move.is_none() {
            let position = &self.root.position;
            let moves = if shortest {
                position.legal_moves().collect()
            } else {
                natural_defences(position)
            };
            self.best_move = search.first_reaching(&self.root, self.root.span.low, moves)?;
        }
        if !self.question.line || !self.line.is_empty() || outcome == Outcome::Draw {
            return Ok(());
        }
        if outcome == Outcome::Loss && !shortest {
            self.best_move = search.natural_defence(&self.root, self.root.span.low)?;
        }
        if let Some(first) = self.best_move {
            self.line = search.play_out(&self.root, first, shortest)?;
        }
        Ok(())
    }

    /// Settles the outcome, but not its distance, and gives the score to prove: one that the winner
    /// is sure of, or a draw. Gives none if the win that was asked for has been ruled out.
    pub fn proved_score(&mut self, search: &mut RootSearch<'_>) -> Result<Option<Score>, Reason> {
        let window = window(&self.root.position, self.question, false);
        search.settle(&mut self.root, &mut [], window)?;
        Ok(match self.outcome(self.root.span, Reason::NoSuchWin) {
            Outcome::Win | Outcome::Draw => Some(self.root.span.low),
            Outcome::Loss => Some(self.root.span.high),
            Outcome::Unknown(_) => None,
        })
    }

    /// The threats by which the side to move has been shown to win, if a restricted search has done so.
    pub fn won_by(&self) -> Option<Threats> {
        self.root.restricted.won_by
    }

    /// The move to give for a settled position, if it takes no more search to tell.
    fn evident_move(&self) -> Option<Move> {
        if !self.question.shortest {
            // A pass is named only once no stone has done as well.
            return self.root.best_move().filter(|&mv| mv != Move::Pass);
        }
        let score = self.root.span.low;
        let first = self.children.iter().find(|child| -child.estimate.span.low >= score)?;
        (-first.estimate.span.high >= score).then_some(first.mv)
    }

    /// The answer, without the nodes, the time and whether a book has helped.
    pub fn answer(self, stopped: Option<Reason>) -> Answer {
        let reason = stopped.unwrap_or(Reason::NoSuchWin);
        let (outcome, plies, score) = match self.result(self.root.span, reason) {
            (Outcome::Win | Outcome::Draw | Outcome::Loss, ..)
                if self.best_move.is_none() && !self.root.position.is_over() =>
            {
                (Outcome::Unknown(reason), None, None)
            }
            result => result,
        };
        let moves = self.children.iter().map(|child| {
            let (outcome, plies, score) = self.result(-child.estimate.span, reason);
            let proved = self.outcome(-child.estimate.span, reason);
            MoveAnswer { cell: child.mv, outcome, plies, score, proved }
        });
        Answer {
            plies,
            score,
            moves: moves.collect(),
            stopped,
            proved: self.outcome(self.booked.unwrap_or(self.root.span), reason),
            line: self.line,
            ..Answer::bare(outcome, self.best_move.filter(|_| outcome.reason().is_none()))
        }
    }

    /// The outcome, plies and score that a span stands for. The outcome is unknown while the span
    /// is wider than the question allows.
    fn result(&self, span: Span, reason: Reason) -> (Outcome, Option<usize>, Option<i32>) {
        let outcome = self.outcome(span, reason);
        if matches!(outcome, Outcome::Unknown(_)) {
            return (outcome, None, None);
        }
        if !span.is_settled(self.window) {
            return (Outcome::Unknown(reason), None, None);
        }
        let position = &self.root.position;
        let mut plies = span.exact().and_then(|score| score.plies(self.root.plies));
        if self.question.threats.is_some() && !self.question.shortest {
            // Quiet moves might win sooner than the shortest run of threats.
            plies = plies.filter(|&plies| plies <= 3);
        }
        let scored = self.question.shortest && Facts::of(position.game()).has_scores;
        (outcome, plies, span.exact().filter(|_| scored).map(|score| score.0))
    }

    fn outcome(&self, span: Span, otherwise: Reason) -> Outcome {
        match self.question.horizon() {
            None => span.outcome(otherwise),
            Some(_) if span.low > self.window.low => Outcome::Win,
            Some(_) if span.high <= self.window.low => Outcome::Unknown(Reason::NoSuchWin),
            Some(_) => Outcome::Unknown(otherwise),
        }
    }
}

/// The scores that have to be told apart for the outcome, and with `shortest` for the distance.
fn window(position: &Position, question: &Question, shortest: bool) -> Span {
    let window = if shortest { Span::EXACT } else { Span::OUTCOME };
    let Some(plies) = question.horizon() else { return window };
    let most = position.most_plies();
    let slowest = Score::win_in(plies.min(most).div_ceil(2), most);
    Span { low: slowest.next_worse(), high: window.high.max(slowest) }
}
