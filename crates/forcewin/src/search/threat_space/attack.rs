//! The attacker's turn, when nobody threatens to win at once.

use super::heuristics::{self, MoveScores};
use super::{Choice, State, ThreatSearch};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Shape};
use crate::knowledge::fours::quick_win;
use crate::knowledge::threats::{Threats, fork};
use crate::search::Halt;
use crate::search::abdada::claim;
use crate::search::cost::{Cost, PROVED, REFUTED, beyond, cheapest_two};

impl<S: Shape> ThreatSearch<'_, '_, S> {
    #[inline(always)]
    pub(super) fn look_at_attack(&self, board: &Board<S>) -> State<S> {
        if let Some(run) = quick_win(self.geometry, board) {
            return State {
                moves: S::Cells::single(run.cell),
                ..State::proved(run.zone, run.stones)
            };
        }
        let scores = MoveScores::new(self.geometry, board);
        let mut best = None;
        for cell in self.candidates(board).iter() {
            best = best.max(Some(scores.score(cell)));
        }
        let has_killer = self.scratch.killers.get(board, Attacker).is_some();
        let discount = if has_killer { heuristics::LIKE_A_WIN } else { 1.0 };
        State::at_cost(best.map_or(REFUTED, |best| discount * scores.cost(best)))
    }

    /// Follows the cheapest move.
    #[inline(always)]
    pub(super) fn attack(
        &mut self,
        board: &Board<S>,
        hash: u64,
        state: &mut State<S>,
        limit: Cost,
    ) -> Result<(), Halt> {
        let first = self.scratch.choices.len();
        let unlisted = self.list_attacks(board, limit);
        let mut gave_way = false;
        loop {
            let choices = &mut self.scratch.choices[first..];
            let (best, cheapest, second) = cheapest_two(choices.iter().map(|choice| choice.cost));
            if cheapest > limit {
                let cost = cheapest.min(unlisted);
                state.cost = if cost == REFUTED { REFUTED } else { beyond(limit, cost) };
                return Ok(());
            }
            // A thread leaves a move to another if the next one is nearly as good.
            let cell = choices[best].cell;
            let may_give_way = !gave_way && second <= limit.min(2.0 * cheapest);
            let claimed = claim(self.busy.filter(|_| may_give_way), || hash, cell);
            gave_way = claimed.is_none();
            if gave_way {
                choices[best].cost = beyond(second, second);
                continue;
            }
            let after = board.play(self.geometry, Attacker, cell);
            let found =
                self.search(&after, Defender, limit.min(heuristics::patience(cheapest, second)))?;
            if found.cost == PROVED {
                *state = found.after(cell);
                return Ok(());
            }
            self.scratch.choices[first + best].cost = found.cost;
        }
    }

    /// Lists the moves that may cost no more than `limit`, and gives the least cost of the others.
    #[inline(always)]
    fn list_attacks(&mut self, board: &Board<S>, limit: Cost) -> Cost {
        let scores = MoveScores::new(self.geometry, board);
        let killer = self.scratch.killers.get(board, Attacker);
        let (floor, mut unlisted) = (scores.score_at(limit), None);
        for cell in self.candidates(board).iter() {
            let score = scores.score(cell);
            if killer == Some(cell) {
                self.scratch.choices.push(Choice {
                    cell,
                    cost: heuristics::KILLER_AT_MOST
                        .min(heuristics::LIKE_A_WIN * scores.cost(score)),
                });
            } else if score >= floor {
                self.scratch.choices.push(Choice { cell, cost: scores.cost(score) });
            } else {
                unlisted = unlisted.max(Some(score));
            }
        }
        unlisted.map_or(REFUTED, |score| scores.cost(score))
    }

    /// The moves that could win. If the defender can make two threats at once, he does so and wins
    /// unless the attacker makes a four or takes one of the three cells.
    #[inline(always)]
    fn candidates(&self, board: &Board<S>) -> S::Cells {
        let geometry = self.geometry;
        let lines_within =
            |gaps| geometry.cells_on(board.within_reach(Attacker, gaps)) & board.empty();
        let moves = match self.threats {
            None => board.empty(),
            Some(Threats::Fours) => lines_within(2),
            Some(Threats::Threes) => lines_within(3),
        };
        match fork(geometry, board, Defender, board.empty()) {
            Some((cell, threats)) => moves & (lines_within(2) | threats | S::Cells::single(cell)),
            None => moves,
        }
    }
}
