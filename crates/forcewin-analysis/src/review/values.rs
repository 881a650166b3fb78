//! The value of every position of a game.

use forcewin::{Move, Outcome, Player, Position, Question, Reason, Solver, Threats};

use crate::advice::chance;
use crate::lines::seen_by;

/// What is proved about a position, for the side to move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Value {
    /// The position.
    pub position: Position,
    /// How the game ends from here with best play.
    pub outcome: Outcome,
    /// A move that wins or draws, if one is known. It wins at once if any does.
    pub best_move: Option<Move>,
    /// The limit that ended a search of this position, if one did.
    pub stopped: Option<Reason>,
    /// The expected score, as [advice](crate::advice::Advice::chance) has it. It is a guess unless
    /// the outcome is known.
    pub chance: Option<f64>,
    /// The move that looks best, where the outcome is unknown and the game has a model.
    pub advised_move: Option<Move>,
    /// The chance and the move that advice has given, before anything is learnt from later positions.
    pub(super) estimate: Option<(f64, Move)>,
}

impl Value {
    pub(super) fn new(position: Position) -> Self {
        let outcome = match position.winner() {
            Some(_) => Outcome::Loss,
            None if position.is_over() => Outcome::Draw,
            None => Outcome::Unknown(Reason::Interrupted),
        };
        let chance = chance::proved(outcome);
        let (best_move, advised_move) = (None, None);
        Self { position, outcome, best_move, stopped: None, chance, advised_move, estimate: None }
    }

    /// The chance of either side.
    pub fn chance_of(&self, side: Player) -> Option<f64> {
        self.chance
            .map(|own| if side == self.position.turn() { own } else { chance::opposite(own) })
    }

    /// Whether its chance is a guess.
    pub fn is_estimate(&self) -> bool {
        !self.is_known() && self.chance.is_some()
    }

    /// The outcome for either side.
    pub fn seen_by(&self, side: Player) -> Outcome {
        seen_by(side, &self.position, self.outcome)
    }

    pub(super) fn is_known(&self) -> bool {
        !matches!(self.outcome, Outcome::Unknown(_))
    }
}

pub(super) struct Analyst<'a> {
    pub solver: &'a mut Solver,
    /// The limits for searching a position, given the `misses`.
    pub limits: &'a dyn Fn(&Value, u32) -> Question,
    pub threats: Option<Threats>,
    /// How many searches in a row have settled nothing.
    pub misses: u32,
}

impl Analyst<'_> {
    /// Searches the positions from the last to the first. Late positions are the easiest, and what the
    /// table learns from them serves the earlier ones.
    pub fn settle(mut self, values: &mut [Value], moves: &[Move], step_done: &mut dyn FnMut()) {
        self.search(&mut values[moves.len()], self.threats);
        for (ply, &played) in moves.iter().enumerate().rev() {
            step_done();
            let [before, after, ..] = &mut values[ply..] else { unreachable!("a move follows") };
            let mover = before.position.turn();
            if after.seen_by(mover) != Outcome::Win {
                self.search(before, self.threats);
            }
            // A search for threats finds no losses, so it cannot tell if another move wins as well.
            if self.threats.is_some()
                && before.outcome == Outcome::Win
                && before.best_move != Some(played)
            {
                self.search(after, None);
            }
            if after.seen_by(mover) == Outcome::Win {
                (before.outcome, before.best_move) = (Outcome::Win, Some(played));
            }
            let wins_at_once = |&mv: &Move| before.position.would_win(mover, mv);
            let mut moves = before.best_move.into_iter().chain(before.position.legal_moves());
            if let Some(mv) = moves.find(wins_at_once) {
                drop(moves);
                (before.outcome, before.best_move) = (Outcome::Win, Some(mv));
            }
        }
        carry_forwards(values, moves);
        work_out_chances(values);
    }

    fn search(&mut self, value: &mut Value, threats: Option<Threats>) {
        // A win or a draw that was carried forwards, or assumed, has no move yet.
        let is_settled = value.outcome == Outcome::Loss || value.best_move.is_some();
        if value.is_known() && (is_settled || value.position.is_over()) {
            self.misses = 0;
            return;
        } else if self.solver.watched_by().is_interrupted() {
            value.stopped = Some(Reason::Interrupted);
            return;
        }
        let answer =
            self.solver.solve(&value.position, &(self.limits)(value, self.misses).threats(threats));
        value.stopped = answer.stopped;
        self.misses = answer.proved.reason().map_or(0, |_| self.misses + 1);
        match answer.proved {
            Outcome::Unknown(_) if value.is_known() => {}
            Outcome::Unknown(_) if value.outcome == Outcome::Unknown(Reason::NoSuchWin) => {}
            Outcome::Loss => value.outcome = Outcome::Loss,
            outcome => (value.outcome, value.best_move) = (outcome, answer.best_move),
        }
    }
}

/// Every move in a lost position leaves a won one, and a best move keeps the value.
fn carry_forwards(values: &mut [Value], moves: &[Move]) {
    for (ply, &played) in moves.iter().enumerate() {
        let was_best = values[ply].best_move == Some(played);
        values[ply + 1].outcome = match values[ply].outcome {
            _ if values[ply + 1].is_known() => continue,
            Outcome::Loss => Outcome::Win,
            Outcome::Win if was_best => Outcome::Loss,
            Outcome::Draw if was_best => Outcome::Draw,
            _ => continue,
        };
    }
}

/// Gives each position its chance. That is no less than what the move of the game has led to.
pub(super) fn work_out_chances(values: &mut [Value]) {
    for ply in (0..values.len()).rev() {
        let mover = values[ply].position.turn();
        let reached = values.get(ply + 1).and_then(|next| next.chance_of(mover)).unwrap_or(0.0);
        let value = &mut values[ply];
        let estimate = value.estimate.filter(|_| !value.is_known());
        value.advised_move = estimate.map(|(_, mv)| mv);
        value.chance = chance::proved(value.outcome)
            .or(estimate.map(|(own, _)| chance::unproved(own.max(reached))));
    }
}
