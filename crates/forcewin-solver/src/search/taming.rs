//! The search for Black's hold in Renju, where the Breaker search's answers might be fouls.
//!
//! It plays the real game until Black has a [tame pairing](crate::knowledge::taming). White's stones are part
//! of what keeps Black's legal, so there are no zones, and each of White's moves needs an answer of its own.
//! Only a hold is a result.

use super::moves::MoveStack;
use super::table::Table;
use super::{Budget, Decision, Halt};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Geometry, Key, MakerBreaker, Shape};
use crate::knowledge::pairing::Pairing;
use crate::knowledge::potential::Weights;
use crate::knowledge::taming::Taming;

/// The kind of its keys, in the table that it shares with alpha-beta.
const KIND: u8 = u8::MAX - 1;

/// If a pairing leaves out more of White's lines than this, no hold is within reach.
pub(super) const HOPELESS: u32 = 12;

/// The changes that are tried on a pairing, for each of its pairs.
const MENDS: usize = 15;
/// The faults of a line of White's that has no pair.
const PER_LINE: u32 = 8;
/// How many of Black's stones are looked at in a turn, and how many moves are searched further.
const WIDTH: [usize; 2] = [12, 2];

pub(super) struct TamingSearch<'a, 'b, S: Shape> {
    pub geometry: &'a Geometry<S>,
    /// For positions with White to move: the faults of the best pairing, or none if Black holds, and
    /// above those the depth that was not enough.
    pub table: &'a Table<S::Cells, 0>,
    pub pairing: Pairing<S>,
    pub budget: &'a mut Budget<'b>,
}

impl<S: Shape> TamingSearch<'_, '_, S> {
    /// A hold in a position in which `side` is to move and cannot win at once.
    pub fn root(&mut self, board: &Board<S>, side: Side) -> Result<Option<Decision>, Halt> {
        for depth in 0..board.empty().len() / 2 {
            let held = match side {
                Attacker => (self.faults(board, depth)? == 0).then_some(None),
                Defender => self.answer(board, depth, false)?,
            };
            if let Some(cell) = held {
                return Ok(Some(Decision::Held(cell)));
            }
        }
        Ok(None)
    }

    /// A tame pairing, or else the fewest faults that one has had.
    pub fn tame(&mut self, board: &Board<S>) -> Result<Result<Vec<[usize; 2]>, u32>, Halt> {
        let geometry = self.geometry;
        self.budget.spend()?;
        let mut taming = match self.pairing.find(geometry, &MakerBreaker::new(geometry, board)) {
            Ok(pairs) => Taming::new(geometry, board, pairs.to_vec()),
            Err(missed) => return Ok(Err(PER_LINE * (1 + missed))),
        };
        let mut fewest = taming.faults();
        for _ in 0..MENDS * taming.pairs.len() {
            if fewest > 0 {
                self.budget.spend()?;
                taming.mend(geometry, board);
                fewest = fewest.min(taming.faults());
            }
        }
        Ok(if fewest == 0 { Ok(taming.pairs) } else { Err(fewest) })
    }

    /// With White to move, none if Black has a tame pairing after at most `depth` moves of each side.
    fn faults(&mut self, board: &Board<S>, depth: u32) -> Result<u32, Halt> {
        let (geometry, key) = (self.geometry, Key { cells: board.stones(), kind: KIND });
        self.budget.spend()?;
        if !board.threats(geometry, Attacker).is_empty() {
            return Ok(u32::MAX);
        }
        let before = self.budget.nodes();
        let (mut faults, searched) = match self.table.get(&key) {
            Some((word, [])) => (word as u32, (word >> 32) as u32),
            None => (self.tame(board)?.err().unwrap_or(0), 0),
        };
        if faults > 0 && depth > searched && self.answers_all(board, depth - 1)? {
            faults = 0;
        }
        let word = u64::from(depth.max(searched)) << 32 | u64::from(faults);
        self.table.put(&key, (word, []), self.budget.nodes() - before);
        Ok(faults)
    }

    fn answers_all(&mut self, board: &Board<S>, depth: u32) -> Result<bool, Halt> {
        let blocks = board.threats(self.geometry, Defender);
        for cell in self.ranked(board, if blocks.is_empty() { board.empty() } else { blocks }) {
            if self.answer(&board.play(self.geometry, Attacker, cell), depth, true)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A move with which Black holds. `Some(None)` is a pass, which he tries first if he `likes_to_pass`.
    fn answer(
        &mut self,
        board: &Board<S>,
        depth: u32,
        likes_to_pass: bool,
    ) -> Result<Option<Option<usize>>, Halt> {
        let geometry = self.geometry;
        if let Some(win) = board.threats(geometry, Defender).first() {
            return Ok(Some(Some(win)));
        }
        let stones = self.ranked(board, board.legal(geometry, Defender, board.empty()));
        let mut moves = Vec::from_iter(stones.into_iter().take(WIDTH[0]).map(Some));
        moves.insert(if likes_to_pass { 0 } else { moves.len() }, None);
        let after = |mv: Option<usize>| mv.map_or(*board, |it| board.play(geometry, Defender, it));

        let mut tried = Vec::new();
        for mv in moves {
            match self.faults(&after(mv), 0)? {
                0 => return Ok(Some(mv)),
                faults => tried.push((faults, mv)),
            }
        }
        tried.sort_unstable();
        for (_, mv) in tried.into_iter().take(WIDTH[1]) {
            if self.faults(&after(mv), depth)? == 0 {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// These cells, those on White's heaviest lines first.
    fn ranked(&self, board: &Board<S>, cells: S::Cells) -> Vec<usize> {
        let weights = Weights::new(self.geometry, board.gaps(), board.live(Attacker));
        let mut moves = MoveStack::default();
        let frame = moves.push(cells, |cell| weights.of(self.geometry.through(cell)));
        std::iter::from_fn(|| moves.take_best(frame)).collect()
    }
}
