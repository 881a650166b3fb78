//! Scores by key, in about two bytes each.

use unsigned_varint::{decode, encode};

use super::Key;

/// The entries from one bookmark to the next.
const STRETCH: usize = 32;

/// For each entry, in rising order: the step from the key before to its own, and its score.
#[derive(PartialEq, Eq)]
pub(super) struct Entries {
    bytes: Vec<u8>,
    /// Where each stretch starts, and the key before it.
    bookmarks: Vec<(Key, usize)>,
}

impl Entries {
    /// The `scores` come in the order of their keys.
    pub fn new(scores: impl Iterator<Item = (Key, i16)>) -> Self {
        let (mut bytes, mut last) = (Vec::new(), 0);
        for (Key(key), score) in scores {
            let zigzag = (score << 1 ^ score >> 15).cast_unsigned();
            bytes.extend(encode::u128(key - last, &mut encode::u128_buffer()));
            bytes.extend(encode::u16(zigzag, &mut encode::u16_buffer()));
            last = key;
        }
        Self::from_bytes(bytes).expect("the keys rise")
    }

    /// The entries in these bytes, unless they hold anything else.
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        let (mut rest, mut key, mut bookmarks) = (&bytes[..], Key(0), Vec::new());
        for count in 0.. {
            if rest.is_empty() {
                break;
            } else if count % STRETCH == 0 {
                bookmarks.push((key, bytes.len() - rest.len()));
            }
            (key, _) = next(&mut rest, key)?;
        }
        Some(Self { bytes, bookmarks })
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The number of entries, rounded up to whole stretches.
    pub fn count(&self) -> usize {
        self.bookmarks.len() * STRETCH
    }

    /// The memory that they take.
    pub fn size(&self) -> usize {
        self.bytes.len() + size_of_val(&self.bookmarks[..])
    }

    pub fn find(&self, wanted: Key) -> Option<i16> {
        let stretch = self.bookmarks.partition_point(|&(before, _)| before < wanted);
        let (mut key, start) = self.bookmarks[stretch.checked_sub(1)?];
        let mut rest = &self.bytes[start..];
        loop {
            let score;
            (key, score) = next(&mut rest, key)?;
            if key >= wanted {
                return (key == wanted).then_some(score);
            }
        }
    }
}

/// Takes an entry off the bytes.
#[inline]
fn next(bytes: &mut &[u8], before: Key) -> Option<(Key, i16)> {
    let (step, rest) = decode::u128(bytes).ok().filter(|&(step, _)| step > 0)?;
    let (zigzag, rest) = decode::u16(rest).ok()?;
    *bytes = rest;
    let score = (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed();
    Some((Key(before.0.checked_add(step)?), score))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_found_with_its_score_and_no_other() {
        let scores = Vec::from_iter(
            (1..120).map(|bits| (Key(3 << bits), bits * [-3, 3][bits as usize % 2])),
        );
        let entries = Entries::new(scores.iter().copied());
        for (Key(key), score) in scores {
            let found = [key - 1, key, key + 1].map(|key| entries.find(Key(key)));
            assert_eq!(found, [None, Some(score), None]);
        }
    }

    #[test]
    fn a_repeated_key_half_an_entry_and_too_large_a_key_are_refused() {
        let huge = [&[0xff; 18][..], &[3, 0]].concat();
        assert!(Entries::from_bytes(huge.clone()).is_some());
        for bytes in [vec![5, 2, 0, 2], vec![5, 2, 1], huge.repeat(2)] {
            assert!(Entries::from_bytes(bytes).is_none());
        }
    }
}
