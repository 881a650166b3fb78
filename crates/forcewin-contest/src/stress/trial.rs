//! A run of the program, compared with the answers.

use std::mem;
use std::time::Duration;

use forcewin::Cell;

use super::run::{Crash, End, Halt, Host, Run};
use crate::case::{self, Case, Reply};

/// A time-out counts as endless output if the program wrote this many bytes to standard error.
const CHATTER: usize = 1 << 20;

pub struct Trial {
    pub cases: Vec<Case>,
    pub run: Run,
    /// The program's answers, if it gave exactly one for each board.
    pub replies: Vec<Reply>,
    pub fault: Option<Fault>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    EndlessOutput,
    EndlessErrors,
    TimeOut(Duration),
    Crash(Crash),
    Unread,
    MissingLines,
    ExtraLines,
    /// These two hold the index of the first such line.
    BadLine(usize),
    Wrong(usize),
}

impl Trial {
    pub fn new(host: &dyn Host, cases: Vec<Case>, limit: Option<Duration>) -> Result<Self, Halt> {
        let run = host.run(case::input(&cases), limit)?;
        let (replies, fault) = match replies(&run, cases.len()) {
            Ok(replies) => {
                let wrong =
                    cases.iter().zip(&replies).position(|(case, &reply)| case.answer != reply);
                (replies, wrong.map(Fault::Wrong))
            }
            Err(fault) => (Vec::new(), Some(fault)),
        };
        let is_explained = !run.has_read && matches!(run.end, End::Succeeded);
        let fault = fault.map(|fault| if is_explained { Fault::Unread } else { fault });
        Ok(Self { cases, run, replies, fault })
    }

    /// Whether both have the same kind of fault.
    pub fn fails_like(&self, other: &Self) -> bool {
        let kind = |trial: &Self| trial.fault.as_ref().map(mem::discriminant);
        kind(self) == kind(other)
    }

    pub fn is_time_out(&self) -> bool {
        matches!(self.fault, Some(Fault::TimeOut(_)))
    }

    /// Each board with the program's answer to it.
    pub fn answered(&self) -> impl Iterator<Item = (Case, Reply)> {
        self.cases.iter().cloned().zip(self.replies.iter().copied())
    }

    /// The boards that got a wrong answer, each as an input of its own.
    pub fn misjudged(&self) -> impl Iterator<Item = Vec<Case>> {
        self.answered().filter(|(case, reply)| case.answer != *reply).map(|(case, _)| vec![case])
    }
}

fn replies(run: &Run, boards: usize) -> Result<Vec<Reply>, Fault> {
    let lines = run.out.lines();
    match run.end {
        _ if run.out.is_flooded => Err(Fault::EndlessOutput),
        _ if run.err.is_flooded => Err(Fault::EndlessErrors),
        End::TimedOut(_) if lines.len() > 2 * boards + 2 => Err(Fault::EndlessOutput),
        End::TimedOut(_) if run.err.total > CHATTER => Err(Fault::EndlessErrors),
        End::TimedOut(limit) => Err(Fault::TimeOut(limit)),
        End::Crashed(ref crash) => Err(Fault::Crash(crash.clone())),
        _ if lines.len() < boards => Err(Fault::MissingLines),
        _ if lines.len() > boards => Err(Fault::ExtraLines),
        _ => (0..boards).map(|index| parse(&lines[index]).ok_or(Fault::BadLine(index))).collect(),
    }
}

/// Reads a line that is spelled exactly as the statement asks.
fn parse(line: &str) -> Option<Reply> {
    let cell = || {
        let (row, column) = line.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        Some(Cell::new(row.parse().ok()?, column.parse().ok()?))
    };
    Some(cell()).filter(|&reply| case::spelled(reply) == line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_statements_spelling_is_an_answer() {
        assert_eq!(parse("#####"), Some(None));
        assert_eq!(parse("(0,3)"), Some(Some(Cell::new(0, 3))));
        for line in ["", "####", "######", "(0, 3)", "(0,3) ", "0,3", "(+0,3)", "(00,3)", "(-1,-1)"]
        {
            assert_eq!(parse(line), None, "{line}");
        }
    }
}
