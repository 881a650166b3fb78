//! Negamax with a null window, for gravity.

use arrayvec::ArrayVec;

use super::batch::{Batch, LANES, WORST, take};
use super::features::Scene;
use super::horizon::{escape, win_in_three, win_in_two};
use super::node::{Node, Test};
use super::ordering::{Replies, Row, Weights};
use super::tables::{Bounds, LATE, Slot, TranspositionTable};
use crate::board::{Columns, Word};
use crate::rules::Game;
use crate::search::abdada::{BusyTable, claim};
use crate::search::{Budget, Halt};
use crate::system::Cpu;

/// Below this many empty cells, threads do not spread out over a node's moves.
const SHARE_FROM: i32 = LATE + 3;

/// The most moves of a node.
const MOVES: usize = Game::MAX_SIDE.next_power_of_two();

/// The priority of a move that has been left to another thread. A move's *rank* is its priority
/// times [`MOVES`], plus its number.
const PUT_OFF: i32 = -1 << 20;

pub(super) struct Negamax<'a, 'b, C, W, M: TranspositionTable, const K: usize> {
    pub cpu: C,
    pub columns: Columns<W, K>,
    pub weights: &'a Weights,
    pub early: &'a M,
    pub late: &'a M,
    pub replies: &'a mut Replies,
    pub busy: Option<&'a BusyTable>,
    /// With several threads, the positions on the way to this one, each with its target.
    pub path: Vec<(M::Slot<'a>, i32)>,
    pub budget: &'a mut Budget<'b>,
    /// With more empty cells than this, a position and its mirror image share a key.
    pub mirror_above: i32,
}

/// A score, and the move that earns it. At or above the target it is a lower bound, and below the
/// target an upper bound, for which the move means nothing.
type Found<W> = (i32, W);

impl<'a, C: Cpu, W: Word, M: TranspositionTable, const K: usize> Negamax<'a, '_, C, W, M, K> {
    #[inline(always)]
    pub fn search(&mut self, node: &Node<W>, test: Test) -> Result<Found<W>, Halt> {
        self.budget.spend()?;
        let (columns, Node { stacks, moves, .. }) = (&self.columns, node);
        if !test.is_near_its_end() {
            return self.cpu.run(
                #[inline(always)]
                || self.expand(node, test),
            );
        }
        let found = self.cpu.run(
            #[inline(always)]
            || match (test.is_attack(), test.stones()) {
                (true, ..2) => W::NONE,
                (true, 2) => win_in_two(columns, stacks, *moves),
                (true, _) => win_in_three(columns, stacks, *moves),
                (false, ..2) => *moves,
                (false, _) => escape(columns, stacks, *moves),
            },
        );
        Ok((test.target - i32::from(found == W::NONE), found))
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node<W>, test: Test) -> Result<Found<W>, Halt> {
        let (Test { empty, target }, stacks) = (test, &node.stacks);
        // The table's entries arrive from memory while the moves are looked at.
        let table = if empty - 1 <= LATE { self.late } else { self.early };
        let mut slots = ArrayVec::<_, MOVES>::new();
        for cell in node.moves.each() {
            let key = self.columns.key(stacks.all ^ stacks.own, stacks.all | cell);
            let is_early = empty > self.mirror_above;
            slots.push(table.slot(if is_early { self.columns.mirror(key).min(key) } else { key }));
        }

        let (mut batches, mut moves) = (ArrayVec::<_, { MOVES / LANES }>::new(), node.moves);
        while moves != W::NONE {
            let batch = Batch::new(&self.columns, stacks, take(&mut moves), test);
            let floor = batch.floor.into_iter().fold(WORST, i32::max);
            if floor >= target {
                let lane = batch.floor.iter().position(|&it| it == floor).unwrap_or_default();
                return Ok((floor, batch.cell[lane]));
            }
            batches.push(batch);
        }

        // The table may settle the node through any child, so all are asked before any is searched.
        let (mut best, mut open) = (WORST, 0_u64);
        for (at, slot) in slots.iter().enumerate() {
            let Bounds { low, high } = slot.get();
            if -high >= target {
                return Ok((-high, batches[at / LANES].cell[at % LANES]));
            }
            best = best.max(if -low < target { -low } else { WORST });
            open |= u64::from(-low >= target) << at;
        }
        let mut ranks = self.ranks(node, test, &batches, open);

        let (busy, mut failed) = (self.busy.filter(|_| empty >= SHARE_FROM), W::NONE);
        while let Some(rank) = take_highest(&mut ranks) {
            let at = rank as usize % MOVES;
            let (slot, is_new) = (slots[at], rank >= (PUT_OFF + 1) * MOVES as i32);
            // The first move mostly settles a node, so all threads follow it.
            let is_shared = is_new && failed != W::NONE;
            let Some(_claim) = claim(busy.filter(|_| is_shared), || slot.hash(), 0) else {
                ranks.push(PUT_OFF * MOVES as i32 + at as i32);
                continue;
            };
            let child = batches[at / LANES].node(stacks, at % LANES);
            let score = -match busy {
                Some(_) => self.shared_child(&child, slot, test.after_a_move())?,
                None => self.child(&child, slot, test.after_a_move())?,
            };
            if score >= target {
                if node.moves != child.last {
                    let records = self.replies.to(node.last, empty);
                    failed.each().for_each(|cell| records.note(cell, false));
                    records.note(child.last, true);
                }
                return Ok((score, child.last));
            }
            (best, failed) = (best.max(score), failed | child.last);
        }
        Ok((best, W::NONE))
    }

    /// The ranks of the moves whose numbers are `open`.
    #[inline(always)]
    fn ranks(
        &mut self,
        node: &Node<W>,
        test: Test,
        batches: &[Batch<W>],
        open: u64,
    ) -> ArrayVec<i32, MOVES> {
        let mut ranks = ArrayVec::new();
        if open.rest() == 0 {
            if open != 0 {
                ranks.push(open.place() as i32);
            }
            return ranks;
        }
        let (scene, weights) = (Scene::new(&self.columns, node, test), self.weights);
        let common = scene.rows.into_iter().fold(Row::ZERO, |sum, row| weights.add(sum, row));
        let records = self.replies.to(node.last, test.empty);
        for (first, batch) in (0..).step_by(LANES).zip(batches) {
            let rows = scene.look(&self.columns, node, batch);
            for lane in ((open >> first) % (1 << LANES)).each() {
                let lane = lane.place() as usize % LANES;
                let sum = rows.iter().fold(common, |sum, rows| weights.add(sum, rows[lane]));
                let priority = sum.priority() + records.priority(batch.cell[lane]);
                ranks.push(priority * MOVES as i32 + (first + lane) as i32);
            }
        }
        ranks
    }

    /// Like [`Self::child`], but it gives up where another thread has settled a position on the way
    /// here. The search then goes on from that position's parent.
    #[inline(never)]
    fn shared_child(&mut self, node: &Node<W>, slot: M::Slot<'a>, test: Test) -> Result<i32, Halt> {
        if self.path.iter().any(|&(slot, target)| slot.get().settling(target).is_some()) {
            return Err(Halt::Paused);
        }
        self.path.push((slot, test.target));
        let score = self.child(node, slot, test);
        self.path.pop();
        score.or_else(|halt| slot.get().settling(test.target).ok_or(halt))
    }

    /// A child's score: from the table if that settles the test, and otherwise from a search, which
    /// is then stored.
    #[inline(always)]
    fn child(&mut self, node: &Node<W>, slot: impl Slot, test: Test) -> Result<i32, Halt> {
        let mut known = slot.get();
        if let Some(score) = known.settling(test.target) {
            return Ok(score);
        }
        let nodes_before = self.budget.nodes();
        let (score, _) = self.search(node, test)?;
        if score >= test.target {
            known.low = score;
        } else {
            known.high = score;
        }
        slot.put(known, self.budget.nodes() - nodes_before);
        Ok(score)
    }
}

#[inline(always)]
fn take_highest(ranks: &mut ArrayVec<i32, MOVES>) -> Option<i32> {
    let mut highest = ranks.pop()?;
    for rank in ranks {
        (highest, *rank) = (highest.max(*rank), highest.min(*rank));
    }
    Some(highest)
}
