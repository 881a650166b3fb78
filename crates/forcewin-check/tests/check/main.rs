//! The checker accepts a proof that uses each rule, and refuses each way of being wrong.

mod follow;
mod guards;
mod joined;
mod like;
mod limits;
mod pairings;
mod proofs;
mod renju;
mod soundness;
mod steps;
mod tame;
mod text;
mod verified;

use forcewin_check::{Claim, Error, ErrorKind};

#[track_caller]
fn check(proof: impl AsRef<[u8]>) -> Result<Claim, Error> {
    let result = forcewin_check::check(proof.as_ref(), 1 << 20);
    verified::assert_agrees(proof.as_ref(), &result);
    result
}

#[track_caller]
fn assert_refused(proof: impl AsRef<[u8]>, line: usize, cause: &str) {
    let error = check(proof).expect_err("the proof is wrong");
    assert_eq!((error.line(), &*error.to_string()), (line, cause));
    assert_eq!(error.kind(), ErrorKind::Invalid);
}

/// The proof with its first `old` replaced.
#[track_caller]
fn edit(proof: &str, old: &str, new: &str) -> String {
    assert!(proof.contains(old), "the proof has no `{old}`");
    proof.replacen(old, new, 1)
}

/// A proof whose body starts on line 6.
fn proof(game: &str, board: &str, turn: &str, outcome: &str, body: &str) -> String {
    format!(
        "forcewin-proof 1\ngame {game}\nboard {board}\nturn {turn}\noutcome {outcome}\n{body}\n"
    )
}

/// The same, in version 2.
fn proof_2(game: &str, board: &str, turn: &str, outcome: &str, body: &str) -> String {
    edit(&proof(game, board, turn, outcome, body), "proof 1", "proof 2")
}
