//! A file: one proof, and those that are joined to it.

use crate::board::{self, Board};
use crate::citations::{Citations, Statement};
use crate::error::{Error, ErrorKind, Result};
use crate::head::{Head, Verdict};
use crate::memory::Memory;
use crate::part::Part;
use crate::position::{Position, Side};
use crate::rule::Colour;
use crate::text::Text;

/// Checks all that follows the first head, with the narrowest sets that hold the game.
pub fn check(text: &mut Text, first: &Head, memory: usize) -> Result<()> {
    match (first.game.cells(), board::lines(first.game).len()) {
        (..=64, ..=128) => check_proofs::<1, 2>(text, first, memory),
        (..=128, ..=384) => check_proofs::<2, 6>(text, first, memory),
        (..=256, ..=576) => check_proofs::<4, 9>(text, first, memory),
        // At most four lines start at each of at most 400 cells.
        _ => check_proofs::<7, 25>(text, first, memory),
    }
}

fn check_proofs<const C: usize, const L: usize>(
    text: &mut Text,
    first: &Head,
    memory: usize,
) -> Result<()> {
    let board = &Board::<C, L>::new(first.game);
    let (memory, mut citations) = (&mut Memory::new(memory), Citations::default());
    let may_join = first.version >= 2;
    let mut check_body = |text: &mut Text, head: &Head| {
        if let Some(cause) = fault(head, board) {
            return Err(Error::new(ErrorKind::Invalid, head.turn_line, cause));
        }
        for start in parts(head) {
            read_name(text, start)?;
            if may_join && head.after.is_none() {
                memory.push(&mut citations.proved, start.canonical(board), text.line())?;
            }
            text.next_line()?;
            Part::new(text, board, head.version, start, &mut citations, memory)
                .check(head.after)?;
        }
        Ok(())
    };
    check_body(text, first)?;
    if !may_join {
        return text.finish();
    }
    while text.next_proof()? {
        let head = Head::read(text, Some(first))?;
        check_body(text, &head)?;
    }
    citations.require_proved()
}

/// Why the head's position cannot occur in a game, or `None` if it can.
fn fault<const C: usize, const L: usize>(head: &Head, board: &Board<C, L>) -> Option<&'static str> {
    if Position::new(board, head.mover, head.stones(head.mover)).has_won(Side::Prover) {
        return Some("the side to move has won already");
    }
    head.after?.fault(board, head.stones(Colour::Black), head.mover)
}

/// What the parts of a proof must show, in their order.
fn parts<const C: usize>(head: &Head) -> Vec<Statement<C>> {
    let (mover, other) = (head.mover, head.mover.other());
    let statement = |prover, must_win| Statement {
        stones: head.stones(prover),
        prover,
        is_provers_turn: prover == mover,
        must_win,
    };
    let (wins, holds) = (|side| statement(side, true), |side| statement(side, false));
    match head.claim.verdict() {
        Verdict::Win => vec![wins(mover)],
        Verdict::Loss => vec![wins(other)],
        Verdict::WinOrDraw => vec![holds(mover)],
        Verdict::DrawOrLoss => vec![holds(other)],
        Verdict::Draw => vec![holds(mover), holds(other)],
    }
}

fn read_name<const C: usize>(text: &mut Text, part: Statement<C>) -> Result<()> {
    let (prover, goal) = (part.prover.mark(), part.goal());
    text.next_line()?;
    if text.take(prover) && text.take(goal) {
        return Ok(());
    }
    Err(text.invalid(format_args!("the claim needs the part `{prover} {goal}`")))
}
