//! Finding a small input on which someone's solution fails, and the mistake behind it.

mod diagnose;
mod hunt;
mod pace;
mod plan;
mod reasons;
mod run;
mod shrink;
mod text;
mod trial;

use std::time::Duration;

use forcewin::{Cell, Game, Position};
use forcewin_view::diagram::Palette;

use crate::case;
use crate::lines::Lines;
use diagnose::Diagnosis;
use hunt::{Ending, Hunt};
use plan::Plan;
pub use run::{Capture, Crash, End, Halt, Host, Run, Spared};
use trial::{Fault, Trial};

const RANDOM_BOARDS: usize = 20_000;

/// The time after which a slow program is spared the rest of each kind of board.
const AIMED_TIME: Duration = Duration::from_secs(10);
const RANDOM_TIME: Duration = Duration::from_secs(3);
const EMPTIEST_TIME: Duration = Duration::from_secs(1);

pub enum Report {
    /// So many boards, in so many runs, were all answered correctly.
    Passed {
        boards: usize,
        runs: usize,
    },
    Failed(Box<Counterexample>),
}

/// The smallest input on which the program was seen to fail.
pub struct Counterexample {
    trial: Trial,
    diagnosis: Option<Diagnosis>,
}

/// Tries the program, with so much `time` for each run. After the aimed boards come `count` random
/// ones, or as many as suit its speed.
pub fn stress(
    host: &dyn Host,
    seed: u64,
    count: Option<usize>,
    time: Option<Duration>,
) -> Result<Report, Halt> {
    let lines = Lines::new(Game::POJ1568);
    let (mut plan, mut hunt) = (Plan::new(&lines, seed), Hunt::new(host, time));
    let aimed = plan.aimed();
    let unless_counted = |time| count.is_none().then_some(time);
    let mut ending = hunt.through(aimed.iter().cloned(), unless_counted(AIMED_TIME))?;
    if matches!(ending, Ending::OutOfTime) {
        host.warn(Spared::SomeAimed);
    }
    if !matches!(ending, Ending::Failed(_)) {
        let random = plan.random(count.unwrap_or(RANDOM_BOARDS));
        ending = hunt.through(random, unless_counted(RANDOM_TIME))?;
    }
    if !matches!(ending, Ending::Failed(_)) {
        ending = hunt.through(plan.emptiest(), Some(EMPTIEST_TIME))?;
    }
    let Ending::Failed(found) = ending else {
        return Ok(Report::Passed { boards: hunt.boards, runs: hunt.runs });
    };
    let trial = shrink::shrink(host, &hunt.pace, *found)?;
    let diagnosis = diagnose::diagnose(&mut hunt, &trial, &lines, aimed)?;
    Ok(Report::Failed(Box::new(Counterexample { trial, diagnosis })))
}

impl Counterexample {
    /// The input, as the program got it.
    pub fn input(&self) -> String {
        case::input(&self.trial.cases)
    }

    /// For a wrong answer, the position whose explanation says more, and the move to ask about.
    pub fn to_explain(&self) -> Option<(&Position, Option<Cell>)> {
        let Some(Fault::Wrong(index)) = self.trial.fault else { return None };
        let case = &self.trial.cases[index];
        Some((&case.position, reasons::telling_move(case, self.trial.replies[index])))
    }

    /// What went wrong, with these `closing` lines.
    pub fn text(&self, closing: &str, palette: &Palette) -> String {
        text::failure(&self.trial, self.diagnosis, closing, palette)
    }
}
