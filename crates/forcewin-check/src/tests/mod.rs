//! What the rules yield, compared by brute force with what the specification says that it means.
//!
//! The tests write candidate proofs at random, and keep whatever the checker accepts. They know
//! none of its side conditions, so a checker that lacks one leads them to a false proof.

mod citations;
mod fouls;
mod guards;
mod page;
mod positions;
mod steps;
mod trial;
mod truth;

use crate::set::Set;

type Cells = Set<1>;

/// The prover's and the opponent's.
type Stones = [Cells; 2];

/// The stones on a board as a head gives it. The prover is x.
fn stones<const C: usize>(board: &str) -> [Set<C>; 2] {
    let marks = || board.rsplit('/').flat_map(str::chars).zip(0..);
    ['x', 'o'].map(|side| marks().filter(|&(mark, _)| mark == side).map(|(_, cell)| cell).collect())
}

fn without(mut cells: Cells, cell: usize) -> Cells {
    cells.remove(cell);
    cells
}

/// A test that accepts next to nothing shows next to nothing.
#[track_caller]
fn assert_often_used(accepted: &[String], words: &[&str]) {
    for word in words {
        let count = accepted.iter().filter(|proof| proof.contains(word)).count();
        assert!(count >= 20, "only {count} accepted proofs have `{word}`");
    }
}
