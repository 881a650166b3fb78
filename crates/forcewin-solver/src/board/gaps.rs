//! Every line's number of empty cells.

use super::{LineSets, Shape};
use crate::bits::BitSet;

/// A count for each line, kept in binary with one set of lines for each digit, so that a move
/// counts down all the lines through its cell at once:
///
/// ```text
/// line         0 1 2 3
/// empty cells  4 1 2 3
/// digit 0      0 1 0 1
/// digit 1      0 0 1 1
/// digit 2      1 0 0 0
/// ```
#[derive(Clone, Copy)]
pub(crate) struct Gaps<S: Shape>(S::Digits);

impl<S: Shape> Gaps<S> {
    /// One for each of these lines, and zero for the others.
    #[inline(always)]
    pub fn one_for(lines: S::Lines) -> Self {
        let mut digits = S::Digits::EMPTY;
        digits.as_mut()[0] = lines;
        Self(digits)
    }

    #[inline(always)]
    pub fn plus(mut self, other: Self) -> Self {
        let mut carry = S::Lines::EMPTY;
        for (digit, &other) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            let odd = *digit ^ other;
            (*digit, carry) = (odd ^ carry, (*digit & other) | (odd & carry));
        }
        self
    }

    #[inline(always)]
    pub fn counted_down(&self, lines: S::Lines) -> Self {
        let (mut digits, mut borrow) = (S::Digits::EMPTY, lines);
        for (digit, &old) in digits.as_mut().iter_mut().zip(self.0.as_ref()) {
            *digit = old ^ borrow;
            borrow -= old;
        }
        Self(digits)
    }

    /// Those of `lines` that have exactly this many gaps.
    #[inline(always)]
    pub fn exactly(&self, count: usize, mut lines: S::Lines) -> S::Lines {
        for (digit, &set) in self.0.as_ref().iter().enumerate() {
            lines = if count >> digit & 1 == 1 { lines & set } else { lines - set };
        }
        lines
    }

    /// Those of `lines` that have no more than this many gaps.
    #[inline(always)]
    pub fn at_most(&self, count: usize, lines: S::Lines) -> S::Lines {
        if count >= S::MAX_K {
            return lines;
        }
        // A comparison of binary numbers, in which each higher digit overrules the lower ones.
        let mut more = S::Lines::EMPTY;
        for (digit, &set) in self.0.as_ref().iter().enumerate() {
            more = if count >> digit & 1 == 1 { more & set } else { more | set };
        }
        lines - more
    }

    #[inline(always)]
    pub fn tiers(&self, lines: S::Lines) -> Tiers<S> {
        let more = lines - self.at_most(4, lines);
        Tiers([self.exactly(2, lines), self.exactly(3, lines), self.exactly(4, lines), more])
    }
}

/// Some lines sorted by urgency: those with two gaps, three, four, and more. For heuristics only.
pub(crate) struct Tiers<S: Shape>(pub [S::Lines; 4]);

impl<S: Shape> Tiers<S> {
    /// The total weight of those among `lines`, given the weight of one line of each tier.
    #[inline(always)]
    pub fn weigh(&self, lines: S::Lines, weights: [u32; 4]) -> u32 {
        let mut total = 0;
        for (&tier, weight) in self.0.iter().zip(weights) {
            total += weight * (tier & lines).len();
        }
        total
    }
}
