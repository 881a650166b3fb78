//! The verified checker in `lean/`, and the rules against which it is proved.
//!
//! `scripts/test lean` builds it, names the folder of its programs in `FORCEWIN_LEAN`, and runs these
//! tests too. Then [`crate::check`] also gives it every proof of the other tests.

mod command;
mod mutants;
mod mutation;
mod oracle;
mod rules;
mod seeds;

use std::env;
use std::path::PathBuf;

use forcewin_check::{Claim, Error, ErrorKind};

fn program(name: &str) -> Option<PathBuf> {
    env::var_os("FORCEWIN_LEAN").map(|folder| PathBuf::from(folder).join(name))
}

/// Panics unless the verified checker, if it is there, gives the same verdict and the same claim.
#[track_caller]
pub fn assert_agrees(proof: &[u8], result: &Result<Claim, Error>) {
    if program("oracle").is_none() {
        return;
    }
    let verified = oracle::ask("check", proof);
    let agrees = match result {
        Ok(claim) => verified == head(claim),
        Err(error) => error.kind() == ErrorKind::Memory || verified[0].starts_with("refused"),
    };
    assert!(agrees, "Rust: {result:?}\nLean: {verified:?}\n{}", String::from_utf8_lossy(proof));
}

/// The lines in which the verified checker states a claim.
fn head(claim: &Claim) -> [String; 4] {
    let after = match claim.after() {
        [] => String::new(),
        moves => format!(" after {}", moves.join(" ")),
    };
    [
        format!("game {}", claim.game()),
        format!("board {}", claim.board()),
        format!("turn {}{after}", claim.turn()),
        format!("outcome {}", claim.outcome()),
    ]
}

/// A board as a head gives it.
pub fn diagram(marks: &[u8], columns: usize) -> String {
    marks.chunks(columns).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/")
}
