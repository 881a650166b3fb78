//! The state of every line of a given position, worked out several cells at a time.

use super::{Gaps, Shape};
use crate::bits::BitSet;

/// For each group of neighbouring cells, what each pattern of stones in it does to the lines.
///
/// An easy position takes less time to search than to set up stone by stone.
#[derive(Clone)]
pub(super) struct Tally<S: Shape> {
    all_lines: S::Lines,
    patterns: Vec<Pattern<S>>,
}

#[derive(Clone, Copy)]
struct Pattern<S: Shape> {
    /// The lines that the stones take from the other side.
    blocked: S::Lines,
    /// The lines that they take from their own.
    spoilt: S::Lines,
    /// How many of each line's cells in the group are empty.
    gaps: Gaps<S>,
}

impl<S: Shape> Tally<S> {
    /// The cells in a group. Larger boards have smaller ones, to keep the patterns small.
    const GROUP: usize = if S::Cells::WORDS == 1 { 8 } else { 2 };
    const PATTERNS: usize = 1 << Self::GROUP;

    /// The lists give, for each cell, the lines through it and the lines that it spoils.
    pub fn new(all_lines: S::Lines, through: &[S::Lines], spoilt_by: &[S::Lines]) -> Self {
        let mut patterns = Vec::new();
        for (through, spoilt_by) in through.chunks(Self::GROUP).zip(spoilt_by.chunks(Self::GROUP)) {
            let none = S::Lines::EMPTY;
            let start = patterns.len();
            patterns.push(Pattern { blocked: none, spoilt: none, gaps: Gaps::one_for(none) });
            // Each cell doubles the patterns: first those that leave it empty, then the others.
            for cell in 0..Self::GROUP {
                let (through, spoilt) = (through.get(cell), spoilt_by.get(cell));
                let (through, spoilt) = (*through.unwrap_or(&none), *spoilt.unwrap_or(&none));
                for index in start..patterns.len() {
                    let old = patterns[index];
                    patterns[index].gaps = old.gaps.plus(Gaps::one_for(through));
                    let (blocked, spoilt) = (old.blocked | through, old.spoilt | spoilt);
                    patterns.push(Pattern { blocked, spoilt, ..old });
                }
            }
        }
        Self { all_lines, patterns }
    }

    /// Each side's live lines, and every line's number of empty cells.
    #[inline(always)]
    pub fn of(&self, stones: [S::Cells; 2]) -> ([S::Lines; 2], Gaps<S>) {
        let (mut live, mut gaps) = ([self.all_lines; 2], Gaps::one_for(S::Lines::EMPTY));
        for (group, patterns) in self.patterns.chunks_exact(Self::PATTERNS).enumerate() {
            let first = group * Self::GROUP;
            let [ours, theirs] = stones.map(|cells| {
                (cells.words()[first / 64 % S::Cells::WORDS] >> (first % 64)) as usize
                    % Self::PATTERNS
            });
            live[0] -= patterns[ours].spoilt | patterns[theirs].blocked;
            live[1] -= patterns[theirs].spoilt | patterns[ours].blocked;
            gaps = gaps.plus(patterns[ours | theirs].gaps);
        }
        (live, gaps)
    }
}
