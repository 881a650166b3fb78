//! What a proof that has passed the checker proves.

use forcewin::{Position, notation};
use forcewin_check::{Claim, Verdict};
use serde::Serialize;

use crate::json::to_line;
use crate::words::heading_of;

#[derive(Serialize)]
struct Proved<'a> {
    valid: bool,
    game: &'a str,
    board: &'a str,
    turn: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    last_moves: &'a [String],
    outcome: &'a str,
}

#[derive(Serialize)]
struct Refused<'a> {
    valid: Option<bool>,
    line: Option<usize>,
    error: &'a str,
}

/// The line for a proof that has passed.
pub fn json(claim: &Claim) -> String {
    let (game, board, turn, outcome) = (claim.game(), claim.board(), claim.turn(), claim.outcome());
    to_line(&Proved { valid: true, game, board, turn, last_moves: claim.after(), outcome })
}

/// The line for one that `is_invalid`, or else could not be checked.
pub fn refusal_json(is_invalid: bool, line: Option<usize>, error: &str) -> String {
    to_line(&Refused { valid: is_invalid.then_some(false), line, error })
}

/// `3,3,3, x to move`
pub fn heading(claim: &Claim) -> String {
    heading_of(claim.game(), claim.turn(), claim.after())
}

/// `The proof is valid: x wins.`
pub fn verdict(claim: &Claim) -> String {
    let turn = claim.turn();
    let outcome = match claim.verdict() {
        Verdict::Win => format!("{turn} wins"),
        Verdict::Loss => format!("{turn} loses"),
        Verdict::WinOrDraw => format!("{turn} does not lose"),
        Verdict::DrawOrLoss => format!("{turn} does not win"),
        Verdict::Draw => "a draw with best play".into(),
    };
    format!("The proof is valid: {outcome}.")
}

/// The claim's position, unless it is one that only the checker's rules allow.
pub fn position(claim: &Claim) -> Option<Position> {
    notation::parse(claim.board(), claim.game().parse().ok(), claim.turn().parse().ok()).ok()
}
