//! Making a failing input as small as it can be: first fewer boards, then fewer empty cells, which
//! leave a game tree that is small enough to follow by hand.

use std::time::Duration;

use forcewin::internal::Deadline;
use forcewin::{Cell, Position, Solver};

use super::pace::{self, Pace};
use super::plan::solved;
use super::run::{End, Halt, Host};
use super::trial::{Fault, Trial};
use crate::case::Case;
use forcewin_view::words::counted;

/// After this time, the smallest failure so far has to do.
const FEWER_TIME: Duration = Duration::from_secs(15);
const FULLER_TIME: Duration = Duration::from_secs(3);

/// How many of the wrongly answered boards are tried alone.
const LONE_TRIES: usize = 8;

struct Shrinker<'a> {
    host: &'a dyn Host,
    pace: &'a Pace,
    best: Trial,
    limit: Option<Duration>,
    deadline: Deadline,
}

/// The smallest input that was found to fail in the same way.
pub fn shrink(host: &dyn Host, pace: &Pace, failure: Trial) -> Result<Trial, Halt> {
    // A time-out comes from `slowest_part`, and each further try would take the whole limit.
    if failure.is_time_out() {
        return Ok(failure);
    }
    let mut shrinker = Shrinker::new(host, pace, failure);
    shrinker.drop_boards()?;
    shrinker.deadline = Deadline::after(FULLER_TIME);
    let mut solver = Solver::new();
    while shrinker.add_stones(&mut solver)? {
        shrinker.drop_boards()?;
    }
    Ok(shrinker.best)
}

/// A few boards of an input that timed out, which still take a good part of the limit.
pub fn slowest_part(host: &dyn Host, pace: &Pace, time_out: Trial) -> Result<Vec<Case>, Halt> {
    let mut shrinker = Shrinker::new(host, pace, time_out);
    shrinker.drop_boards()?;
    Ok(shrinker.best.cases)
}

impl<'a> Shrinker<'a> {
    fn new(host: &'a dyn Host, pace: &'a Pace, best: Trial) -> Self {
        let limit =
            if matches!(best.run.end, End::TimedOut(_)) { pace.short_limit() } else { pace.limit };
        Self { host, pace, best, limit, deadline: Deadline::after(FEWER_TIME) }
    }

    /// Takes the first candidate that fails too, if there is one in time.
    fn take_first(
        &mut self,
        candidates: impl IntoIterator<Item = Vec<Case>>,
    ) -> Result<bool, Halt> {
        self.host.show(format!("Shrinking: {}", counted(self.best.cases.len(), "board", "boards")));
        for cases in candidates.into_iter().take_while(|_| !self.deadline.has_passed()) {
            let trial = Trial::new(self.host, cases, self.limit)?;
            if trial.fails_like(&self.best) {
                self.best = trial;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Drops ever shorter stretches of boards, until no single one can go (Zeller's ddmin).
    fn drop_boards(&mut self) -> Result<(), Halt> {
        if self.best.cases.len() > 1 {
            let mut alone: Vec<_> = self.best.misjudged().collect();
            alone.sort_by_key(|cases| pace::weight(cases));
            self.take_first(alone.into_iter().take(LONE_TRIES))?;
        }
        let mut stretch = self.best.cases.len().div_ceil(2);
        while self.best.cases.len() > 1 && stretch > 0 {
            let cases = self.best.cases.clone();
            let without =
                |start| [&cases[..start], &cases[cases.len().min(start + stretch)..]].concat();
            if self.take_first((0..cases.len()).step_by(stretch).map(without))? {
                stretch = stretch.min(self.best.cases.len().div_ceil(2));
            } else {
                stretch /= 2;
            }
        }
        Ok(())
    }

    /// Adds an x and an o to every board at once, which keeps alike boards alike, or else to one.
    fn add_stones(&mut self, solver: &mut Solver) -> Result<bool, Halt> {
        let cases = self.best.cases.clone();
        let cells: Vec<_> = cases[0].position.game().cells().collect();
        let pairs: Vec<_> =
            cells.iter().flat_map(|&x| cells.iter().map(move |&o| [x, o])).collect();
        let mut ranges = vec![(0, cases.len())];
        ranges.extend((0..cases.len()).filter(|_| cases.len() > 1).map(|index| (index, index + 1)));
        let changes =
            ranges.into_iter().flat_map(|range| pairs.iter().map(move |&pair| (range, pair)));
        let candidates = changes.filter_map(|((start, end), pair)| {
            let mut cases = cases.clone();
            for case in &mut cases[start..end] {
                *case = solved(solver, with_pair(&case.position, pair)?);
            }
            Some(cases)
        });
        if cases.len() > 1 || !matches!(self.best.fault, Some(Fault::Wrong(_))) {
            return self.take_first(candidates);
        }
        // All candidates first go into one input. Only those that it gets wrong are tried alone.
        let together: Vec<_> = candidates.flatten().collect();
        if together.is_empty() {
            return Ok(false);
        }
        let screened = Trial::new(self.host, together, self.pace.limit)?;
        if screened.replies.is_empty() {
            return self.take_first(screened.cases.into_iter().map(|case| vec![case]));
        }
        self.take_first(screened.misjudged())
    }
}

fn with_pair(position: &Position, [x, o]: [Cell; 2]) -> Option<Position> {
    position.play(x).ok()?.play(o).ok().filter(|next| !next.is_over())
}
