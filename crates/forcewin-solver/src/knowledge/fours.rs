//! A quick search for a win by continuous fours.
//!
//! A *four* is a move that threatens to win at once, whatever K is, so the defender has one reply. A
//! run of them that ends in two threats at once is a forced win, with `exact` too, and so is one that ends
//! in a four whose block is a foul. Not for gravity.

use super::threats::Fours;
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Shape, Zone};
use crate::system::Cpu;

/// The most fours that one quick search plays.
const FUEL: u32 = 64;

/// A win by continuous fours.
pub(crate) struct Run<S: Shape> {
    /// The first move.
    pub cell: usize,
    /// The attacker's stones, the winning one included.
    pub stones: u16,
    pub zone: Zone<S>,
}

/// A win for an attacker who is to move and cannot win at once.
///
/// Each four has to build on the one before, which spares trying unrelated ones in every order. So
/// this may miss a win, which costs only time.
#[inline(always)]
pub(crate) fn quick_win<S: Shape>(geometry: &Geometry<S>, board: &Board<S>) -> Option<Run<S>> {
    chain(geometry, board, &geometry.all_lines, &mut { FUEL }, None)
}

/// The attacker's moves in the win that [`quick_win`] finds, without the winning stone. The list is
/// empty if there is no such win.
pub(crate) fn quick_line<S: Shape>(geometry: &Geometry<S>, board: &Board<S>) -> Vec<usize> {
    let mut line = Vec::new();
    chain(geometry, board, &geometry.all_lines, &mut { FUEL }, Some(&mut line));
    line
}

fn chain<S: Shape>(
    geometry: &Geometry<S>,
    board: &Board<S>,
    related: &S::Lines,
    fuel: &mut u32,
    mut line: Option<&mut Vec<usize>>,
) -> Option<Run<S>> {
    geometry.cpu.run(
        #[inline(always)]
        || {
            let fours = Fours::new(geometry, board, Attacker);
            if fours.cells.is_empty() {
                return None;
            }
            let blocks = board.threats(geometry, Defender);
            let allowed = match blocks.len() {
                0 => board.empty(),
                1 => blocks,
                _ => return None,
            };
            if let Some((cell, threats)) = fours.last(geometry, board, allowed) {
                let after = board.play(geometry, Attacker, cell);
                let zone = Zone::of_last_threats(geometry, &after, threats);
                line.into_iter().for_each(|line| line.push(cell));
                return Some(Run { cell, stones: 2, zone: zone.before(geometry, board, cell) });
            }
            let cells = match blocks.is_empty() {
                true => geometry.cells_on(fours.lines & *related),
                false => fours.cells,
            };
            for cell in (cells & allowed).iter() {
                if board.is_foul(geometry, Attacker, cell) {
                    continue;
                }
                *fuel = fuel.checked_sub(1)?;
                let through = geometry.through(cell);
                let after = board.play(geometry, Attacker, cell);
                let threat = fours.threats(geometry, cell);
                let blocked = after.play(geometry, Defender, threat.first()?);
                let related = if blocks.is_empty() { through } else { through | *related };
                if let Some(rest) = chain(geometry, &blocked, &related, fuel, line.as_deref_mut()) {
                    line.into_iter().for_each(|line| line.insert(0, cell));
                    let zone = rest.zone.union(Zone::of_threats(geometry, &after, threat));
                    let zone = zone.before(geometry, board, cell);
                    return Some(Run { cell, stones: rest.stones + 1, zone });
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
    fn the_move_that_it_finds_wins_with_so_many_stones() {
        let mut found = 0;
        for game in open_games() {
            for_each_case(game, |case| {
                let (geometry, attacker) = (case.geometry, case.position.turn());
                let board = case.board(attacker);
                if board.threats(geometry, Attacker).is_empty()
                    && let Some(run) = quick_win(geometry, &board)
                {
                    assert!(
                        case.wins_after(Some(run.cell), attacker, run.stones.into()),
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
