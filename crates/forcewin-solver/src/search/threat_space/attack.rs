//! The attacker's turn, when nobody threatens to win at once.

use super::heuristics::MoveScores;
use super::{Choice, State, ThreatSearch, shortlist};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Shape};
use crate::knowledge::fours::quick_win;
use crate::knowledge::threats::candidates;
use crate::search::Halt;
use crate::search::abdada::claim;
use crate::search::cost::{Cost, PROVED, REFUTED, UNLIMITED, beyond, cheapest_two};
use crate::system::Cpu;

/// A move that costs at most so many times as much as another is nearly as good.
const NEARLY: f32 = 2.0;

impl<S: Shape> ThreatSearch<'_, '_, S> {
    #[inline(always)]
    pub(super) fn look_at_attack(&mut self, board: &Board<S>) -> State<S> {
        if let Some(run) = quick_win(self.geometry, board) {
            return State {
                moves: S::Cells::single(run.cell),
                ..State::proved(run.zone, run.stones)
            };
        }
        let first = self.scratch.choices.len();
        // A move that has won in a like position is tried before any other is judged.
        let killer = self.precedents.killer(board, self.likeness());
        let unlisted = if killer.is_some() {
            self.tuning().killer_alone
        } else {
            self.list_attacks(board, first, 0.0)
        };
        self.favour(killer, first);
        let choices = &mut self.scratch.choices[first..];
        let cost = choices.iter().fold(unlisted, |least, choice| least.min(choice.cost));
        let state = State { zone: shortlist::pack(choices, unlisted), ..State::at_cost(cost) };
        self.scratch.choices.truncate(first);
        state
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
        let mut unlisted = shortlist::unpack(&state.zone, board.empty(), &mut self.scratch.choices);
        self.favour(self.precedents.killer(board, self.likeness()), first);
        let mut gave_way = false;
        let result = loop {
            let (tuning, choices) = (self.tuning(), &mut self.scratch.choices[first..]);
            let (best, cheapest, second) = cheapest_two(choices.iter().map(|choice| choice.cost));
            let cost = cheapest.min(unlisted);
            if cost > limit {
                state.cost = if cost == REFUTED { REFUTED } else { beyond(limit, cost) };
                break Ok(());
            }
            if unlisted < cheapest {
                unlisted = self.list_attacks(board, first, cheapest.min(limit));
                continue;
            }
            let Choice { cell, doubt, .. } = choices[best];
            if board.is_foul(self.geometry, Attacker, cell) {
                choices[best].cost = REFUTED;
                continue;
            }
            // A thread leaves a move to another if the next one is nearly as good.
            let may_give_way = !gave_way && second <= limit.min(NEARLY * cheapest);
            let claimed = claim(self.busy.filter(|_| may_give_way), || hash, cell);
            gave_way = claimed.is_none();
            if gave_way {
                choices[best].cost = beyond(second, second);
                continue;
            }
            let after = board.play(self.geometry, Attacker, cell);
            let (share, toll) =
                (limit.min(tuning.patience(cheapest, second.min(unlisted))), tuning.toll(doubt));
            let found = match self.search(
                &after,
                Defender,
                if share < UNLIMITED { share / toll } else { share },
            ) {
                Ok(found) => found,
                Err(halt) => break Err(halt),
            };
            self.scratch.choices[first + best].cost = match found.cost {
                PROVED => {
                    *state = found.after(self.geometry, board, cell);
                    return Ok(());
                }
                REFUTED => REFUTED,
                cost => beyond(share, cost * toll),
            };
        };
        state.zone = shortlist::pack(&mut self.scratch.choices[first..], unlisted);
        result
    }

    /// Makes the move that has won in a like position the first to try.
    #[inline(always)]
    fn favour(&mut self, killer: Option<usize>, first: usize) {
        let Some(cell) = killer else { return };
        let (tuning, choices) = (self.tuning(), &mut self.scratch.choices);
        match choices[first..].iter_mut().find(|choice| choice.cell == cell) {
            Some(choice) if choice.cost == REFUTED => {}
            Some(choice) => {
                *choice = Choice {
                    cell,
                    cost: (tuning.like_a_win * choice.cost).min(tuning.killer_at_most),
                    doubt: 0,
                }
            }
            None => choices.push(Choice { cell, cost: tuning.killer_at_most, doubt: 0 }),
        }
    }

    /// Adds to the choices from `first` on those that cost no more than `limit` or are near the
    /// best, and gives the least cost of the others.
    pub(super) fn list_attacks(&mut self, board: &Board<S>, first: usize, limit: Cost) -> Cost {
        let geometry = self.geometry;
        geometry.cpu.run(
            #[inline(always)]
            || {
                let candidates = candidates(geometry, board, self.threats);
                let scores = self.scores(board, candidates);
                if let Some(notes) = &mut self.scratch.notes {
                    notes.open(board.stones());
                }
                let mut best = i16::MIN;
                for cell in candidates.iter() {
                    best = best.max(scores.score(cell));
                }
                let choices = &mut self.scratch.choices;
                let listed = S::Cells::of(choices[first..].iter().map(|choice| choice.cell));
                let (floor, mut unlisted) = (scores.floor(best, limit), None);
                for cell in (candidates - listed).iter() {
                    let score = scores.score(cell);
                    if score >= floor {
                        choices.push(Choice {
                            cell,
                            cost: scores.cost(score),
                            doubt: MoveScores::doubt(best, score),
                        });
                    } else {
                        unlisted = unlisted.max(Some(score));
                    }
                }
                unlisted.map_or(REFUTED, |score| beyond(limit, scores.cost(score)))
            },
        )
    }

    /// How promising the attacker's moves look, by the model where it knows the game.
    pub(super) fn scores(&mut self, board: &Board<S>, candidates: S::Cells) -> MoveScores {
        let geometry = self.geometry;
        geometry.cpu.run(
            #[inline(always)]
            || {
                let Some(model) = self.guide().filter(|_| S::Cells::WORDS > 1) else {
                    return MoveScores::new(geometry, board);
                };
                let judged = self.scratch.forecast(model, geometry.game, board);
                MoveScores::learned(model, judged, geometry.game, candidates.resize())
            },
        )
    }
}
