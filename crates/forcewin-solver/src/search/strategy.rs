//! A proved strategy, as a stream of the words of `docs/proof-format.md`.

use std::ops::ControlFlow;

use super::Halt;
use crate::board::Key;
use crate::rules::{CellSet, Player, Position};

/// One word of a proof, with what belongs to it. Cells are numbered in board order.
#[derive(Clone, Copy)]
pub enum Token<'a> {
    /// The head of the proof: the position, and what is claimed of it.
    Claim(&'a Position, Claim),
    /// The start of the strategy with which this side wins.
    Wins(Player),
    /// The start of the strategy with which this side does not lose.
    Holds(Player),
    /// The start of a case: the opponent's moves that it answers.
    Case(Covers),
    /// The prover's move.
    Move(usize),
    /// The prover passes.
    Pass,
    /// A whole case: this cell is forbidden to the opponent.
    Foul(usize),
    /// A whole case: any move but a block of this cell loses at once. A guard adds cells to its zone.
    Else(usize, &'a [usize]),
    /// The start of a branch.
    Open,
    /// What the branch that closes next has shown, if the threat-space search found it. Books of
    /// wins collect this, and the text of a proof leaves it out.
    Won(&'a WonBranch),
    /// The end of a branch.
    Close,
    /// The branch that opened at this [place](Sink::place) serves here too.
    See(u64),
    /// The next branch is for the position in which the opponent has gained or lost these stones.
    /// The step follows it.
    Aside(&'a [usize]),
    /// The branch at this place serves here, although the opponent has other stones.
    Like(u64),
    /// Another proof covers this position.
    Cite,
    /// The game is over.
    Over,
    /// The opponent has no live line.
    Blocked,
    /// The prover follows, and ends columns at these threats.
    Follow(&'a [usize]),
    /// The prover holds by always answering on top.
    Shadow,
    /// These pairs stop every line of White's, and make no foul for Black.
    Tame(&'a [[usize; 2]]),
    /// The start of a guard.
    Guard,
    /// These pairs stop every line.
    Pairs(&'a [[usize; 2]]),
    /// These pairs are set aside, and the guard goes on.
    PairsThen(&'a [[usize; 2]]),
    /// The potential of the lines is too small for a win.
    Potential,
}

/// A position that the defender, to move, loses.
#[derive(Clone, Copy)]
pub struct WonBranch {
    /// The attacker's stones and the defender's.
    pub(crate) stones: [CellSet; 2],
    /// The sets of its [zone](crate::board::Zone).
    pub(crate) zone: [CellSet; 4],
}

/// What a proof says of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// He wins.
    Win,
    /// Neither side wins.
    Draw,
    /// The other side wins.
    Loss,
    /// He does not win.
    DrawOrLoss,
}

impl Claim {
    /// The word for it in a proof's head.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
            Self::DrawOrLoss => "draw-or-loss",
        }
    }
}

/// The opponent's moves that a case answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Covers {
    /// This move alone.
    One(usize),
    /// This move, and all outside the zone of what follows.
    OneAndOthers(usize),
    /// A pass, and so every move outside the zone of what follows.
    Others,
}

/// Receives a strategy token by token, for instance to write it as text.
pub trait Sink {
    /// Takes the next token, or ends the work because it wants no more.
    fn put(&mut self, token: Token<'_>) -> ControlFlow<()>;

    /// A number for a branch that opens next. It grows with the length of the strategy.
    fn place(&self) -> u64;

    /// Whether the sink accepts [`Token::Like`] in place of a position's own moves.
    fn takes_likes(&self) -> bool {
        false
    }
}

/// Why a strategy was not written to its end.
#[derive(Debug)]
pub(crate) enum Cut {
    Halt(Halt),
    /// The sink wanted no more.
    Declined,
    /// The claim has turned out to be false. Only a claim from an outline can.
    False,
}

impl From<Halt> for Cut {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

/// A strategy on its way to a sink, which remembers its branches so that none is written twice.
pub(crate) trait Draft {
    fn put(&mut self, token: Token<'_>) -> Result<(), Cut>;

    /// Opens a branch, and gives its place.
    fn open(&mut self) -> Result<u64, Cut>;

    /// Closes the branch that opened at `place`, and remembers it with its zones.
    fn close(&mut self, place: u64, key: Key<CellSet>, zones: [CellSet; 4]) -> Result<(), Cut>;

    /// The place and the zones of a branch that has been closed, unless it has been forgotten.
    fn find(&self, key: Key<CellSet>) -> Option<(u64, [CellSet; 4])>;
}

/// The [`Key::kind`] of a branch of the real game. The branches of guards have higher kinds.
pub(crate) const STEP: u8 = 1;
