//! The body of a proof: a part for each strategy that the claim needs.

use crate::board::{self, Board};
use crate::branches::Branches;
use crate::error::{Error, ErrorKind, Result};
use crate::head::Head;
use crate::part::Part;
use crate::position::{Position, Side};
use crate::text::Text;

/// Checks the body with the narrowest sets that hold the game.
pub fn check(text: &mut Text, head: &Head, memory: usize) -> Result<()> {
    match (head.game.cells(), board::lines(head.game).len()) {
        (..=64, ..=128) => check_parts::<1, 2>(text, head, memory),
        (..=128, ..=384) => check_parts::<2, 6>(text, head, memory),
        (..=256, ..=576) => check_parts::<4, 9>(text, head, memory),
        // At most four lines start at each of at most 400 cells.
        _ => check_parts::<7, 25>(text, head, memory),
    }
}

fn check_parts<const C: usize, const L: usize>(
    text: &mut Text,
    head: &Head,
    memory: usize,
) -> Result<()> {
    let board = &Board::<C, L>::new(head.game);
    let stones = |mark| (0..head.marks.len()).filter(|&cell| head.marks[cell] == mark).collect();
    let start =
        |prover: &str| Position::new(board, if prover == "x" { b"xo" } else { b"ox" }.map(stones));
    let (mover, other) = if head.claim.turn() == "x" { ("x", "o") } else { ("o", "x") };
    if start(mover).has_won(Side::Prover) {
        let cause = "the side to move has won already";
        return Err(Error::new(ErrorKind::Invalid, head.turn_line, cause));
    }
    let parts: &[_] = match head.claim.outcome() {
        "win" => &[(mover, "wins")],
        "loss" => &[(other, "wins")],
        _ => &[(mover, "holds"), (other, "holds")],
    };
    for &(prover, goal) in parts {
        text.next_line()?;
        if !(text.take(prover) && text.take(goal)) {
            return Err(text.invalid(format_args!("the claim needs the part `{prover} {goal}`")));
        }
        text.next_line()?;
        let branches = Branches::new(memory);
        let mut part = Part {
            text,
            board,
            version: head.version,
            must_win: goal == "wins",
            branches,
            moves: Vec::new(),
        };
        if prover == mover {
            part.turn(&mut start(prover))?;
        } else {
            part.step(&start(prover))?;
        }
    }
    text.finish()
}
