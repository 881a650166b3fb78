//! What is known so far of a position's score, and which test to make next.

use std::ops::Neg;

use crate::knowledge::threats::Threats;
use crate::rules::{Move, Outcome, Position, Reason, advantage};
use crate::search::{Bound, Engine, Score};

/// The scores from `low` to `high`, both included. A span is either the scores that a position may
/// still have, or a *window*: the scores that a question needs to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub low: Score,
    pub high: Score,
}

impl Span {
    /// As a window: win, draw or loss, whatever the distance.
    pub const OUTCOME: Self = Self { low: Score(-1), high: Score::WIN };
    /// As a window: the exact score.
    pub const EXACT: Self = Self { low: Score(-Score::INFINITE.0), high: Score::INFINITE };

    /// As a window: whether the score reaches `target`.
    pub fn reaching(target: Score) -> Self {
        Self { low: target.next_worse(), high: target }
    }

    /// The one score that is left, if there is only one.
    pub fn exact(self) -> Option<Score> {
        (self.low == self.high).then_some(self.low)
    }

    /// The span as seen through a window, beyond either end of which all scores look alike.
    pub fn through(self, window: Self) -> Self {
        let clamp = |score: Score| score.clamp(window.low, window.high);
        Self { low: clamp(self.low), high: clamp(self.high) }
    }

    pub fn is_settled(self, window: Self) -> bool {
        self.through(window).exact().is_some()
    }

    /// The outcome that all these scores share. If they differ, it is unknown for the reason
    /// `otherwise`.
    pub fn outcome(self, otherwise: Reason) -> Outcome {
        match self.through(Self::OUTCOME).exact() {
            Some(Score::WIN) => Outcome::Win,
            Some(Score::DRAW) => Outcome::Draw,
            Some(_) => Outcome::Loss,
            None => Outcome::Unknown(otherwise),
        }
    }
}

impl Neg for Span {
    type Output = Self;

    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

/// A position, and the scores that it may still have.
pub(super) struct Estimate {
    pub position: Position,
    /// The plies left in the game, from which [scores](Score) are counted. A move leaves one fewer.
    pub plies: usize,
    pub span: Span,
    /// A move that scores at least `span.low`. Without one, any move does.
    pub best: Option<Move>,
    pub restricted: Restricted,
}

/// How far the searches by threats have got with one position.
#[derive(Default)]
pub(super) struct Restricted {
    /// An estimate for each of the [restricted searches](super::restricted), once they have begun.
    /// Its scores count only wins by that search's threats.
    pub estimates: Vec<Estimate>,
    /// The threats by which the side to move wins, if one of these searches has shown that he does.
    pub won_by: Option<Threats>,
}

impl Estimate {
    pub fn new(position: Position) -> Self {
        Self::counting_from(position.most_plies(), position)
    }

    fn counting_from(plies: usize, position: Position) -> Self {
        let (low, high, best) = match position.winner() {
            Some(_) => (Score::loss_in(0, plies), Score::loss_in(0, plies), None),
            None if position.is_over() => (Score::DRAW, Score::DRAW, None),
            None if position.is_after_pass() => {
                (Score::DRAW, Score::win_in(1, plies), Some(Move::Pass))
            }
            None => (Score::loss_in(1, plies), Score::win_in(1, plies), None),
        };
        Self { position, plies, span: Span { low, high }, best, restricted: Restricted::default() }
    }

    /// The same position, with nothing known of it.
    pub fn afresh(&self) -> Self {
        Self::counting_from(self.plies, self.position.clone())
    }

    /// The estimate of the position after a legal move, with nothing known of it.
    pub fn next(&self, mv: Move) -> Self {
        Self::counting_from(self.plies - 1, self.position.play(mv).expect("the move is legal"))
    }

    /// Like [`Self::next`], but with one bound: no move scores more than this position can.
    pub fn after(&self, mv: Move) -> Self {
        let mut child = self.next(mv);
        child.span.low = child.span.low.max(-self.span.high);
        child
    }

    /// A move that scores at least `span.low`.
    pub fn best_move(&self) -> Option<Move> {
        self.best.or_else(|| self.position.any_move())
    }

    /// The nodes for seeking the mover's win, and for seeking his loss. The likelier of the two
    /// gets the whole `allowance`, and the other a fraction of it.
    pub fn split_allowance(&self, engine: &mut dyn Engine, allowance: u64) -> [u64; 2] {
        /// With fewer nodes, a guess would cost more than it saves.
        const WORTH_ASKING: u64 = 512;
        const LONG: u64 = 1 << 20;
        if allowance < WORTH_ASKING {
            return [allowance; 2];
        }
        let parts = match engine.outlook(&self.position).map(|[ours, theirs]| ours - theirs) {
            Some(..0.0) => [1, 16],
            Some(..3.0) => [1, 6],
            Some(..5.0) => [1, 2],
            Some(9.0..) => [3, 1],
            Some(_) => [1, 1],
            None if allowance < 8 * WORTH_ASKING => [1, 1],
            None => match advantage(&self.position) {
                ..0.8 => [6, 1],
                ..1.0 => [1, 1],
                _ => [1, 6],
            },
        };
        // The longer a search lasts, the less likely is a win that the other side has been hiding.
        let doubt = if allowance >= LONG { 4 } else { 1 };
        parts.map(|parts| allowance / if parts > 1 { parts * doubt } else { 1 })
    }

    pub fn learn(&mut self, bound: Bound) {
        match bound {
            Bound::AtLeast(score, mv) if score > self.span.low => {
                (self.span.low, self.best) = (score, Some(mv));
            }
            Bound::AtLeast(..) => {}
            Bound::AtMost(score) => self.span.high = self.span.high.min(score),
        }
        debug_assert!(self.span.low <= self.span.high, "{:?}", self.position);
    }

    /// The test for the shortest win, by either side, that is still open and bears on `window`.
    /// Such tests are cheap at first, and find a short win on a board too large to search to the end.
    pub fn shortest_test(&self, window: Span) -> Option<Score> {
        let Span { low, high } = self.span;
        let seen = self.span.through(window);
        let win = seen.high > Score::DRAW;
        let loss = seen.low < Score::DRAW;
        match (win, loss) {
            _ if seen.exact().is_some() => None,
            (true, true) if high < -low => Some(low.next_better()),
            (true, _) => Some(high),
            (false, _) => Some(low.next_better()),
        }
    }

    /// The open test in `window` whose target is nearest to a draw. Its answer rules out the most
    /// scores.
    pub fn decisive_test(&self, window: Span) -> Option<Score> {
        let Span { low, high } = self.span.through(window);
        (low < high).then(|| Score::WIN.clamp(low.next_better(), high))
    }

    /// The test of whether the position is lost at all, if that is still open in `window`.
    pub fn loss_test(&self, window: Span) -> Option<Score> {
        let Span { low, high } = self.span.through(window);
        (low < Score::DRAW && high >= Score::DRAW).then_some(Score::DRAW)
    }
}

/// Each of the `open` estimates with its share of the `allowance`. Half is shared evenly. Where the model
/// foresees their work, the easy ones come first and get more of the other half, so that many hopeless ones
/// do not starve them.
pub(super) fn share_out<'a>(
    engine: &mut dyn Engine,
    open: impl Iterator<Item = &'a mut Estimate>,
    allowance: u64,
) -> Vec<(&'a mut Estimate, u64)> {
    /// With smaller shares, a guess would cost more than it saves.
    const WORTH_ASKING: u64 = 32;
    /// What a win's work grows by if the loser moves first, as a logarithm.
    const PER_TURN: f32 = 3.5;
    let open = Vec::from_iter(open);
    let even = allowance / open.len().max(1) as u64;
    let mut work = |estimate: &Estimate| {
        let outlook = (even >= WORTH_ASKING).then(|| engine.outlook(&estimate.position));
        outlook.flatten().map_or(0.0, |[ours, theirs]| ours.min(theirs + PER_TURN))
    };
    let mut open = Vec::from_iter(open.into_iter().map(|it| (work(it), it)));
    open.sort_by(|one, other| one.0.total_cmp(&other.0));
    let least = open.first().map_or(0.0, |first| first.0);
    let weight = |work: f32| 1.0 / ((2.0 + work - least) * (2.0 + work - least));
    let total: f32 = open.iter().map(|it| weight(it.0)).sum();
    let share = |work| even / 2 + (allowance as f32 / 2.0 * weight(work) / total) as u64;
    Vec::from_iter(open.into_iter().map(|(work, it)| (it, share(work))))
}
