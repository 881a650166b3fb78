//! Short reasons for a draw.

use forcewin::internal::{by_promise, claim_even, live_lines};
use forcewin::{Cell, Move, Player, Position};

/// How many of the defender's moves are tried, the most promising first.
const CANDIDATES: usize = 16;

/// Why a side cannot win, in a way that a reader can check on the board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum DrawReason {
    /// The attacker has no live line.
    Blocked,
    /// Each live line holds a whole pair, and the defender answers in one with its other cell.
    Pairs(Vec<[Cell; 2]>),
    /// With gravity, each live line holds one of these cells, which the defender gets by answering
    /// on top of the attacker (the claim-even of Allis, 1988).
    ClaimEven(Vec<Cell>),
    /// Both sides have passed, which ends a game of Renju.
    Passes,
}

impl DrawReason {
    /// A reason that holds as the position stands.
    pub(super) fn find(position: &Position, attacker: Player) -> Option<Self> {
        if position.winner().is_some() {
            return None;
        } else if position.closing_moves().len() == 2 {
            return Some(Self::Passes);
        }
        let live = live_lines(position, attacker);
        if live.is_empty() {
            return Some(Self::Blocked);
        } else if let Some(pairs) = position.pairing(attacker) {
            return Some(Self::Pairs(pairs));
        }
        let mut claimed = claim_even(position).filter(|_| position.turn() == attacker)?;
        claimed.retain(|cell| live.iter().any(|gaps| gaps.contains(cell)));
        claimed.sort();
        Some(Self::ClaimEven(claimed))
    }

    /// A move of the defender after which such a reason holds.
    pub(super) fn find_with_move(position: &Position) -> Option<(Move, Self)> {
        let attacker = position.turn().opponent();
        let stones = by_promise(position, &[attacker], position.legal_moves().collect());
        let mut candidates = stones.into_iter().take(CANDIDATES).chain([Move::Pass]);
        candidates.find_map(|mv| Some((mv, Self::find(&position.play(mv).ok()?, attacker)?)))
    }
}
