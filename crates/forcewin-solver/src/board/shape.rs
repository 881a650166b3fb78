//! The sizes that the search is compiled for.

use std::marker::PhantomData;

use crate::bits::{BitSet, Bits};
use crate::system::Cpu;

/// How many cells and lines a board can hold, how long its lines can be, and the instructions that
/// work on it. With these known at compile time, loops unroll and small sets stay in registers.
pub(crate) trait Shape: Copy + Send + Sync + 'static {
    type Cpu: Cpu;
    /// A set of cells, numbered in board order.
    type Cells: BitSet;
    /// A set of lines, numbered as in [`Geometry`](super::Geometry).
    type Lines: BitSet;
    /// A set of lines for each binary digit of a number up to `MAX_K`.
    type Digits: LineSets<Self::Lines>;
    /// A set of lines for each number from 1 to `MAX_K`.
    type Levels: LineSets<Self::Lines>;

    const MAX_K: usize;
}

/// A fixed number of sets.
pub(crate) trait LineSets<L>: Copy + Send + Sync + AsRef<[L]> + AsMut<[L]> {
    const EMPTY: Self;
}

impl<L: BitSet, const N: usize> LineSets<L> for [L; N] {
    const EMPTY: Self = [L::EMPTY; N];
}

/// The shape of `CELLS` words of cells and `LINES` words of lines, each at most `K` long, where
/// `K` has `DIGITS` binary digits.
#[derive(Clone, Copy)]
pub(crate) struct Fixed<
    C,
    const CELLS: usize,
    const LINES: usize,
    const K: usize,
    const DIGITS: usize = 3,
>(PhantomData<C>);

impl<C: Cpu, const CELLS: usize, const LINES: usize, const K: usize, const DIGITS: usize> Shape
    for Fixed<C, CELLS, LINES, K, DIGITS>
{
    type Cpu = C;
    type Cells = Bits<CELLS>;
    type Lines = Bits<LINES>;
    type Digits = [Bits<LINES>; DIGITS];
    type Levels = [Bits<LINES>; K];

    const MAX_K: usize = {
        assert!(K < 1 << DIGITS);
        K
    };
}

/// A shape that holds every game. No board has more lines than 20x20 with K = 2, which has 1,482.
pub(crate) type Largest<C> = Fixed<C, 7, 24, 26, 5>;
