//! Answers for programs. The keys come out in the order of the fields.

use forcewin::{Answer, MoveAnswer, Position};
use serde::Serialize;

use super::Args;
use crate::json::{Move, Verdict, to_line};

#[derive(Serialize)]
struct Solved {
    game: String,
    board: String,
    turn: String,
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(rename = "move")]
    best_move: Option<Move>,
    #[serde(flatten)]
    distance: Distance,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<RatedMove>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    book: bool,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Distance {
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
}

#[derive(Serialize)]
struct RatedMove {
    #[serde(flatten)]
    place: Move,
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(flatten)]
    distance: Distance,
}

/// The line for a position.
pub fn answer(position: &Position, answer: &Answer, args: &Args) -> String {
    let game = position.game();
    let rate = |rated: &MoveAnswer| RatedMove {
        place: Move::new(game, rated.cell),
        verdict: rated.outcome.into(),
        distance: Distance { plies: rated.plies, score: rated.score },
    };
    to_line(&Solved {
        game: game.to_string(),
        board: position.to_string(),
        turn: position.turn().to_string(),
        verdict: answer.outcome.into(),
        best_move: answer.best_move.map(|cell| Move::new(game, cell)),
        distance: Distance { plies: answer.plies, score: answer.score },
        line: args.line.then(|| answer.line.iter().map(|&cell| game.move_name(cell)).collect()),
        moves: args.all.then(|| answer.moves.iter().map(rate).collect()),
        book: answer.book,
        nodes: answer.nodes,
        seconds: answer.elapsed.as_nanos() as f64 / 1e9,
    })
}
