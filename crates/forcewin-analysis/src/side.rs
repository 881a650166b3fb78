//! An outcome from either side.

use forcewin::{Outcome, Player, Position};

/// The `outcome` of a position as `side` sees it. A foul leaves the turn with the side that moved.
pub(crate) fn seen_by(side: Player, position: &Position, outcome: Outcome) -> Outcome {
    if position.turn() == side { outcome } else { outcome.opposite() }
}
