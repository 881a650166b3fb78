//! The defender's turn, when nobody threatens to win at once.

use super::{Choice, Progress, Win, guesses};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Shape};
use crate::knowledge::fours::quick_win;
use crate::search::Halt;
use crate::search::cost::{Cost, PROVED, REFUTED, UNLIMITED, beyond};
use crate::search::team::{Mark, Marks};

impl<S: Shape> Win<'_, '_, S> {
    #[inline(always)]
    pub(super) fn look_at_defence(&self, board: &Board<S>) -> Progress<S> {
        match quick_win(self.geometry, &board.swap_sides()) {
            Some(run) => Progress::refuted_by(S::Cells::single(run.cell)),
            None => Progress::at_cost(1.0),
        }
    }

    /// Beats a pass, and then each move in its zone.
    #[inline(always)]
    pub(super) fn defend(
        &mut self,
        board: &Board<S>,
        hash: u64,
        progress: &mut Progress<S>,
        limit: Cost,
    ) -> Result<(), Halt> {
        if progress.moves.is_empty() {
            let is_familiar = self.scratch.hints.get(board, Defender).is_some();
            let multiple = if is_familiar { guesses::PER_FAMILIAR_PASS } else { guesses::PER_PASS };
            let share = if limit < UNLIMITED { limit / multiple } else { limit };
            let passed = self.search(board, Attacker, share)?;
            match passed.cost {
                PROVED => {
                    progress.moves = passed.zone.critical() & board.empty();
                    progress.zone = passed.zone.tightened(self.geometry);
                    progress.stones = passed.stones;
                }
                REFUTED => *progress = Progress::refuted_by(board.empty()),
                cost => progress.cost = beyond(limit, cost * multiple),
            }
            if passed.cost != PROVED {
                return Ok(());
            }
        }
        self.beat_each(board, hash, progress, limit)
    }

    /// Takes a first look at each move, and then works on the dearest, which is likeliest to hold.
    #[inline(always)]
    fn beat_each(
        &mut self,
        board: &Board<S>,
        hash: u64,
        progress: &mut Progress<S>,
        limit: Cost,
    ) -> Result<(), Halt> {
        let geometry = self.geometry;
        let first = self.scratch.choices.len();
        let mut unseen = progress.moves;
        while !progress.moves.is_empty() {
            let choices = &self.scratch.choices[first..];
            let seen: Cost = choices.iter().map(|choice| choice.cost).sum();
            let total =
                guesses::PER_DEFENCE * (seen + guesses::UNSEEN_DEFENCE * unseen.len() as f32);
            let leeway = if unseen.is_empty() { 1.0 } else { guesses::CURIOSITY };
            if total > limit * leeway && limit < UNLIMITED {
                progress.cost = beyond(limit, total);
                return Ok(());
            }
            let (cell, share, mark) = if let Some(cell) = unseen.first() {
                unseen.remove(cell);
                (cell, PROVED, None)
            } else {
                let (index, mark) = dearest(choices, self.marks, hash);
                let Choice { cell, cost } = self.scratch.choices.swap_remove(first + index);
                let share = cost + (limit - total) / guesses::PER_DEFENCE;
                (cell, if limit < UNLIMITED { share } else { limit }, mark)
            };
            let found = self.search(&board.play(geometry, Defender, cell), Attacker, share)?;
            drop(mark);
            match found.cost {
                PROVED => {
                    self.beaten(progress, cell, found);
                    unseen &= progress.moves;
                    let left = self
                        .scratch
                        .choices
                        .extract_if(first.., |choice| !progress.moves.contains(choice.cell));
                    left.for_each(drop);
                }
                REFUTED => {
                    *progress = Progress::refuted_by(S::Cells::single(cell));
                    return Ok(());
                }
                cost => self.scratch.choices.push(Choice { cell, cost }),
            }
        }
        progress.cost = PROVED;
        Ok(())
    }

    /// Takes note of the win against `cell`. It is worth a wider zone to let that win beat the
    /// moves outside its own too.
    #[inline(always)]
    fn beaten(&self, progress: &mut Progress<S>, cell: usize, win: Progress<S>) {
        progress.moves.remove(cell);
        progress.stones = progress.stones.max(win.stones);
        let mut zone = win.zone;
        if self.geometry.game.is_plain() && !(progress.moves - zone.critical()).is_empty() {
            progress.moves &= zone.critical();
            zone = zone.tightened(self.geometry);
        }
        progress.zone = progress.zone.union(zone);
    }
}

/// The place of the dearest choice that no other thread is working on, or else of the dearest.
fn dearest<'a>(
    choices: &[Choice],
    marks: Option<&'a Marks>,
    hash: u64,
) -> (usize, Option<Mark<'a>>) {
    let by_cost = |&one: &usize, &other: &usize| choices[other].cost.total_cmp(&choices[one].cost);
    if let Some(marks) = marks {
        let mut order: Vec<_> = (0..choices.len()).collect();
        order.sort_by(by_cost);
        if let Some(free) = order
            .into_iter()
            .find_map(|index| Some((index, Some(marks.claim(hash, choices[index].cell)?))))
        {
            return free;
        }
    }
    ((0..choices.len()).min_by(by_cost).expect("a move is left"), None)
}
