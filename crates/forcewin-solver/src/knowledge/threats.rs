//! Wins by continuous threats.

use std::str::FromStr;

use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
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
    /// In Renju, one such threat of White's whose block is a foul counts as two.
    Threes,
    /// After each of his moves he threatens a win by [`Fours`](Self::Fours).
    Fukumi,
}

/// Why a text names no kind of [`Threats`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected `fours`, `threes` or `fukumi`")]
#[non_exhaustive]
pub struct ParseThreatsError;

/// Reads `fours` or `vcf`, `threes` or `vct`, and `fukumi`, in either case.
impl FromStr for Threats {
    type Err = ParseThreatsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "fours" | "vcf" => Ok(Self::Fours),
            "threes" | "vct" => Ok(Self::Threes),
            "fukumi" => Ok(Self::Fukumi),
            _ => Err(ParseThreatsError),
        }
    }
}

/// How much is asked of the attacker. A win at one level is a win at every lower one.
#[inline(always)]
pub(crate) fn strictness(threats: Option<Threats>) -> u8 {
    match threats {
        None => 0,
        Some(Threats::Fukumi) => 1,
        Some(Threats::Threes) => 2,
        Some(Threats::Fours) => 3,
    }
}

/// The threats that an attacker who is to move has to keep up, if he is to win with so many `stones` on an
/// open board. With two he needs a last four, and so with three he has to threaten one: the defender can
/// pass, or else make a move that gives him none.
#[inline(always)]
pub(crate) fn in_haste(threats: Option<Threats>, stones: u16) -> Option<Threats> {
    match stones {
        ..=2 => Some(Threats::Fours),
        3 if threats != Some(Threats::Fours) => Some(Threats::Threes),
        _ => threats,
    }
}

/// Whether an attacker who does not threaten to win at once has broken off the `threats` that he
/// has to keep up, if any. For fukumi it takes a search to tell, which is left to the caller.
#[inline(always)]
pub(crate) fn has_let_up<S: Shape>(
    geometry: &Geometry<S>,
    board: &Board<S>,
    threats: Option<Threats>,
) -> bool {
    match threats {
        None | Some(Threats::Fukumi) => false,
        Some(Threats::Fours) => true,
        Some(Threats::Threes) if geometry.facts.opens_no_cell => {
            Fours::new(geometry, board, Attacker).last(geometry, board, board.empty()).is_none()
        }
        Some(Threats::Threes) => !has_fork_with_gravity(geometry, board),
    }
}

/// Without gravity, the attacker's moves that could win and keep up these `threats`, when nobody threatens
/// to win at once. If the defender can make two threats at once, he does so and wins unless the attacker
/// makes a four or takes one of the three cells.
#[cfg_attr(not(target_os = "unknown"), inline(always))]
pub(crate) fn candidates<S: Shape>(
    geometry: &Geometry<S>,
    board: &Board<S>,
    threats: Option<Threats>,
) -> S::Cells {
    let lines_within = |gaps| geometry.cells_on(board.within_reach(Attacker, gaps)) & board.empty();
    let moves = match threats {
        None | Some(Threats::Fukumi) => board.empty(),
        Some(Threats::Fours) => lines_within(2),
        Some(Threats::Threes) if hangs_on_a_foul(geometry, board) => board.empty(),
        Some(Threats::Threes) => lines_within(3),
    };
    let moves = match Fours::new(geometry, board, Defender).fork(geometry, board, board.empty()) {
        Some((cell, threats)) if board.is_plainly_legal(geometry, Defender, cell) => {
            moves & (lines_within(2) | threats | S::Cells::single(cell))
        }
        _ => moves,
    };
    board.legal(geometry, Attacker, moves)
}

/// Whether a stone off his own lines could give the attacker a last four: by lifting the foul
/// from his move, or by making one of its block.
#[inline(always)]
fn hangs_on_a_foul<S: Shape>(geometry: &Geometry<S>, board: &Board<S>) -> bool {
    match geometry.black {
        None => false,
        Some(Defender) => doubtful_fours(geometry, board).next().is_some(),
        Some(Attacker) => {
            let forks = Fours::new(geometry, board, Attacker).shared;
            forks.iter().any(|cell| board.is_foul(geometry, Attacker, cell))
        }
    }
}

/// The fours that one side can make, without gravity.
pub(crate) struct Fours<S: Shape> {
    side: Side,
    /// His lines with two gaps.
    pub lines: S::Lines,
    /// The empty cells on those.
    pub cells: S::Cells,
    /// The cells on more than one of them.
    shared: S::Cells,
}

impl<S: Shape> Fours<S> {
    #[inline(always)]
    pub fn new(geometry: &Geometry<S>, board: &Board<S>, side: Side) -> Self {
        let lines = board.gaps().exactly(2, board.live(side));
        let [once, twice] = geometry.coverage(lines);
        Self { side, lines, cells: once & board.empty(), shared: twice & board.empty() }
    }

    /// What the four on `cell` threatens.
    #[inline(always)]
    pub fn threats(&self, geometry: &Geometry<S>, cell: usize) -> S::Cells {
        let lines = self.lines & geometry.through(cell);
        (geometry.cells_on(lines) & self.cells) - S::Cells::single(cell)
    }

    /// One of the `allowed` cells on which he may make two threats at once, and those threats.
    #[inline(always)]
    pub fn fork(
        &self,
        geometry: &Geometry<S>,
        board: &Board<S>,
        allowed: S::Cells,
    ) -> Option<(usize, S::Cells)> {
        for cell in (self.shared & allowed).iter() {
            let threats = self.threats(geometry, cell);
            if threats.len() > 1 && !board.is_foul(geometry, self.side, cell) {
                return Some((cell, threats));
            }
        }
        None
    }

    /// One of the `allowed` cells on which the attacker, whose fours these are, makes threats that
    /// cannot all be blocked, and those threats.
    #[cfg_attr(not(target_os = "unknown"), inline(always))]
    pub fn last(
        &self,
        geometry: &Geometry<S>,
        board: &Board<S>,
        allowed: S::Cells,
    ) -> Option<(usize, S::Cells)> {
        let found = self.fork(geometry, board, allowed);
        if found.is_some() || geometry.black != Some(Defender) {
            return found;
        }
        for (cell, block) in doubtful_fours(geometry, board).filter(|it| allowed.contains(it.0)) {
            if board.play(geometry, Attacker, cell).is_foul(geometry, Defender, block) {
                return Some((cell, S::Cells::single(block)));
            }
        }
        None
    }
}

/// The attacker's fours whose block may be a foul, now or after more of his stones: each move, and
/// that block.
#[inline(always)]
fn doubtful_fours<S: Shape>(
    geometry: &Geometry<S>,
    board: &Board<S>,
) -> impl Iterator<Item = (usize, usize)> {
    let both_ways = |line| {
        let mut gaps = (geometry.cells_of(line) & board.empty()).iter();
        gaps.next().zip(gaps.next()).map(|(one, other)| [(one, other), (other, one)])
    };
    let fours = board.gaps().exactly(2, board.live(Attacker)).iter().filter_map(both_ways);
    fours.flatten().filter(|&(_, block)| !board.is_plainly_legal(geometry, Defender, block))
}

/// Whether the attacker can make two threats at once. With gravity a move may also make an older
/// threat playable, so each move has to be played to tell.
#[inline(never)]
fn has_fork_with_gravity<S: Shape>(geometry: &Geometry<S>, board: &Board<S>) -> bool {
    let threats_after = |cell| board.play(geometry, Attacker, cell).threats(geometry, Attacker);
    board.playable(geometry, board.empty()).iter().any(|cell| threats_after(cell).len() > 1)
}
