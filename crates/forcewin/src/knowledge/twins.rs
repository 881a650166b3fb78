//! Pairs that the defender can set aside at no cost.
//!
//! Setting a pair aside is always sound for him: it is a strategy. These two kinds also lose him
//! nothing, so an attacker who wins what is left wins the whole. Neither may touch a line of his.
//!
//! - *Twins* are two cells on exactly the same open lines. The pair stops those, and the attacker
//!   gains nothing on any other.
//! - If a line has two gaps and all lines through one pass through the other, the attacker can take
//!   that other with a threat and force a useless block. He may as well have it already, unless a
//!   threat of the defender's comes first.

use crate::bits::BitSet;
use crate::board::{Geometry, Guard, Shape};

/// Sets such pairs aside, with the attacker to move, and tells `paired` of each. Gives the key of
/// what is left, unless the attacker can fill a line at once.
#[inline(always)]
pub(crate) fn simplify<S: Shape>(
    geometry: &Geometry<S>,
    guard: &mut Guard<S>,
    mut paired: impl FnMut([usize; 2]),
) -> Option<[S::Cells; 2]> {
    let on_own = geometry.cells_on(guard.own);
    let attacker_is_free = guard.gaps.exactly(1, guard.own).is_empty();
    loop {
        if !guard.gaps.at_most(1, guard.open).is_empty() {
            return None;
        }
        // Lines of two directions share only one cell, so a crossing is never the lesser of a pair.
        let (mut on_open, mut crossings) = (S::Cells::EMPTY, S::Cells::EMPTY);
        for direction in geometry.directions {
            let cells = geometry.cells_on(guard.open & direction);
            crossings |= on_open & cells;
            on_open |= cells;
        }
        let open_before = guard.open;
        let lesser = (on_open & guard.empty) - crossings - on_own;
        for cell in lesser.iter() {
            let lines = guard.open & geometry.through(cell);
            if lines.is_empty() || !guard.empty.contains(cell) {
                continue;
            }
            let mut partners = guard.empty - on_own;
            partners.remove(cell);
            for line in lines.iter() {
                partners &= geometry.cells_of(line);
            }
            let is_forcing = attacker_is_free && !guard.gaps.exactly(2, lines).is_empty();
            let is_twin = |&other: &usize| guard.open & geometry.through(other) == lines;
            let partner = if is_forcing {
                partners.first()
            } else {
                (partners & lesser).iter().find(is_twin)
            };
            if let Some(partner) = partner {
                paired([cell, partner]);
                *guard = guard.pair(geometry, [cell, partner]);
                if is_forcing {
                    break;
                }
            }
        }
        if guard.open == open_before {
            return Some(guard.trim(on_open, on_own));
        }
    }
}
