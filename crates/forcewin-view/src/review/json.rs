//! A review for programs.

use forcewin_analysis::review::{Finding, Review, Verdict};
use serde::Serialize;

use crate::json::{Board, Ending, NamedMove, to_line};

#[derive(Serialize)]
struct Reviewed {
    ply: usize,
    #[serde(flatten)]
    position: Board,
    #[serde(flatten)]
    before: Ending,
    #[serde(rename = "move")]
    best_move: Option<NamedMove>,
    played: NamedMove,
    after: String,
    verdict: String,
    chance: Option<f64>,
    chance_after: Option<f64>,
    advised_move: Option<NamedMove>,
}

#[derive(Serialize)]
struct Closing {
    summary: Summary,
}

#[derive(Serialize)]
struct Summary {
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    line: usize,
    plies: usize,
    #[serde(flatten)]
    position: Board,
    #[serde(flatten)]
    last: Ending,
    winner: Option<String>,
    losing_ply: Option<usize>,
    lost_by_ply: Option<usize>,
    unknown: usize,
    costly_plies: Vec<usize>,
}

/// A line for each move of the game that starts on `line`, and one for the summary, which names the
/// game's `source` if there are several.
pub fn json(review: &Review, line: usize, source: Option<&str>) -> String {
    let (position, losing) = (&review.last().position, review.losing_move());
    let proved = losing.filter(|found| found.verdict() == Verdict::GivenAway);
    let summary = Summary {
        source: source.map(String::from),
        line,
        plies: review.findings().len(),
        position: position.into(),
        last: review.last().outcome.into(),
        winner: review.winner().map(|winner| winner.to_string()),
        losing_ply: proved.map(|found| found.ply),
        lost_by_ply: review.winner().map(|_| losing.map_or(0, |found| found.ply)),
        unknown: review.open_positions().count(),
        costly_plies: review.costly_moves().iter().map(|found| found.ply).collect(),
    };
    review.findings().map(reviewed).chain([to_line(&Closing { summary })]).collect()
}

fn reviewed(found: Finding) -> String {
    let position = &found.before.position;
    let game = position.game();
    to_line(&Reviewed {
        ply: found.ply,
        position: position.into(),
        before: found.before.outcome.into(),
        best_move: found.before.best_move.map(|cell| NamedMove::new(game, cell)),
        played: NamedMove::new(game, found.played),
        after: found.after.to_string(),
        verdict: found.verdict().to_string(),
        chance: found.before.chance,
        chance_after: found.chance_after,
        advised_move: found.before.advised_move.map(|mv| NamedMove::new(game, mv)),
    })
}
