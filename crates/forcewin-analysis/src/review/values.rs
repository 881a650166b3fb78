//! The value of every position of a game.

use forcewin::{Move, Outcome, Player, Position, Question, Reason, Solver, Threats};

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
}

impl Value {
    pub(super) fn new(position: Position) -> Self {
        let outcome = match position.winner() {
            Some(_) => Outcome::Loss,
            None if position.is_over() => Outcome::Draw,
            None => Outcome::Unknown(Reason::Interrupted),
        };
        Self { position, outcome, best_move: None, stopped: None }
    }

    pub(super) fn seen_by(&self, side: Player) -> Outcome {
        seen_by(side, &self.position, self.outcome)
    }

    pub(super) fn is_known(&self) -> bool {
        !matches!(self.outcome, Outcome::Unknown(_))
    }
}

pub(super) struct Analyst<'a> {
    pub solver: &'a mut Solver,
    /// The limits of the next search, given the `misses`.
    pub limits: &'a dyn Fn(u32) -> Question,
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
    }

    fn search(&mut self, value: &mut Value, threats: Option<Threats>) {
        // A win that was carried forwards has no move yet.
        if value.is_known() && (value.outcome != Outcome::Win || value.best_move.is_some()) {
            self.misses = 0;
            return;
        } else if self.solver.watched_by().is_interrupted() {
            value.stopped = Some(Reason::Interrupted);
            return;
        }
        let answer =
            self.solver.solve(&value.position, &(self.limits)(self.misses).threats(threats));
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
