//! The integers that hold a board with gravity.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// A set of cells as an unsigned integer. Shifts are by 1 to 63 bits.
pub(crate) trait Word:
    Copy
    + Ord
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const NONE: Self;
    const FIRST: Self;

    /// The cell with this number.
    fn at(place: u32) -> Self;
    /// The number of the lowest cell.
    fn place(self) -> u32;
    fn count(self) -> i32;
    /// All cells but the lowest.
    fn rest(self) -> Self;
    /// The low and the high 64 bits.
    fn halves(self) -> [u64; 2];

    /// The lowest cell alone, if there is one.
    #[inline(always)]
    fn lowest(self) -> Self {
        self ^ self.rest()
    }

    /// These cells, or none.
    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// Each of the cells alone, from the lowest.
    #[inline(always)]
    fn each(self) -> impl Iterator<Item = Self> {
        let rests = std::iter::successors(Some(self), |rest| Some(rest.rest()));
        rests.take_while(|&rest| rest != Self::NONE).map(Self::lowest)
    }
}

impl Word for u64 {
    const BITS: u32 = 64;
    const NONE: Self = 0;
    const FIRST: Self = 1;

    fn at(place: u32) -> Self {
        1 << place
    }

    #[inline(always)]
    fn place(self) -> u32 {
        self.trailing_zeros()
    }

    #[inline(always)]
    fn count(self) -> i32 {
        self.count_ones() as i32
    }

    #[inline(always)]
    fn rest(self) -> Self {
        self & self.wrapping_sub(1)
    }

    #[inline(always)]
    fn halves(self) -> [u64; 2] {
        [self, 0]
    }
}

/// 128 bits. Unlike a `u128`, its halves can go to vector registers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    high: u64,
    low: u64,
}

impl Word for Pair {
    const BITS: u32 = 128;
    const NONE: Self = Self { high: 0, low: 0 };
    const FIRST: Self = Self { high: 0, low: 1 };

    fn at(place: u32) -> Self {
        let wide = 1_u128 << place;
        Self { high: (wide >> 64) as u64, low: wide as u64 }
    }

    #[inline(always)]
    fn place(self) -> u32 {
        if self.low == 0 { 64 + self.high.place() } else { self.low.place() }
    }

    #[inline(always)]
    fn count(self) -> i32 {
        self.high.count() + self.low.count()
    }

    #[inline(always)]
    fn rest(self) -> Self {
        self & (self - Self::FIRST)
    }

    #[inline(always)]
    fn halves(self) -> [u64; 2] {
        [self.low, self.high]
    }
}

/// Implements operators on a [`Pair`], each from its high and its low half.
macro_rules! operators {
    ($($trait:ty, $method:ident($a:ident $(, $b:ident: $operand:ty)?) => $high:expr, $low:expr;)+) => {$(
        impl $trait for Pair {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $b: $operand)?) -> Self {
                let $a = self;
                Self { high: $high, low: $low }
            }
        }
    )+};
}

operators! {
    Not, not(a) => !a.high, !a.low;
    BitAnd, bitand(a, b: Self) => a.high & b.high, a.low & b.low;
    BitOr, bitor(a, b: Self) => a.high | b.high, a.low | b.low;
    BitXor, bitxor(a, b: Self) => a.high ^ b.high, a.low ^ b.low;
    Shl<u32>, shl(a, bits: u32) => a.high << bits | a.low >> (64 - bits), a.low << bits;
    Shr<u32>, shr(a, bits: u32) => a.high >> bits, a.low >> bits | a.high << (64 - bits);
    Add, add(a, b: Self) =>
        a.high.wrapping_add(b.high).wrapping_add((b.low > !a.low).into()),
        a.low.wrapping_add(b.low);
    Sub, sub(a, b: Self) =>
        a.high.wrapping_sub(b.high).wrapping_sub((b.low > a.low).into()),
        a.low.wrapping_sub(b.low);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_counts_as_128_bits_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        let pair = |wide: u128| Pair { high: (wide >> 64) as u64, low: wide as u64 };
        for _ in 0..10_000 {
            let (a, b) = (rng.u128(1..) << rng.u32(..100), rng.u128(..) >> rng.u32(..100));
            let (x, y, bits) = (pair(a), pair(b), rng.u32(1..64));
            assert!(x + y == pair(a.wrapping_add(b)) && x - y == pair(a.wrapping_sub(b)));
            assert!(x << bits == pair(a << bits) && x >> bits == pair(a >> bits));
            assert!(x.lowest() == Pair::at(a.trailing_zeros()) && x.place() == a.trailing_zeros());
            assert_eq!((x.count(), x < y), (a.count_ones() as i32, a < b));
        }
    }
}
