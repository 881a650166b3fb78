//! The solver's move in a game against the user.

use std::time::Duration;

use forcewin_analysis::advice::AdvisedMove;
use forcewin_analysis::play::{Effort, Level, Opponent};
use forcewin_analysis::tree::KeptTree;
use serde::Serialize;

use super::refusal::Refusal;
use super::results::Results;
use super::work::Work;
use crate::json::{NamedMove, to_line};

const THINKING_TIME: Duration = Duration::from_secs(2);
/// What an idle machine searches in a small part of that time.
const LEAST_NODES: u64 = 100_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Reply {
    #[serde(rename = "move")]
    place: NamedMove,
    solved: bool,
    outcome: String,
    plies: Option<usize>,
    results: Results,
}

pub fn reply(Work { solver, history, time, .. }: Work<'_>) -> Result<String, Refusal> {
    let time = time.map_or(THINKING_TIME, |time| time.min(THINKING_TIME));
    let least_nodes = (LEAST_NODES as f32 * time.div_duration_f32(THINKING_TIME)) as u64;
    let effort = Effort { usual_time: time, least_nodes, ..Effort::of(time) };
    let level = history.options.level.map_or(Ok(Level::HIGHEST), Level::new);
    let level = level.map_err(|error| Refusal::bad_input(error.to_string()))?;
    let AdvisedMove { mv, outcome, plies, .. } =
        Opponent { level, seed: history.options.seed.into() }
            .play((solver, &mut KeptTree::default()), &history.position, (effort, &[]), &mut |_| ())
            .ok_or_else(|| Refusal::bad_input("the game is over, so there is no move to make"))?;
    let solved = outcome.reason().is_none();
    if !solved && solver.watched_by().is_interrupted() {
        return Err(Refusal::busy());
    }
    let place = NamedMove::new(history.position.game(), mv);
    let results = Results::default().after(&history.position, Some(mv), outcome);
    Ok(to_line(&Reply { place, solved, outcome: outcome.to_string(), plies, results }))
}
