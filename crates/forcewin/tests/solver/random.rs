//! Random positions of any game that are still small enough for minimax.
//!
//! A board is full but for a cluster of holes. It starts as a pattern without runs, and strokes of
//! one colour through the holes then give both sides lines to fight over.

use std::ops::RangeInclusive;

use fastrand::Rng;
use forcewin_minimax::Rules;
use proptest::prelude::*;

use crate::setup::Setup;

const MOST_HOLES: usize = 9;
/// Gravity leaves fewer orders in which to fill them.
const MOST_HOLES_WITH_GRAVITY: usize = 12;

/// Unwon positions of games with this many cells. The stone counts and the turn are arbitrary.
pub fn setups(cells: RangeInclusive<usize>) -> impl Strategy<Value = Setup> {
    any::<u64>().no_shrink().prop_map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        loop {
            let rules = rules(&mut rng, &cells);
            if let Some(board) = board(&mut rng, rules) {
                return Setup { rules, board, turn: side(&mut rng) };
            }
        }
    })
}

fn side(rng: &mut Rng) -> u8 {
    if rng.bool() { b'x' } else { b'o' }
}

fn rules(rng: &mut Rng, cells: &RangeInclusive<usize>) -> Rules {
    let (columns, rows) = loop {
        let size = (rng.usize(1..=26), rng.usize(1..=26));
        if cells.contains(&(size.0 * size.1)) {
            break size;
        }
    };
    let k = match rng.usize(..10) {
        0 => rng.usize(2..=26),
        1 | 2 => rng.usize(2..=columns.max(rows).max(2)),
        _ => rng.usize(2..=columns.max(rows).clamp(2, 6)),
    };
    Rules { columns, rows, k, gravity: rng.usize(..3) == 0, exact: rng.usize(..3) == 0 }
}

/// None if the board is dull, or if the pattern has a run after all, as it may when K is 2.
fn board(rng: &mut Rng, rules: Rules) -> Option<Vec<u8>> {
    let Rules { columns, rows, k, .. } = rules;
    let is_won = |board: &[u8]| rules.has_won(board, b'x') || rules.has_won(board, b'o');
    // Rows of `xxoo` above rows of `ooxx` hold no three in a row.
    let width = if k == 2 { 1 } else { 2 };
    let mut board: Vec<_> =
        (0..columns * rows).map(|at| b"xo"[(at / columns + at % columns / width) % 2]).collect();
    let holes = dig(rng, rules, &mut board);
    if is_won(&board) {
        return None;
    }

    // Most boards keep only the strokes that leave the fight as lively as it was.
    let choosy = rng.usize(..5) != 0;
    let mut best = tension(rules, &board, &holes);
    for _ in 0..rng.usize(..120) {
        let through = rng.choice(&holes).filter(|_| rng.usize(..4) != 0);
        let through = through.copied().unwrap_or_else(|| rng.usize(..board.len()));
        let mut painted = board.clone();
        paint(rng, rules, &mut painted, through);
        let now = tension(rules, &painted, &holes);
        if (now >= best || !choosy) && !is_won(&painted) {
            (board, best) = (painted, now);
        }
    }
    // A few dull boards are enough.
    (best >= 4 || rng.usize(..8) == 0).then_some(board)
}

/// Empties some cells, most of them close together, and returns them.
fn dig(rng: &mut Rng, rules: Rules, board: &mut [u8]) -> Vec<usize> {
    let Rules { columns, rows, gravity, .. } = rules;
    let most = if gravity { MOST_HOLES_WITH_GRAVITY } else { MOST_HOLES };
    let count = if rng.usize(..5) == 0 { rng.usize(..=most) } else { most }.min(board.len());
    let mut holes: Vec<usize> = Vec::new();
    while holes.len() < count {
        let mut hole = match rng.choice(&holes).filter(|_| rng.usize(..8) != 0) {
            Some(near) => {
                let mut step = |from: usize, size: usize| {
                    from.saturating_add_signed(rng.isize(-1..=1)).min(size - 1)
                };
                step(near / columns, rows) * columns + step(near % columns, columns)
            }
            None => rng.usize(..board.len()),
        };
        while gravity && hole >= columns && board[hole - columns] != b'.' {
            hole -= columns;
        }
        if board[hole] != b'.' {
            board[hole] = b'.';
            holes.push(hole);
        }
    }
    holes
}

/// Gives one colour to the stones of a stretch of about K cells. Longer ones make overlines.
fn paint(rng: &mut Rng, rules: Rules, board: &mut [u8], through: usize) {
    let (down, right) = [(0, 1), (1, 0), (1, 1), (1, -1)][rng.usize(..4)];
    let length = rules.k as isize + rng.isize(-1..=2).max(rng.isize(-1..=0));
    let start = -rng.isize(0..length);
    let colour = side(rng);
    for step in start..start + length {
        let row = (through / rules.columns).wrapping_add_signed(step * down);
        let column = (through % rules.columns).wrapping_add_signed(step * right);
        if row < rules.rows && column < rules.columns && board[row * rules.columns + column] != b'.'
        {
            board[row * rules.columns + column] = colour;
        }
    }
}

/// How much there is to fight over: the pairs of holes that would give one side a run, less a heavy
/// charge for each win in one, which would leave nothing to search.
fn tension(rules: Rules, board: &[u8], holes: &[usize]) -> isize {
    let mut scratch = board.to_vec();
    let mut tension = 0;
    for side in [b'x', b'o'] {
        for &first in holes {
            scratch[first] = side;
            if rules.wins_through(&scratch, first) {
                tension += if rules.is_playable(board, first) { -8 } else { 1 };
            } else {
                for &second in holes.iter().filter(|&&second| second > first) {
                    scratch[second] = side;
                    tension += isize::from(rules.wins_through(&scratch, first));
                    scratch[second] = b'.';
                }
            }
            scratch[first] = b'.';
        }
    }
    tension
}
