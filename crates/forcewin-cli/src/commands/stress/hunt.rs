//! Feeding boards to the program until it fails.

use std::collections::VecDeque;
use std::slice;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::pace::{self, MOST_BOARDS, Pace};
use super::plan::Group;
use super::program::{Halt, Program};
use super::shrink;
use super::trial::Trial;
use crate::cases::{Case, stone_count};
use crate::report::{self, counted};

/// On boards with at most this many stones, a time-out may be plain slowness.
const NEAR_EMPTY: usize = 6;

pub struct Hunt<'a> {
    program: &'a Program,
    pub pace: Pace,
    /// The boards that were answered correctly, and the runs that this took.
    pub boards: usize,
    pub runs: usize,
    /// Boards with at most this many stones have proved too slow, and are left out.
    pub spared: usize,
    progress: ProgressBar,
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
    pub fn new(program: &'a Program, limit: Option<Duration>) -> Self {
        let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
        let progress =
            ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { program, pace: Pace::new(limit), boards: 0, runs: 0, spared: 0, progress }
    }

    /// Tells a terminal what is going on.
    pub fn show(&self, message: String) {
        self.progress.set_message(message);
    }

    pub fn warn(&self, text: &str) {
        self.progress.suspend(|| report::print(&report::warning(text)));
    }

    /// Runs the program under the user's limit.
    pub fn trial(&self, cases: Vec<Case>) -> Result<Trial, Halt> {
        self.trial_within(cases, self.pace.limit)
    }

    pub fn trial_within(&self, cases: Vec<Case>, limit: Option<Duration>) -> Result<Trial, Halt> {
        Trial::new(self.program, cases, limit)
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
            self.show(format!("Testing: {} right so far", counted(self.boards, "board", "boards")));
            let mut trial = self.trial(batch.concat())?;
            if trial.is_time_out() && self.spare(&trial.cases) {
                queue.take_back(batch);
                continue;
            }
            if trial.is_time_out() && trial.cases.len() > 1 {
                // Either a few boards are to blame, or there were just too many.
                self.pace.overshot(pace::weight(&trial.cases));
                let culprits = shrink::slowest_part(self, trial)?;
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
        let stones = |case: &&Case| stone_count(&case.position);
        let emptiest = cases.iter().min_by_key(stones).filter(|case| {
            stones(case) <= NEAR_EMPTY && self.pace.is_slow_for(pace::weight(slice::from_ref(case)))
        });
        let Some(emptiest) = emptiest else { return false };
        self.spared = stones(&emptiest);
        self.warn(&format!(
            "boards of up to {} stones are left out: the program is too slow for them, as it may \
             be for a judge; a longer --time brings them back",
            self.spared
        ));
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
            group.retain(|case| stone_count(&case.position) > spared);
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
