//! The book probe: seeding estimates from an opening book.

use super::estimate::{Estimate, Span};
use crate::book::{Book, Known, built_in, built_in_wins};
use crate::search::{Bound, Score};

/// Which book a solver uses.
#[derive(Clone)]
pub(super) enum BookChoice {
    BuiltIn,
    Given(Option<Book>),
}

/// Looks up the positions of one question in the solver's book.
pub(super) struct BookProbe<'a> {
    choice: &'a BookChoice,
    /// Whether the book has had any of the positions.
    pub has_helped: bool,
}

impl<'a> BookProbe<'a> {
    pub fn new(choice: &'a BookChoice) -> Self {
        Self { choice, has_helped: false }
    }

    pub fn nothing() -> Self {
        Self::new(&BookChoice::Given(None))
    }

    /// Takes from the books what they know of an estimate's score, where the best move is not needed.
    pub fn score(&mut self, estimate: &mut Estimate) {
        if let Some(score) = self.look_up(estimate) {
            estimate.span = Span { low: score, high: score };
        }
        self.known_win(estimate);
    }

    /// Settles an estimate's score together with a move that achieves it.
    ///
    /// For its deepest positions a book has the score, but not the scores after each move. The
    /// score is then only taken as an upper bound, and this gives the narrowest window in which a
    /// search finds a move that achieves it.
    pub fn score_and_move(&mut self, estimate: &mut Estimate, window: Span) -> Option<Span> {
        self.known_win(estimate);
        let score = self.look_up(estimate)?;
        estimate.learn(Bound::AtMost(score));
        for mv in estimate.position.clone().legal_moves() {
            let mut child = estimate.after(mv);
            self.score(&mut child);
            estimate.learn(Bound::AtLeast(-child.span.high, mv));
        }
        (!estimate.span.is_settled(window)).then(|| Span::reaching(score.min(window.high)))
    }

    /// Settles the outcome, though not its distance, if a book of wins has the position.
    fn known_win(&mut self, estimate: &mut Estimate) {
        let Span { low, high } = estimate.span;
        if !matches!(self.choice, BookChoice::BuiltIn) || low >= Score::WIN || high <= -Score::WIN {
            return;
        }
        let position = &estimate.position;
        let Some(known) = built_in_wins(position).and_then(|it| it.look_up(position)) else {
            return;
        };
        estimate.learn(match known {
            Known::Wins(mv) => Bound::AtLeast(Score::WIN, mv),
            Known::Loses => Bound::AtMost(-Score::WIN),
        });
        self.has_helped = true;
    }

    /// The book's score, if it narrows the estimate.
    fn look_up(&mut self, Estimate { position, span, .. }: &Estimate) -> Option<Score> {
        let book = match self.choice {
            BookChoice::BuiltIn => built_in(position),
            BookChoice::Given(book) => book.as_ref(),
        };
        let narrows =
            |score: &Score| span.low < span.high && (span.low..=span.high).contains(score);
        let score = book?.score(position).filter(narrows)?;
        self.has_helped = true;
        Some(score)
    }
}
