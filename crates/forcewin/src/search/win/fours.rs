//! A quick search for a win by continuous fours.
//!
//! A *four* is a move that threatens to win at once, whatever K is, so the defender has one reply.

use super::Progress;
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Shape, Zone};
use crate::knowledge::threats::fork;
use crate::system::Cpu;

/// The most fours that one quick search plays.
const FUEL: u32 = 64;

/// A win for an attacker who is to move and cannot win at once.
///
/// Each four has to build on the one before, which spares trying unrelated ones in every order. So
/// this may miss a win, and the main search tries fours too.
#[inline(always)]
pub(super) fn quick_win<S: Shape>(geometry: &Geometry<S>, board: &Board<S>) -> Option<Progress<S>> {
    chain(geometry, board, &geometry.all_lines, &mut { FUEL })
}

fn chain<S: Shape>(
    geometry: &Geometry<S>,
    board: &Board<S>,
    related: &S::Lines,
    fuel: &mut u32,
) -> Option<Progress<S>> {
    geometry.cpu.run(
        #[inline(always)]
        || {
            let lines = board.gaps().exactly(2, board.live(Attacker));
            if lines.is_empty() {
                return None;
            }
            let blocks = board.threats(geometry, Defender);
            let allowed = match blocks.len() {
                0 => board.empty(),
                1 => blocks,
                _ => return None,
            };
            if let Some((cell, threats)) = fork(geometry, board, Attacker, allowed) {
                let after = board.play(geometry, Attacker, cell);
                let zone = Zone::of_threats(geometry, &after, threats);
                return Some(Progress::proved(zone, 1).after(cell));
            }
            let fours = if blocks.is_empty() { lines & *related } else { lines };
            for cell in (geometry.cells_on(fours) & allowed).iter() {
                *fuel = fuel.checked_sub(1)?;
                let through = geometry.through(cell);
                let after = board.play(geometry, Attacker, cell);
                let threat = geometry.cells_on(lines & through) & after.empty();
                let blocked = after.play(geometry, Defender, threat.first()?);
                let related = if blocks.is_empty() { through } else { through | *related };
                if let Some(rest) = chain(geometry, &blocked, &related, fuel) {
                    let zone = rest.zone.union(Zone::of_threats(geometry, &after, threat));
                    return Some(Progress::proved(zone, rest.stones).after(cell));
                }
            }
            None
        },
    )
}
