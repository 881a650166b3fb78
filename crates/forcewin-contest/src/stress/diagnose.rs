//! Naming the mistake behind a wrong answer, where the evidence allows it.

use std::collections::HashSet;
use std::time::Duration;

use forcewin::internal::Deadline;

use super::hunt::{Hunt, Queue};
use super::pace;
use super::plan::Group;
use super::run::Halt;
use super::trial::{Fault, Trial};
use crate::case::{Case, Reply};
use crate::lines::Lines;
use crate::mistake::Mistake;

/// A mistake is named only if it predicts every answer, on at least this many different boards,
/// of which at least this many were answered wrongly.
const FEWEST_BOARDS: usize = 50;
const FEWEST_WRONG: usize = 4;

/// How often a failure has to repeat before anything is concluded from it.
const REPEATS: usize = 3;

const EVIDENCE_TIME: Duration = Duration::from_secs(4);

#[derive(Clone, Copy)]
pub enum Diagnosis {
    Known {
        mistake: Mistake,
        boards: usize,
        wrong: usize,
    },
    /// The board is answered correctly alone, and wrongly after another.
    KeptState,
    /// The same input does not always get the same answers.
    Unsteady,
}

pub fn diagnose(
    hunt: &mut Hunt<'_>,
    failure: &Trial,
    lines: &Lines,
    aimed: Vec<Group>,
) -> Result<Option<Diagnosis>, Halt> {
    let Some(Fault::Wrong(index)) = failure.fault else { return Ok(None) };
    hunt.host.show("Looking for the cause".into());
    let mut is_right_alone = failure.cases.len() > 1;
    for _ in 0..REPEATS {
        if hunt.trial(failure.cases.clone())?.replies != failure.replies {
            return Ok(Some(Diagnosis::Unsteady));
        }
        is_right_alone =
            is_right_alone && hunt.trial(vec![failure.cases[index].clone()])?.fault.is_none();
    }
    if is_right_alone {
        // A first board cannot have been affected by anything kept.
        return Ok((index > 0).then_some(Diagnosis::KeptState));
    }
    // The aimed boards tell the known mistakes apart, so the program answers as many as it can.
    let mut evidence: Vec<_> = failure.answered().collect();
    let (mut queue, deadline) = (Queue::new(aimed.into_iter()), Deadline::after(EVIDENCE_TIME));
    while !deadline.has_passed()
        && let Some(batch) = queue.take(hunt.pace.allowance, hunt.spared)
    {
        let trial = hunt.trial(batch.concat())?;
        hunt.pace.record(pace::weight(&trial.cases), trial.run.elapsed);
        evidence.extend(trial.answered());
    }
    Ok(sole_fit(lines, &evidence))
}

/// The mistake that predicts every answer, if just one does and there is enough evidence.
fn sole_fit(lines: &Lines, evidence: &[(Case, Reply)]) -> Option<Diagnosis> {
    let count = |only_wrong: bool| {
        let counted = evidence.iter().filter(|(case, reply)| !only_wrong || case.answer != *reply);
        counted.map(|(case, _)| &case.position).collect::<HashSet<_>>().len()
    };
    let (boards, wrong) = (count(false), count(true));
    let fits = |mistake: &Mistake| {
        evidence.iter().all(|(case, reply)| mistake.predict(lines, case) == *reply)
    };
    let fitting: Vec<_> = Mistake::all(lines.game).into_iter().filter(fits).collect();
    match fitting[..] {
        [mistake] if boards >= FEWEST_BOARDS && wrong >= FEWEST_WRONG => {
            Some(Diagnosis::Known { mistake, boards, wrong })
        }
        _ => None,
    }
}
