//! Moves that need no trying, because another is at least as good.

use crate::bits::BitSet;
use crate::board::{Geometry, Shape, Side};

/// Whether a move on `cell` can do no better than one of the `others`, where `lines` are all the
/// lines, of both sides, that can still decide the game.
///
/// Where an extra stone never hurts, that is so if every such line through `cell` passes through
/// one other cell too. The mover can take that one instead and play on as if the two were swapped:
/// each line that he would have completed he completes no later, and the opponent has no line left
/// through either.
///
/// With `exact` a stone can hurt its owner, so only cells that neither lie on such a line nor touch
/// its end stand in for each other. With gravity no move is dominated, since every move opens
/// another cell. Nor is any in Renju, where a far stone can decide a foul.
#[inline(always)]
pub(crate) fn is_dominated<S: Shape>(
    geometry: &Geometry<S>,
    lines: S::Lines,
    cell: usize,
    others: S::Cells,
) -> bool {
    if geometry.facts.extra_stone_never_hurts {
        return is_subsumed(geometry, lines, cell, others);
    }
    let idle =
        |cell| !lines.intersects(geometry.through(cell) | geometry.spoilt_by(Side::Attacker, cell));
    geometry.facts.may_take_any_cell && idle(cell) && others.iter().any(idle)
}

/// Whether all of `lines` that pass through `cell` pass through one and the same of the `others`.
#[inline(always)]
pub(crate) fn is_subsumed<S: Shape>(
    geometry: &Geometry<S>,
    lines: S::Lines,
    cell: usize,
    mut others: S::Cells,
) -> bool {
    for line in (lines & geometry.through(cell)).iter() {
        others &= geometry.cells_of(line);
    }
    !others.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::Bits;
    use crate::testing::{all_games, for_each_case};

    #[test]
    fn a_dominated_move_is_never_better_or_faster() {
        let mut cuts = 0;
        for game in all_games() {
            for_each_case(game, |case| {
                let board = case.board(case.position.turn());
                let lines = board.live(Side::Attacker) | board.live(Side::Defender);
                let moves = case.moves();
                for &(cell, value) in &moves {
                    for &(other, other_value) in moves.iter().filter(|other| other.0 != cell) {
                        if is_dominated(case.geometry, lines, cell, Bits([1 << other])) {
                            assert!(value <= other_value, "{:?}: {cell}, {other}", case.position);
                            cuts += 1;
                        }
                    }
                }
            });
        }
        assert!(cuts > 100_000, "{cuts}");
    }
}
