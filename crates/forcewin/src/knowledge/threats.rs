//! Wins by continuous threats.

use crate::bits::BitSet;
use crate::board::{Board, Geometry, Shape, Side};

/// The threats that the attacker has to keep up. The names are Gomoku's, and hold for any K.
///
/// ```
/// use forcewin::{Game, Outcome, Question, Reason, Solver, Threats, notation};
///
/// // x has two open twos that cross.
/// let position = notation::parse("h8a1i8a5g9o1g10o5", Some(Game::GOMOKU), None)?;
/// let outcome = |threats| Solver::new().solve(&position, &Question::new().threats(threats)).outcome;
/// assert_eq!(outcome(Threats::Fours), Outcome::Unknown(Reason::NoSuchWin));
/// assert_eq!(outcome(Threats::Threes), Outcome::Win);
/// # Ok::<(), notation::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Threats {
    /// After each of his moves he threatens to win at once (VCF).
    Fours,
    /// After each of his moves he threatens that, or to make two such threats with one move (VCT).
    Threes,
}

/// How much is asked of the attacker. A win at one level is a win at every lower one.
#[inline(always)]
pub(crate) fn strictness(threats: Option<Threats>) -> u8 {
    match threats {
        None => 0,
        Some(Threats::Threes) => 1,
        Some(Threats::Fours) => 2,
    }
}

/// Whether an attacker who does not threaten to win at once has broken off the `threats` that he
/// has to keep up, if any.
#[inline(always)]
pub(crate) fn has_let_up<S: Shape>(
    geometry: &Geometry<S>,
    board: &Board<S>,
    threats: Option<Threats>,
) -> bool {
    match threats {
        None => false,
        Some(Threats::Fours) => true,
        Some(Threats::Threes) if geometry.facts.may_take_any_cell => {
            fork(geometry, board, Side::Attacker, board.empty()).is_none()
        }
        Some(Threats::Threes) => !has_fork_with_gravity(geometry, board),
    }
}

/// Without gravity, one of the `allowed` cells on which `side` makes two threats at once, and those
/// threats.
#[inline(always)]
pub(crate) fn fork<S: Shape>(
    geometry: &Geometry<S>,
    board: &Board<S>,
    side: Side,
    allowed: S::Cells,
) -> Option<(usize, S::Cells)> {
    let lines = board.gaps().exactly(2, board.live(side));
    let [_, twice] = geometry.coverage(lines);
    for cell in (twice & allowed).iter() {
        let mut threats = geometry.cells_on(lines & geometry.through(cell)) & board.empty();
        threats.remove(cell);
        if threats.len() > 1 {
            return Some((cell, threats));
        }
    }
    None
}

/// A move may also bring an older threat within reach, so each has to be played to tell.
#[inline(never)]
fn has_fork_with_gravity<S: Shape>(geometry: &Geometry<S>, board: &Board<S>) -> bool {
    let threats_after =
        |cell| board.play(geometry, Side::Attacker, cell).threats(geometry, Side::Attacker);
    board.playable(geometry, board.empty()).iter().any(|cell| threats_after(cell).len() > 1)
}
