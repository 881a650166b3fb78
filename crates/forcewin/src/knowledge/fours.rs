//! Guards that a run of threats breaks.
//!
//! Each move that threatens to fill a line leaves the defender one reply, so a run of them that ends
//! in two threats at once is a forced win. Missing one costs only time.

use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Geometry, Guard, Shape};
use crate::system::Cpu;

/// The most threats that one look plays.
const FUEL: u32 = 16;

/// The first move of such a win, for an attacker who is to move and cannot win at once.
#[inline(always)]
pub(crate) fn wins_by_fours<S: Shape>(geometry: &Geometry<S>, guard: &Guard<S>) -> Option<usize> {
    if guard.gaps.exactly(2, guard.open).is_empty() {
        return None;
    }
    chain(geometry, guard, geometry.all_lines, &mut { FUEL })
}

/// Unless it is forced, each threat builds on the last, whose lines are `related`.
fn chain<S: Shape>(
    geometry: &Geometry<S>,
    guard: &Guard<S>,
    related: S::Lines,
    fuel: &mut u32,
) -> Option<usize> {
    geometry.cpu.run(
        #[inline(always)]
        || {
            let blocks = guard.threats(geometry, guard.own);
            let lines = guard.gaps.exactly(2, guard.open);
            let moves = match blocks.len() {
                0 => geometry.cells_on(lines & related) & guard.empty,
                1 => geometry.cells_on(lines) & blocks,
                _ => return None,
            };
            for cell in moves.iter() {
                *fuel = fuel.checked_sub(1)?;
                let after = guard.play(geometry, Attacker, cell);
                let threats = after.threats(geometry, after.open);
                if threats.len() > 1 {
                    return Some(cell);
                }
                let blocked = after.play(geometry, Defender, threats.first()?);
                if chain(geometry, &blocked, geometry.through(cell), fuel).is_some() {
                    return Some(cell);
                }
            }
            None
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{for_each_case, open_games};

    #[test]
    fn the_move_that_it_finds_wins() {
        let mut found = 0;
        for game in open_games().into_iter().filter(|game| game.is_plain()) {
            for_each_case(game, |case| {
                let (geometry, attacker) = (case.geometry, case.position.turn());
                let guard = Guard::new(geometry, &case.board(attacker));
                if guard.threats(geometry, guard.open).is_empty()
                    && let Some(cell) = wins_by_fours(geometry, &guard)
                {
                    assert!(
                        case.wins_after(Some(cell), attacker, game.area()),
                        "{:?}",
                        case.position
                    );
                    found += 1;
                }
            });
        }
        assert!(found > 1000, "{found}");
    }
}
