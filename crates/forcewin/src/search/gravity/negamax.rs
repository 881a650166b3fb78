//! Negamax with a null window, for gravity.

use super::children::{Children, WORST, after};
use super::tables::{Bounds, LATE, TranspositionTable, wide};
use crate::bits::{BitSet, Bits};
use crate::board::{Columns, Stacks, Word};
use crate::search::abdada::{BusyTable, claim};
use crate::search::{Budget, Halt};
use crate::system::Cpu;

/// Below this many empty cells, threads do not spread out over a node's moves.
const SHARE_FROM: i32 = 24;

/// The ranks of a move that is done with, one that has been left to another thread, and an ordinary
/// one of priority zero. The lowest five bits of a rank are the move's lane.
const DONE: i32 = 0;
const PUT_OFF: i32 = 1 << 5;
const ORDINARY: i32 = 1 << 25;

pub(super) struct Negamax<'a, 'b, C, W, M, const K: usize, const LANES: usize> {
    pub cpu: C,
    pub columns: Columns<W, K>,
    pub early: &'a M,
    pub late: &'a M,
    pub busy: Option<&'a BusyTable>,
    pub budget: &'a mut Budget<'b>,
    /// With more empty cells than this, a position and its mirror image share a key.
    pub mirror_above: i32,
}

/// A score, and the column that earns it. At or above the target it is a lower bound, and below the
/// target an upper bound, for which the column means nothing.
type Found = (i32, u32);

impl<'a, C: Cpu, W: Word, M: TranspositionTable, const K: usize, const LANES: usize>
    Negamax<'a, '_, C, W, M, K, LANES>
{
    /// Tests a position in which the mover has a safe move but cannot win at once.
    #[inline(always)]
    pub fn search(&mut self, stacks: &Stacks<W>, empty: i32, target: i32) -> Result<Found, Halt> {
        self.cpu.run(
            #[inline(always)]
            || self.expand(stacks, empty, target),
        )
    }

    #[inline(always)]
    fn expand(&mut self, stacks: &Stacks<W>, empty: i32, target: i32) -> Result<Found, Halt> {
        self.budget.spend()?;
        let moves = self.columns.safe_moves(stacks.all, stacks.their_threats);
        let mut keys = [W::NONE; LANES];
        let mut lanes = 0_u32;
        for (lane, key) in keys.iter_mut().enumerate() {
            let cell = moves & self.columns.column[lane];
            *key = self.columns.key(stacks.all ^ stacks.own, stacks.all | cell);
            lanes |= u32::from(cell != W::NONE) << lane;
        }
        if empty > self.mirror_above {
            keys.iter_mut().for_each(|key| *key = self.columns.mirror(*key).min(*key));
        }
        let table = self.table(empty - 1);
        // The table's entries arrive from memory while the moves are looked at.
        for lane in Bits([lanes.into()]).iter() {
            table.prefetch(keys[lane % LANES]);
        }
        let children = Children::<W, LANES>::new(&self.columns, stacks, moves, empty);
        let mut surest = WORST * 32;
        for lane in 0..LANES {
            surest = surest.max(children.floor[lane] * 32 + lane as i32);
        }
        if surest >> 5 >= target {
            return Ok((surest >> 5, surest as u32 % 32));
        }
        // No move wins with the mover's second stone, so that takes a third.
        let ceiling = ((empty - 3) / 2).max(surest >> 5);
        if target > ceiling {
            return Ok((ceiling, 0));
        }

        // The table may settle the node through any child, so all are asked before any is searched.
        let mut known = [Bounds::unpack(0); LANES];
        let mut ranks = [DONE; LANES];
        let mut best = WORST;
        for lane in Bits([lanes.into()]).iter().map(|lane| lane % LANES) {
            known[lane] = table.get(keys[lane]);
            if -known[lane].high >= target {
                return Ok((-known[lane].high, lane as u32));
            }
            let is_open = -known[lane].low >= target;
            best = best.max(if is_open { WORST } else { -known[lane].low });
            ranks[lane] =
                if is_open { ORDINARY + children.priority[lane] * 32 + lane as i32 } else { DONE };
        }

        let busy = self.busy.filter(|_| empty >= SHARE_FROM);
        loop {
            let rank = ranks.iter().fold(DONE, |best, &rank| best.max(rank));
            if rank == DONE {
                return Ok((best.min(ceiling), 0));
            }
            let lane = rank as usize % 32 % LANES;
            let is_new = rank >= 2 * PUT_OFF;
            let Some(_claim) = claim(busy.filter(|_| is_new), || wide(keys[lane]).hash(), 0) else {
                ranks[lane] = PUT_OFF + lane as i32;
                continue;
            };
            if busy.is_some() {
                known[lane] = table.get(keys[lane]);
            }
            ranks[lane] = DONE;
            let child = after(stacks, children.cell[lane], children.threats[lane]);
            let score = -self.child(&child, keys[lane], known[lane], empty - 1, 1 - target)?;
            if score >= target {
                return Ok((score, lane as u32));
            }
            best = best.max(score);
        }
    }

    #[inline(always)]
    fn table(&self, empty: i32) -> &'a M {
        if empty <= LATE { self.late } else { self.early }
    }

    /// The score of [`Self::search`], unless it is known; and then it is stored.
    #[inline(always)]
    fn child(
        &mut self,
        stacks: &Stacks<W>,
        key: W,
        mut known: Bounds,
        empty: i32,
        target: i32,
    ) -> Result<i32, Halt> {
        // Neither side wins with its next stone.
        known.low = known.low.max(1 - empty / 2);
        known.high = known.high.min((empty - 1) / 2);
        if known.low >= target {
            return Ok(known.low);
        }
        if known.high < target {
            return Ok(known.high);
        }
        let nodes_before = self.budget.nodes();
        let (score, _) = self.search(stacks, empty, target)?;
        if score >= target {
            known.low = score;
        } else {
            known.high = score;
        }
        self.table(empty).put(key, known, self.budget.nodes() - nodes_before);
        Ok(score)
    }
}
