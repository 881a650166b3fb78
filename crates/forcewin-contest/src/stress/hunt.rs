//! Feeding boards to the program until it fails.

use std::collections::VecDeque;
use std::slice;
use std::time::Duration;

use forcewin_view::words::counted;

use super::pace::{self, MOST_BOARDS, Pace};
use super::plan::Group;
use super::run::{Halt, Host, Spared};
use super::shrink;
use super::trial::Trial;
use crate::case::Case;

/// On boards with at most this many stones, a time-out may be plain slowness.
const NEAR_EMPTY: usize = 6;

pub struct Hunt<'a> {
    pub host: &'a dyn Host,
    pub pace: Pace,
    /// The boards that were answered correctly, and the runs that this took.
    pub boards: usize,
    pub runs: usize,
    /// Boards with at most this many stones have proved too slow, and are left out.
    pub spared: usize,
}

pub enum Ending {
    Passed,
    Failed(Box<Trial>),
    /// All was right so far, but the time for these boards is up.
    OutOfTime,
}

/// Groups of boards that wait to be put into inputs.
pub struct Queue<I> {
    taken_back: VecDeque<Group>,
    rest: I,
}

impl<'a> Hunt<'a> {
    pub fn new(host: &'a dyn Host, limit: Option<Duration>) -> Self {
        Self { host, pace: Pace::new(limit), boards: 0, runs: 0, spared: 0 }
    }

    /// Runs the program under the user's limit.
    pub fn trial(&self, cases: Vec<Case>) -> Result<Trial, Halt> {
        Trial::new(self.host, cases, self.pace.limit)
    }

    /// Tries the groups, for as long as the program's work stays within `budget`.
    pub fn through(
        &mut self,
        groups: impl Iterator<Item = Group>,
        budget: Option<Duration>,
    ) -> Result<Ending, Halt> {
        let end = budget.map(|budget| self.pace.work + budget);
        let mut queue = Queue::new(groups);
        while let Some(batch) = queue.take(self.pace.allowance, self.spared) {
            if end.is_some_and(|end| self.pace.work > end) {
                return Ok(Ending::OutOfTime);
            }
            self.host
                .show(format!("Testing: {} right so far", counted(self.boards, "board", "boards")));
            let mut trial = self.trial(batch.concat())?;
            if trial.is_time_out() && self.spare(&trial.cases) {
                queue.take_back(batch);
                continue;
            }
            if trial.is_time_out() && trial.cases.len() > 1 {
                // Either a few boards are to blame, or there were just too many.
                self.pace.overshot(pace::weight(&trial.cases));
                let culprits = shrink::slowest_part(self.host, &self.pace, trial)?;
                trial = self.trial(culprits)?;
                if trial.fault.is_none() {
                    queue.take_back(batch);
                    continue;
                }
            }
            if trial.fault.is_some() {
                return Ok(Ending::Failed(Box::new(trial)));
            }
            self.pace.record(pace::weight(&trial.cases), trial.run.elapsed);
            self.boards += trial.cases.len();
            self.runs += 1;
        }
        Ok(Ending::Passed)
    }

    /// After a time-out, spares a slow program all boards as empty as the emptiest of these.
    fn spare(&mut self, cases: &[Case]) -> bool {
        let stones = |case: &&Case| case.position.stone_count();
        let emptiest = cases.iter().min_by_key(stones).filter(|case| {
            stones(case) <= NEAR_EMPTY && self.pace.is_slow_for(pace::weight(slice::from_ref(case)))
        });
        let Some(emptiest) = emptiest else { return false };
        self.spared = stones(&emptiest);
        self.host.warn(Spared::UpTo(self.spared));
        true
    }
}

impl<I: Iterator<Item = Group>> Queue<I> {
    pub fn new(groups: I) -> Self {
        Self { taken_back: VecDeque::new(), rest: groups }
    }

    /// The next group, and as many more as fit within the weight, without the boards of up to
    /// `spared` stones.
    pub fn take(&mut self, allowance: u64, spared: usize) -> Option<Vec<Group>> {
        let (mut batch, mut weight, mut boards) = (Vec::new(), 0, 0);
        while let Some(mut group) = self.taken_back.pop_front().or_else(|| self.rest.next()) {
            group.retain(|case| case.position.stone_count() > spared);
            (weight, boards) = (weight + pace::weight(&group), boards + group.len());
            if !batch.is_empty() && (weight > allowance || boards > MOST_BOARDS) {
                self.taken_back.push_front(group);
                break;
            }
            batch.extend((!group.is_empty()).then_some(group));
        }
        (!batch.is_empty()).then_some(batch)
    }

    /// Queues a batch that was too large again, a lone group as single boards.
    fn take_back(&mut self, mut batch: Vec<Group>) {
        if batch.len() == 1 {
            batch = batch.concat().into_iter().map(|case| vec![case]).collect();
        }
        batch.into_iter().rev().for_each(|group| self.taken_back.push_front(group));
    }
}
