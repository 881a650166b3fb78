//! The cheapest moves of an attacker's turn, which its entry in the table keeps between visits.
//!
//! A best-first search comes back to a position many times. With the list it need not judge the
//! position again, nor ask the table what each move has cost so far.

use super::Choice;
use crate::bits::BitSet;
use crate::board::{Shape, Zone};
use crate::search::cost::{Cost, REFUTED, UNLIMITED};

const CELL_BITS: u32 = 9;
const DOUBT_BITS: u32 = 7;

/// Adds the listed moves that are still `empty` to `choices`, and gives the least cost of the others.
#[inline(always)]
pub(super) fn unpack<S: Shape>(list: &Zone<S>, empty: S::Cells, choices: &mut Vec<Choice>) -> Cost {
    for index in 1..slots::<S>() {
        let entry = get(list, index);
        if entry == 0 {
            break;
        }
        let cell = entry as usize % (1 << CELL_BITS);
        let doubt = (entry >> CELL_BITS) as u8 % (1 << DOUBT_BITS);
        if empty.contains(cell) {
            let cost = Cost::from_bits(entry >> 16 << 15);
            let cost = if cost < REFUTED { cost.min(UNLIMITED) } else { cost };
            choices.push(Choice { cell, cost, doubt });
        }
    }
    Cost::from_bits(get(list, 0))
}

/// Lists the cheapest `choices` that there is room for. No other move costs less than `unlisted`.
#[inline(always)]
pub(super) fn pack<S: Shape>(choices: &mut [Choice], mut unlisted: Cost) -> Zone<S> {
    let room = slots::<S>() - 1;
    if choices.len() > room {
        sort_cheapest_first(choices);
        unlisted = unlisted.min(choices[room].cost);
    }
    let mut list = Zone::EMPTY;
    set(&mut list, 0, unlisted.to_bits());
    for (index, choice) in choices.iter().take(room).enumerate() {
        // The cost is rounded up, so that a cost above some limit stays above it.
        let cost = choice.cost.to_bits().div_ceil(1 << 15).min(REFUTED.to_bits() >> 15).max(1);
        let entry = cost << 16 | u32::from(choice.doubt) << CELL_BITS | choice.cell as u32;
        set(&mut list, index + 1, entry);
    }
    list
}

fn sort_cheapest_first(choices: &mut [Choice]) {
    choices.sort_unstable_by_key(|choice| (choice.cost.to_bits(), choice.cell));
}

const fn slots<S: Shape>() -> usize {
    8 * S::Cells::WORDS
}

#[inline(always)]
fn get<S: Shape>(list: &Zone<S>, index: usize) -> u32 {
    (list.0[index / 2 % 4].words()[index / 8] >> (index % 2 * 32)) as u32
}

#[inline(always)]
fn set<S: Shape>(list: &mut Zone<S>, index: usize, entry: u32) {
    list.0[index / 2 % 4].words_mut()[index / 8] |= u64::from(entry) << (index % 2 * 32);
}
