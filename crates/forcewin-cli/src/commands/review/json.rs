//! A review for programs. The keys come out in the order of the fields.

use serde::Serialize;

use super::findings::{self, Finding, Review};
use crate::json::{Move, Verdict, to_line};

#[derive(Serialize)]
struct Reviewed {
    ply: usize,
    game: String,
    board: String,
    turn: String,
    #[serde(flatten)]
    before: Verdict,
    #[serde(rename = "move")]
    best_move: Option<Move>,
    played: Move,
    after: String,
    verdict: findings::Verdict,
}

#[derive(Serialize)]
struct Closing {
    summary: Summary,
}

#[derive(Serialize)]
struct Summary {
    line: usize,
    plies: usize,
    game: String,
    board: String,
    turn: String,
    #[serde(flatten)]
    last: Verdict,
    winner: Option<String>,
    losing_ply: Option<usize>,
    lost_by_ply: Option<usize>,
    unknown: usize,
}

/// A line for each move of the game that starts on `line`, and one for the summary.
pub fn lines(review: &Review, line: usize) -> String {
    let (position, losing) = (review.last_position(), review.losing_move());
    let proved = losing.filter(|found| found.verdict() == findings::Verdict::GivenAway);
    let summary = Summary {
        line,
        plies: review.findings().len(),
        game: position.game().to_string(),
        board: position.to_string(),
        turn: position.turn().to_string(),
        last: review.last().outcome.into(),
        winner: review.winner().map(|winner| winner.to_string()),
        losing_ply: proved.map(|found| found.ply),
        lost_by_ply: review.winner().map(|_| losing.map_or(0, |found| found.ply)),
        unknown: review.open_positions().count(),
    };
    review.findings().map(reviewed).chain([to_line(&Closing { summary })]).collect()
}

fn reviewed(found: Finding) -> String {
    let position = &found.before.position;
    let game = position.game();
    to_line(&Reviewed {
        ply: found.ply,
        game: game.to_string(),
        board: position.to_string(),
        turn: position.turn().to_string(),
        before: found.before.outcome.into(),
        best_move: found.before.best_move.map(|cell| Move::new(game, cell)),
        played: Move::new(game, found.played),
        after: found.after.to_string(),
        verdict: found.verdict(),
    })
}
