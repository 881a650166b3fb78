//! What a proof that has passed the checker proves.

use forcewin::{Position, notation};
use forcewin_check::Claim;

/// `3,3,3, x to move`
pub fn heading(claim: &Claim) -> String {
    let after = match claim.after() {
        [] => String::new(),
        last => format!(" after {}", last.join(" ")),
    };
    format!("{}, {} to move{after}", claim.game(), claim.turn())
}

/// `The proof is valid: x wins.`
pub fn verdict(claim: &Claim) -> String {
    let turn = claim.turn();
    let outcome = match claim.outcome() {
        "win" => format!("{turn} wins"),
        "loss" => format!("{turn} loses"),
        "win-or-draw" => format!("{turn} does not lose"),
        "draw-or-loss" => format!("{turn} does not win"),
        _ => "a draw with best play".into(),
    };
    format!("The proof is valid: {outcome}.")
}

/// The claim's position, unless it is one that only the checker's rules allow.
pub fn position(claim: &Claim) -> Option<Position> {
    notation::parse(claim.board(), claim.game().parse().ok(), claim.turn().parse().ok()).ok()
}
