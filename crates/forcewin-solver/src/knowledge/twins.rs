//! Pairs that the defender can set aside at no cost.
//!
//! To set a pair aside, the defender resolves to answer a move on either cell with the other. That
//! is always sound, because it is a strategy. The two kinds of pair below also lose him nothing, so
//! an attacker who wins what is left wins the whole. Neither kind may touch a line of the defender.
//!
//! - *Twins* are two cells on exactly the same open lines. The pair stops those, and the attacker
//!   gains nothing on any other.
//! - If a line has two gaps and all lines through one pass through the other, the attacker can take
//!   that other with a threat and force a useless block. He may as well have it already, unless a
//!   threat of the defender's comes first.

use crate::bits::BitSet;
use crate::board::{Geometry, MakerBreaker, Shape};

/// Sets such pairs aside, with the attacker to move, and adds them to `paired`. Gives the key of
/// what is left, unless the attacker can fill a line at once.
#[inline(always)]
pub(crate) fn simplify<S: Shape>(
    geometry: &Geometry<S>,
    position: &mut MakerBreaker<S>,
    mut paired: Option<&mut Vec<[usize; 2]>>,
) -> Option<[S::Cells; 2]> {
    let on_own = geometry.cells_on(position.own);
    let attacker_is_free = position.gaps.exactly(1, position.own).is_empty();
    loop {
        if !position.gaps.at_most(1, position.open).is_empty() {
            return None;
        }
        // One cell of a pair, the *lesser*, has all its lines pass through the other. Lines of two
        // directions share only one cell, so a cell where they cross is never the lesser.
        let (mut on_open, mut crossings) = (S::Cells::EMPTY, S::Cells::EMPTY);
        for cells in geometry.cells_by_direction(position.open) {
            crossings |= on_open & cells;
            on_open |= cells;
        }
        let open_before = position.open;
        let lesser = (on_open & position.empty) - crossings - on_own;
        for cell in lesser.iter() {
            let lines = position.open & geometry.through(cell);
            let (Some(first), Some(last), true) =
                (lines.first(), lines.last(), position.empty.contains(cell))
            else {
                continue;
            };
            // These lines lie along one another, so what the outer two share, all do.
            let shared = geometry.cells_of(first) & geometry.cells_of(last);
            let partners = (shared & position.empty) - on_own - S::Cells::single(cell);
            let is_forcing = attacker_is_free && !position.gaps.exactly(2, lines).is_empty();
            let is_twin = |&other: &usize| position.open & geometry.through(other) == lines;
            let partner = if is_forcing {
                partners.first()
            } else {
                (partners & lesser).iter().find(is_twin)
            };
            if let Some(partner) = partner {
                paired.iter_mut().for_each(|pairs| pairs.push([cell, partner]));
                *position = position.pair(geometry, [cell, partner]);
                if is_forcing {
                    break;
                }
            }
        }
        if position.open == open_before {
            return Some(position.trim(on_open, on_own));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Side::{self, Attacker, Defender};
    use crate::testing::{Small, for_each_case, open_games};

    /// Minimax on what is left of the game.
    fn attacker_wins(
        geometry: &Geometry<Small>,
        position: &MakerBreaker<Small>,
        side: Side,
    ) -> bool {
        let lines = if side == Attacker { position.open } else { position.own };
        if position.open.is_empty() || !position.threats(geometry, lines).is_empty() {
            return !position.open.is_empty() && side == Attacker;
        }
        let wins =
            |cell| attacker_wins(geometry, &position.play(geometry, side, cell), side.other());
        match side {
            Attacker => position.empty.iter().any(wins),
            Defender => position.empty.iter().all(wins),
        }
    }

    #[test]
    fn simplifying_never_changes_who_wins() {
        let mut pairs = Vec::new();
        for game in open_games()
            .into_iter()
            .filter(|&game| crate::rules::Facts::of(game).extra_stone_never_hurts)
        {
            for_each_case(game, |case| {
                let (geometry, attacker) = (case.geometry, case.position.turn());
                let real = MakerBreaker::new(geometry, &case.board(attacker));
                let expected = [
                    case.wins(attacker, game.area()),
                    attacker_wins(geometry, &real.without_own_lines(), Attacker),
                ];
                for (mut position, expected) in
                    [real, real.without_own_lines()].into_iter().zip(expected)
                {
                    let wins = simplify(geometry, &mut position, Some(&mut pairs)).is_none()
                        || attacker_wins(geometry, &position, Attacker);
                    assert_eq!(wins, expected, "{:?}", case.position);
                }
            });
        }
        assert!(pairs.len() > 10_000, "{}", pairs.len());
    }
}
