//! What a proof that has passed the checker proves.

use forcewin::{Position, notation};
use forcewin_check::{Claim, Verdict};

use crate::words::heading_of;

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
