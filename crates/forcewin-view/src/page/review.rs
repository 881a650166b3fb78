//! Who had a forced win at each move of a game and what the chances were, filled in as it is found.

use forcewin::internal::Deadline;
use forcewin::{Player, Reason};
use forcewin_analysis::review::{Finding, Review, Value};
use serde::Serialize;

use super::refusal::Refusal;
use super::results::{Results, favours};
use super::work::Work;
use crate::json::{NamedMove, to_line};
use crate::review::Phrases;

/// The nodes for each position in the first round.
const FIRST_NODES: u64 = 2000;
/// The nodes for each estimate before the first round, and before the second.
const ESTIMATE_NODES: [u64; 2] = [300, 4000];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Review"))]
pub(super) struct Line {
    /// For the position before each move, and for the last one.
    places: Vec<Standing>,
    summary: Vec<String>,
    /// The moves that have cost most by estimate.
    costly: Vec<Costly>,
    /// How many positions a limit has left unknown.
    open: usize,
    /// The nodes for each of those in the latest round. A request with this option goes on from there.
    nodes: u64,
    done: bool,
    stopped: Option<String>,
    results: Results,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Costly {
    ply: usize,
    words: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Standing {
    /// The side that has a forced win, `draw` or `unknown`.
    #[cfg_attr(test, ts(type = "Player | 'draw' | 'unknown'"))]
    favours: String,
    /// x's chance, which is an estimate if it favours `unknown`.
    chance: Option<f64>,
    best: Option<NamedMove>,
    /// The verdict on the move that was played in this position.
    verdict: Option<String>,
    remark: String,
}

pub fn review(Work { solver, history, time, publish }: Work<'_>) -> Result<String, Refusal> {
    let mut review = Review::new(&history.start, &history.moves).expect("the moves are legal");
    for (ply, known) in history.options.known.iter().enumerate() {
        if let Some(known) = known {
            review.assume(ply, known.parse().ok());
        }
    }
    let deadline = Deadline::after(time);
    let (mut nodes, mut estimates) = (FIRST_NODES, ESTIMATE_NODES.into_iter());
    loop {
        if let Some(playouts) = estimates.next() {
            let each = deadline.left().map(|left| left / (2 * review.values().len() as u32));
            review.estimate(solver, playouts, each);
            publish(line(&review, nodes, false));
        } else {
            nodes = nodes.max(history.options.nodes);
        }
        review.deepen(solver, nodes, deadline.left());
        let may_go_on = review.open_positions().all(|reason| reason == Reason::Nodes);
        if review.stopped().is_none() || !may_go_on {
            return Ok(line(&review, nodes, true));
        }
        publish(line(&review, nodes, false));
        nodes = nodes.saturating_mul(2);
    }
}

fn line(review: &Review, nodes: u64, done: bool) -> String {
    let phrases = Phrases(review);
    let before = |found: Finding<'_>| Standing {
        verdict: Some(found.verdict().to_string()),
        remark: phrases.remark(found),
        ..Standing::new(found.before)
    };
    let places = review.findings().map(before).chain([Standing::new(review.last())]).collect();
    let summary = [phrases.result()].into_iter().chain(phrases.turning_point()).collect();
    let costly = review.costly_moves().into_iter();
    let costly =
        costly.map(|found| Costly { ply: found.ply, words: phrases.cost(found) }).collect();
    let stopped = review.open_positions().find(|&reason| reason != Reason::Nodes);
    let (open, stopped) = (review.open_positions().count(), stopped.map(|it| it.to_string()));
    let results = review.values().iter().fold(Results::default(), |all, it| {
        all.with(&it.position, it.outcome).after(&it.position, it.best_move, it.outcome)
    });
    to_line(&Line { places, summary, costly, open, nodes, done, stopped, results })
}

impl Standing {
    fn new(value @ Value { position, outcome, best_move, .. }: &Value) -> Self {
        let best = best_move.map(|cell| NamedMove::new(position.game(), cell));
        Self {
            favours: favours(position.turn(), *outcome),
            chance: value.chance_of(Player::X),
            best,
            verdict: None,
            remark: String::new(),
        }
    }
}
