//! Short reasons why a side cannot win, which a reader can check on the board.

use forcewin::{Cell, Player, Position};

use super::lines;

/// How many of the defender's moves are tried, the most promising first.
const CANDIDATES: usize = 16;

pub enum Shield {
    /// The attacker has no live line.
    Blocked,
    /// Each live line holds a whole pair, and the defender answers in one with its other cell.
    Pairs(Vec<[Cell; 2]>),
    /// With gravity, each live line holds one of these cells, which the defender gets by answering
    /// on top of the attacker (the claim-even of Allis, 1988).
    FollowUp(Vec<Cell>),
}

impl Shield {
    /// A reason that holds as the position stands.
    pub fn find(position: &Position, attacker: Player) -> Option<Self> {
        if position.winner().is_some() {
            return None;
        }
        let live = lines::live(position, attacker);
        if live.is_empty() {
            return Some(Self::Blocked);
        }
        if !position.game().has_gravity() {
            return position.pairing(attacker).map(Self::Pairs);
        }
        let mut claimed = followed_cells(position).filter(|_| position.turn() == attacker)?;
        claimed.retain(|cell| live.iter().any(|gaps| gaps.contains(cell)));
        let stops = |gaps: &Vec<Cell>| gaps.iter().any(|cell| claimed.contains(cell));
        live.iter().all(stops).then_some(Self::FollowUp(claimed))
    }

    /// A move of the defender after which such a reason holds.
    pub fn find_with_move(position: &Position) -> Option<(Cell, Self)> {
        let attacker = position.turn().opponent();
        let mut candidates =
            lines::promising_moves(position, &[attacker]).into_iter().take(CANDIDATES);
        candidates.find_map(|cell| Some((cell, Self::find(&position.play(cell).ok()?, attacker)?)))
    }
}

/// The cells that the side not to move can be sure of, if an even number of cells are empty.
///
/// The columns with an odd number of empty cells then come in an even number. He answers the first
/// move in one with the first move in another, and any other move on top of it. So he gets every
/// cell with an even number of cells above it, unless it is playable now.
fn followed_cells(position: &Position) -> Option<Vec<Cell>> {
    let mut empty: Vec<Cell> =
        position.game().cells().filter(|&cell| position.stone(cell).is_none()).collect();
    let is_even = empty.len().is_multiple_of(2);
    empty.retain(|&cell| cell.row.is_multiple_of(2) && position.play(cell).is_err());
    is_even.then_some(empty)
}
