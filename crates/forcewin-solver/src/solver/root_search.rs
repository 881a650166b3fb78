//! The root search: narrowing down scores with the engine's yes-or-no tests.

use super::book_probe::BookProbe;
use super::estimate::{Estimate, Span, share_out};
use crate::knowledge::threats::Threats;
use crate::rules::{Facts, Move, Position, Reason, natural_defences};
use crate::search::{Bound, Budget, Engine, Halt, Score, doubling};

/// The nodes that a position gets in the first round. Its moves together get as many again.
pub(super) const FIRST_ALLOWANCE: u64 = 1024;

/// The work on one question.
///
/// It goes in rounds, each with twice the allowance of the last, so that no hard test keeps an easy
/// one from being answered within the limits. The table carries the work from round to round.
pub(super) struct RootSearch<'a> {
    pub engine: &'a mut dyn Engine,
    /// The threats that an attacker has to keep up, if any.
    pub threats: Option<Threats>,
    pub budget: Budget<'a>,
    pub book: BookProbe<'a>,
}

/// A legal move, and the position after it.
pub(super) struct Child {
    pub mv: Move,
    pub estimate: Estimate,
}

impl Child {
    /// No move scores more than its position, and the best one scores no less.
    fn learn_from(&mut self, root: &Estimate) {
        self.estimate.span.low = self.estimate.span.low.max(-root.span.high);
        if root.best == Some(self.mv) {
            self.estimate.learn(Bound::AtMost(-root.span.low));
        }
    }
}

impl RootSearch<'_> {
    /// Searches until `root` and each of the `children` are settled in `window`. The children must
    /// be all the moves of `root`, or none.
    pub fn settle(
        &mut self,
        root: &mut Estimate,
        children: &mut [Child],
        window: Span,
    ) -> Result<(), Reason> {
        children.iter_mut().for_each(|child| self.book.score(&mut child.estimate));
        if let Some(for_a_move) = self.book.score_and_move(root, window) {
            self.search(root, &mut [], for_a_move)?;
        }
        self.search(root, children, window)
    }

    /// The exact score, without a move.
    pub fn score(&mut self, position: &Position) -> Result<Score, Reason> {
        let mut estimate = Estimate::new(position.clone());
        self.book.score(&mut estimate);
        self.search(&mut estimate, &mut [], Span::EXACT).map(|()| estimate.span.low)
    }

    fn search(
        &mut self,
        root: &mut Estimate,
        children: &mut [Child],
        window: Span,
    ) -> Result<(), Reason> {
        for allowance in doubling(FIRST_ALLOWANCE) {
            let is_open = |child: &Child| !child.estimate.span.is_settled(-window);
            if root.span.is_settled(window) && !children.iter().any(is_open) {
                break;
            }
            // The position's own outcome matters as much as all its moves' together.
            let round = self.narrow(root, window, allowance);
            children.iter_mut().for_each(|child| child.learn_from(root));
            let round = round.and_then(|()| {
                let open = children.iter_mut().filter(|child| is_open(child));
                let shares = share_out(self.engine, open.map(|it| &mut it.estimate), allowance);
                shares.into_iter().try_for_each(|(it, share)| self.narrow(it, -window, share))
            });
            for child in &*children {
                root.learn(Bound::AtLeast(-child.estimate.span.high, child.mv));
            }
            if let Some(best) = children.iter().map(|child| -child.estimate.span.low).max() {
                root.learn(Bound::AtMost(best));
            }
            round?;
        }
        Ok(())
    }

    /// The first move in board order that wins.
    pub fn first_win(&mut self, position: &Position) -> Result<Option<Move>, Reason> {
        let mut root = Estimate::new(position.clone());
        self.settle(&mut root, &mut [], Span::reaching(Score::WIN))?;
        self.first_reaching(&root, Score::WIN, position.legal_moves())
    }

    /// The first of `moves` that scores at least `target`.
    pub fn first_reaching(
        &mut self,
        root: &Estimate,
        target: Score,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Option<Move>, Reason> {
        for mv in moves {
            if root.span.low >= target && root.best.is_none_or(|best| best == mv) {
                return Ok(Some(mv));
            }
            let mut child = root.after(mv);
            self.book.score(&mut child);
            self.search(&mut child, &mut [], -Span::reaching(target))?;
            if -child.span.high >= target {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Of the moves that score at least `target`, the one that a person would try first.
    pub fn natural_defence(
        &mut self,
        root: &Estimate,
        target: Score,
    ) -> Result<Option<Move>, Reason> {
        self.first_reaching(root, target, natural_defences(&root.position))
    }

    /// Plays a won or lost position out, from the move `first` to the winning stone. If the line is
    /// to be `exact`, the winner hurries and the loser delays.
    pub fn play_out(
        &mut self,
        root: &Estimate,
        first: Move,
        exact: bool,
    ) -> Result<Vec<Move>, Reason> {
        let mut line = vec![first];
        let mut current = root.next(first);
        // The winner keeps to the length that has been proved, so the line does not wander.
        let mut span = -root.span;
        while !current.position.is_over() {
            let window = if exact || span.low > Score::DRAW {
                Span::reaching(span.low)
            } else {
                -Span::reaching(-span.high)
            };
            self.settle(&mut current, &mut [], window)?;
            let mv = match (span.low > Score::DRAW, exact) {
                (true, true) => {
                    self.first_reaching(&current, span.low, current.position.legal_moves())?
                }
                (true, false) => current.best_move(),
                (false, true) => self.natural_defence(&current, span.low)?,
                (false, false) => self.natural_defence(&current, current.span.low)?,
            };
            let mv = mv.expect("a position that is not over has a best move");
            line.push(mv);
            span = if exact { -span } else { -current.span };
            current = current.next(mv);
        }
        Ok(line)
    }

    /// One round's work on one position. A few nodes go to the shortest wins, and on an open board
    /// some go to wins by threats. The rest go to the tests that decide the outcome.
    pub(super) fn narrow(
        &mut self,
        estimate: &mut Estimate,
        window: Span,
        allowance: u64,
    ) -> Result<(), Reason> {
        let is_open_board = Facts::of(estimate.position.game()).opens_no_cell;
        if is_open_board
            && estimate.span.is_settled(Span::OUTCOME)
            && window.high > window.low.next_better()
        {
            // Only the distance is left, and wins on open boards are mostly far shorter than the game.
            return self.run_tests(estimate, allowance, |estimate| estimate.shortest_test(window));
        }
        let (at_first, parts) =
            if is_open_board { (FIRST_ALLOWANCE / 8, 128) } else { (FIRST_ALLOWANCE / 2, 32) };
        let for_short_wins = at_first.min(allowance) + allowance / parts;
        self.run_tests(estimate, for_short_wins, |estimate| estimate.shortest_test(window))?;
        // On a large open board the mover's win may never be ruled out, while his loss is easy to prove.
        let seeks_both = |estimate: &Estimate| {
            let open = estimate.span.through(window);
            is_open_board && open.high > Score::DRAW && open.low < Score::DRAW
        };
        let [for_win, for_loss] = match seeks_both(estimate) && self.threats.is_none() {
            true => estimate.split_allowance(self.engine, allowance),
            false => [allowance; 2],
        };
        if is_open_board && self.threats.is_none() {
            self.try_threats(estimate, window, allowance, for_loss)?;
        }
        self.run_tests(estimate, for_win, |estimate| estimate.decisive_test(window))?;
        if seeks_both(estimate) {
            self.run_tests(estimate, for_loss, |estimate| estimate.loss_test(window))?;
        }
        Ok(())
    }

    fn run_tests(
        &mut self,
        estimate: &mut Estimate,
        allowance: u64,
        next_test: impl Fn(&Estimate) -> Option<Score>,
    ) -> Result<(), Reason> {
        self.budget.allow(allowance);
        while let Some(target) = next_test(estimate) {
            let position = (&estimate.position, estimate.plies);
            match self.engine.at_least(position, target, self.threats, &mut self.budget) {
                Ok(bound) => estimate.learn(bound),
                Err(Halt::Paused) => break,
                Err(Halt::Stopped(reason)) => return Err(reason),
            }
        }
        Ok(())
    }
}
