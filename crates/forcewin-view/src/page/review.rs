//! Who had a forced win at each move of a game, filled in as it is found.

use forcewin::internal::{Deadline, doubling};
use forcewin::{Outcome, Reason};
use forcewin_analysis::review::{Finding, Review, Value};
use serde::Serialize;

use super::refusal::Refusal;
use super::work::Work;
use crate::json::{NamedMove, to_line};
use crate::review::Phrases;

/// The nodes for each position in the first round.
const FIRST_NODES: u64 = 2000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Review"))]
pub(super) struct Line {
    /// For the position before each move, and for the last one.
    places: Vec<Place>,
    summary: Vec<String>,
    done: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Place {
    /// The side that has a forced win, `draw` or `unknown`.
    #[cfg_attr(test, ts(type = "Player | 'draw' | 'unknown'"))]
    favours: String,
    best: Option<NamedMove>,
    /// The verdict on the move that was played in this position.
    verdict: Option<String>,
    remark: String,
}

pub fn review(Work { solver, history, time, publish }: Work<'_>) -> Result<String, Refusal> {
    let mut review = Review::new(&history.start, &history.moves).expect("the moves are legal");
    let deadline = Deadline::after(time);
    for nodes in doubling(FIRST_NODES) {
        review.deepen(solver, nodes, deadline.left());
        let may_go_on = review.open_positions().all(|reason| reason == Reason::Nodes);
        if review.stopped().is_none() || !may_go_on {
            break;
        }
        publish(line(&review, false));
    }
    Ok(line(&review, true))
}

fn line(review: &Review, done: bool) -> String {
    let phrases = Phrases(review);
    let before = |found: Finding<'_>| Place {
        verdict: Some(found.verdict().to_string()),
        remark: phrases.remark(found),
        ..Place::new(found.before)
    };
    let places = review.findings().map(before).chain([Place::new(review.last())]).collect();
    let summary = [phrases.result()].into_iter().chain(phrases.turning_point()).collect();
    to_line(&Line { places, summary, done })
}

impl Place {
    fn new(Value { position, outcome, best_move, .. }: &Value) -> Self {
        let favours = match outcome {
            Outcome::Win => position.turn().to_string(),
            Outcome::Loss => position.turn().opponent().to_string(),
            other => other.to_string(),
        };
        let best = best_move.map(|cell| NamedMove::new(position.game(), cell));
        Self { favours, best, verdict: None, remark: String::new() }
    }
}
