//! Sets of small numbers, one bit each, in a fixed number of words.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

/// A set of the numbers below `64 * WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

/// [`Bits`] of any width. `a - b` is the set difference.
#[allow(missing_docs)]
pub trait BitSet:
    Copy
    + Debug
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + SubAssign
{
    const WORDS: usize;
    const EMPTY: Self;

    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];

    /// The set of `member` alone.
    #[inline(always)]
    fn single(member: usize) -> Self {
        // Reading a whole set right after one of its words was stored would stall the processor.
        let mut set = Self::EMPTY;
        for (index, word) in set.words_mut().iter_mut().enumerate() {
            let shift =
                if Self::WORDS == 1 { member % 64 } else { member.wrapping_sub(64 * index) };
            *word = if shift < 64 { 1 << shift } else { 0 };
        }
        set
    }

    #[inline(always)]
    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    /// Each member plus one.
    #[inline(always)]
    fn successors(mut self) -> Self {
        let mut carry = 0;
        for word in self.words_mut() {
            (*word, carry) = (*word << 1 | carry, *word >> 63);
        }
        self
    }

    /// Each member minus `by`, which is 1 to 63, unless it is less than that.
    #[inline(always)]
    fn lowered_by(mut self, by: usize) -> Self {
        let mut carry = 0;
        for word in self.words_mut().iter_mut().rev() {
            (*word, carry) = (*word >> by | carry, *word << (64 - by));
        }
        self
    }

    /// The same members in another width, which must have room for them.
    #[inline(always)]
    fn resize<Other: BitSet>(self) -> Other {
        let mut other = Other::EMPTY;
        let shared = Self::WORDS.min(Other::WORDS);
        other.words_mut()[..shared].copy_from_slice(&self.words()[..shared]);
        other
    }

    #[inline(always)]
    fn insert(&mut self, member: usize) {
        self.words_mut()[member / 64 % Self::WORDS] |= 1 << (member % 64);
    }

    #[inline(always)]
    fn remove(&mut self, member: usize) {
        self.words_mut()[member / 64 % Self::WORDS] &= !(1 << (member % 64));
    }

    #[inline(always)]
    fn contains(self, member: usize) -> bool {
        self.words()[member / 64 % Self::WORDS] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn len(self) -> u32 {
        self.words().iter().fold(0, |sum, word| sum + word.count_ones())
    }

    /// The lowest member.
    #[inline(always)]
    fn first(self) -> Option<usize> {
        self.iter().next()
    }

    /// The highest member.
    #[inline(always)]
    fn last(self) -> Option<usize> {
        let mut last = None;
        for (index, word) in self.words().iter().enumerate() {
            last = word.checked_ilog2().map(|bit| 64 * index + bit as usize).or(last);
        }
        last
    }

    /// The members, lowest first.
    #[inline(always)]
    fn iter(self) -> Members<Self> {
        Members { rest: self, words: if Self::WORDS > 2 { occupied(self.words()) } else { 0 } }
    }
}

impl<const WORDS: usize> BitSet for Bits<WORDS> {
    const WORDS: usize = WORDS;
    const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

/// A bit for each word that is not zero.
#[cfg_attr(not(target_os = "unknown"), inline(always))]
fn occupied(words: &[u64]) -> u64 {
    let mut occupied = 0;
    for (index, &word) in words.iter().enumerate() {
        occupied |= u64::from(word != 0).wrapping_neg() & 1 << index;
    }
    occupied
}

/// The members of a set, lowest first.
#[derive(Clone)]
pub struct Members<B> {
    rest: B,
    /// A bit for each word that has members left. Skipping the others then takes no branch.
    words: u64,
}

impl<B: BitSet> Iterator for Members<B> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        // An index that varies would keep the set in memory, where two words fit in registers.
        if let [low, high] = self.rest.words_mut() {
            let both = u128::from(*high) << 64 | u128::from(*low);
            let rest = both & both.checked_sub(1)?;
            (*low, *high) = (rest as u64, (rest >> 64) as u64);
            return Some(both.trailing_zeros() as usize);
        }
        if let [word] = self.rest.words_mut() {
            let rest = *word & word.checked_sub(1)?;
            return Some(std::mem::replace(word, rest).trailing_zeros() as usize);
        }
        let index = self.words.trailing_zeros() as usize;
        let word = self.rest.words_mut().get_mut(index)?;
        let bit = word.trailing_zeros() as usize;
        *word &= word.wrapping_sub(1);
        self.words ^= u64::from(*word == 0) << index;
        Some(index * 64 + bit)
    }
}

macro_rules! word_by_word {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $Assign for Bits<WORDS> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for index in 0..WORDS {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $word;
                }
            }
        }

        impl<const WORDS: usize> $Op for Bits<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

word_by_word!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
word_by_word!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
word_by_word!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
word_by_word!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

#[cfg(test)]
mod tests {
    use super::*;

    fn lists_its_members<B: BitSet>() {
        let edges = [0, 1, 63, 64, 65, 127, 128, 191].into_iter().filter(|&it| it < 64 * B::WORDS);
        for choice in 0..256 {
            let chosen = edges.clone().enumerate().filter(|(place, _)| choice >> place & 1 == 1);
            let members = Vec::from_iter(chosen.map(|(_, member)| member));
            let set = B::of(members.clone());
            assert_eq!(Vec::from_iter(set.iter()), members);
            assert_eq!(
                [set.first(), set.last()],
                [members.first(), members.last()].map(Option::<&_>::copied)
            );
        }
    }

    #[test]
    fn a_set_of_any_width_lists_its_members_in_order() {
        lists_its_members::<Bits<1>>();
        lists_its_members::<Bits<2>>();
        lists_its_members::<Bits<3>>();
    }
}
