//! The defender's turn, when nobody threatens to win at once.

use super::heuristics::MoveScores;
use super::{Choice, State, ThreatSearch};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Shape, Zone};
use crate::knowledge::fours::quick_win;
use crate::knowledge::threats::Threats;
use crate::search::Halt;
use crate::search::abdada::{BusyTable, Claim, claim};
use crate::search::cost::{Cost, PROVED, REFUTED, UNLIMITED, beyond};

impl<S: Shape> ThreatSearch<'_, '_, S> {
    #[inline(always)]
    pub(super) fn look_at_defence(&self, board: &Board<S>) -> State<S> {
        match quick_win(self.geometry.swapped(), &board.swap_sides()) {
            Some(run) => State::refuted_by(S::Cells::single(run.cell)),
            None => State::at_cost(1.0),
        }
    }

    /// Proves the win as if the defender passed, and then against each of his moves in that win's zone.
    #[inline(always)]
    pub(super) fn defend(
        &mut self,
        board: &Board<S>,
        hash: u64,
        state: &mut State<S>,
        limit: Cost,
    ) -> Result<(), Halt> {
        if state.moves.is_empty() {
            let is_familiar = self.precedents.is_familiar(board, self.likeness());
            let multiple =
                if is_familiar { self.tuning().per_familiar_pass } else { self.tuning().per_pass };
            let share = if limit < UNLIMITED { limit / multiple } else { limit };
            let passed = self.after_a_pass(board, share)?;
            match passed.cost {
                PROVED => {
                    state.moves = passed.zone.critical() & board.empty();
                    state.zone = passed.zone.tightened(self.geometry);
                    state.stones = passed.stones;
                }
                REFUTED => *state = State::refuted_by_a_pass(self.geometry, board),
                cost => state.cost = beyond(limit, cost * multiple),
            }
            if passed.cost != PROVED {
                return Ok(());
            }
        }
        self.beat_each(board, hash, state, limit)
    }

    /// Searches as if the defender had passed. With fukumi, the attacker then has to win by fours.
    #[inline(always)]
    fn after_a_pass(&mut self, board: &Board<S>, limit: Cost) -> Result<State<S>, Halt> {
        let threats = self.threats;
        if threats == Some(Threats::Fukumi) {
            self.threats = Some(Threats::Fours);
        }
        let passed = self.search(board, Attacker, limit);
        self.threats = threats;
        passed
    }

    /// Takes a first look at each move, and then works on the dearest, which is likeliest to hold.
    #[inline(always)]
    fn beat_each(
        &mut self,
        board: &Board<S>,
        hash: u64,
        state: &mut State<S>,
        limit: Cost,
    ) -> Result<(), Halt> {
        let geometry = self.geometry;
        let first = self.scratch.choices.len();
        let mut unseen = state.moves;
        let mut ranks = None;
        while !state.moves.is_empty() {
            let choices = &self.scratch.choices[first..];
            let seen: Cost = choices.iter().map(|choice| choice.cost).sum();
            let total = self.tuning().per_defence
                * (seen + self.tuning().unseen_defence * unseen.len() as f32);
            let leeway = if unseen.is_empty() { 1.0 } else { self.tuning().curiosity };
            if total > limit * leeway && limit < UNLIMITED {
                state.cost = beyond(limit, total);
                return Ok(());
            }
            let (cell, share, claimed) = if !unseen.is_empty() {
                let cell = self.likeliest_defence(board, unseen, &mut ranks);
                unseen.remove(cell);
                if board.is_foul(geometry, Defender, cell) {
                    state.moves.remove(cell);
                    state.zone = state.zone.union(Zone::of_foul(geometry, board, cell));
                    continue;
                }
                (cell, PROVED, None)
            } else {
                let (index, claimed) = dearest(choices, self.busy, hash);
                let Choice { cell, cost, .. } = self.scratch.choices.swap_remove(first + index);
                let share = cost + (limit - total) / self.tuning().per_defence;
                (cell, if limit < UNLIMITED { share } else { limit }, claimed)
            };
            let found = self.search(&board.play(geometry, Defender, cell), Attacker, share)?;
            drop(claimed);
            match found.cost {
                PROVED => {
                    self.beaten(board, state, cell, found);
                    unseen &= state.moves;
                    let is_beaten = |choice: &mut Choice| !state.moves.contains(choice.cell);
                    self.scratch.choices.extract_if(first.., is_beaten).for_each(drop);
                }
                REFUTED => {
                    *state = State::refuted_by(S::Cells::single(cell));
                    return Ok(());
                }
                cost => self.scratch.choices.push(Choice { cell, cost, doubt: 0 }),
            }
        }
        state.cost = PROVED;
        Ok(())
    }

    /// The attacker's best move, were the defender to pass, is likely to be the defender's best too.
    #[inline(always)]
    fn likeliest_defence(
        &mut self,
        board: &Board<S>,
        moves: S::Cells,
        scores: &mut Option<MoveScores>,
    ) -> usize {
        if scores.is_none()
            && moves.len() > self.tuning().few_defences
            && !self.precedents.is_familiar(board, self.likeness())
        {
            *scores = Some(self.scores(board, board.empty()));
        }
        let best = match scores {
            Some(scores) => moves.iter().max_by_key(|&cell| scores.score(cell)),
            None => moves.first(),
        };
        best.expect("a move is left")
    }

    /// Takes note of the `win` against the defender's move on `cell`. If that win also beats open
    /// moves outside its own zone, they can count as beaten too, at the price of a wider zone. Each
    /// new critical cell may be one more defence to beat nearer the root, so it has to spare more.
    #[inline(always)]
    fn beaten(&self, board: &Board<S>, state: &mut State<S>, cell: usize, win: State<S>) {
        state.moves.remove(cell);
        state.stones = state.stones.max(win.stones);
        state.zone = state.zone.union(win.zone);
        let (played, wider) = (S::Cells::single(cell), win.zone.tightened(self.geometry));
        let spared = state.moves - win.zone.critical();
        let price = (wider.critical() - state.zone.critical() - played) & board.empty();
        if price.len() < spared.len() && win.zone.spares(self.geometry, played) {
            state.moves -= spared;
            state.zone = state.zone.union(wider);
        }
    }
}

/// The place of the dearest choice that no other thread is working on, or else of the dearest.
fn dearest<'a>(
    choices: &[Choice],
    busy: Option<&'a BusyTable>,
    hash: u64,
) -> (usize, Option<Claim<'a>>) {
    let by_cost = |&one: &usize, &other: &usize| choices[other].cost.total_cmp(&choices[one].cost);
    if busy.is_some() {
        let mut order: Vec<_> = (0..choices.len()).collect();
        order.sort_by(by_cost);
        if let Some(free) = order
            .into_iter()
            .find_map(|index| Some((index, Some(claim(busy, || hash, choices[index].cell)?))))
        {
            return free;
        }
    }
    ((0..choices.len()).min_by(by_cost).expect("a move is left"), None)
}
