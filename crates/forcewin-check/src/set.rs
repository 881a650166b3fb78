//! Sets of small numbers, which stand for cells or for lines.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of numbers below `64 * N`. Its operators are `|` (union), `&` (intersection) and `-`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set<const N: usize>([u64; N]);

impl<const N: usize> Set<N> {
    pub const NONE: Self = Self([0; N]);

    pub fn has(self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    pub fn with(mut self, member: usize) -> Self {
        self.insert(member);
        self
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn first(self) -> Option<usize> {
        self.members().next()
    }

    /// The members, in rising order.
    pub fn members(self) -> impl Iterator<Item = usize> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let member = 64 * index + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(member)
        })
    }
}

impl<const N: usize> FromIterator<usize> for Set<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::NONE, Self::with)
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $on_words:expr) => {
        impl<const N: usize> $Op for Set<N> {
            type Output = Self;

            fn $op(self, other: Self) -> Self {
                Self(from_fn(|index| $on_words(self.0[index], other.0[index])))
            }
        }

        impl<const N: usize> $Assign for Set<N> {
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, |a: u64, b: u64| a | b);
operator!(BitAnd bitand, BitAndAssign bitand_assign, |a: u64, b: u64| a & b);
operator!(Sub sub, SubAssign sub_assign, |a: u64, b: u64| a & !b);
