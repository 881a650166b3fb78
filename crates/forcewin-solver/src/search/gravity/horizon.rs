//! The search for a win with the attacker's last three stones or fewer. So small a search needs no
//! table and no order of moves.
//!
//! In all functions `moves` are the mover's safe moves, and he cannot win at once.

use super::batch::take;
use crate::board::{Columns, Stacks, Word};

/// The moves that win with the mover's second stone. Three cells must be empty.
#[inline(always)]
pub(super) fn win_in_two<W: Word, const K: usize>(
    columns: &Columns<W, K>,
    stacks: &Stacks<W>,
    mut moves: W,
) -> W {
    let mut wins = W::NONE;
    while moves != W::NONE {
        for cell in take(&mut moves) {
            wins = wins | cell.only_if(columns.play(stacks, cell).1 == W::NONE);
        }
    }
    wins
}

/// A move after which the other side does not win with his second stone, if there is one.
#[inline(always)]
pub(super) fn escape<W: Word, const K: usize>(
    columns: &Columns<W, K>,
    stacks: &Stacks<W>,
    moves: W,
) -> W {
    for cell in moves.each() {
        let (after, replies) = columns.play(stacks, cell);
        if win_in_two(columns, &after, replies) == W::NONE {
            return cell;
        }
    }
    W::NONE
}

/// A move that wins with the mover's third stone at the latest, if there is one.
#[inline(always)]
pub(super) fn win_in_three<W: Word, const K: usize>(
    columns: &Columns<W, K>,
    stacks: &Stacks<W>,
    moves: W,
) -> W {
    for cell in moves.each() {
        let (after, replies) = columns.play(stacks, cell);
        if escape(columns, &after, replies) == W::NONE {
            return cell;
        }
    }
    W::NONE
}
