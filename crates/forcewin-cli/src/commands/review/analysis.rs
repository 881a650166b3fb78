//! The value of every position of a game.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use forcewin::notation::Entry;
use forcewin::{Cell, Monitor, Outcome, Position, Question, Reason, Solver, Threats};

use crate::exit::Failure;
use crate::progress::Progress;
use crate::{report, threads};

/// How often to update the progress line.
const TICK: Duration = Duration::from_millis(100);

/// What is proved about a position, for the side to move.
pub struct Value {
    pub position: Position,
    pub outcome: Outcome,
    /// A move that wins or draws, if one is known.
    pub best_move: Option<Cell>,
    /// The limit that ended a search of this position, if one did.
    pub stopped: Option<Reason>,
}

impl Value {
    fn new(position: Position) -> Self {
        let outcome = match position.winner() {
            Some(_) => Outcome::Loss,
            None if position.is_over() => Outcome::Draw,
            None => Outcome::Unknown(Reason::Interrupted),
        };
        Self { position, outcome, best_move: None, stopped: None }
    }

    pub fn is_known(&self) -> bool {
        !matches!(self.outcome, Outcome::Unknown(_))
    }
}

pub struct Analyst {
    pub solver: Solver,
    pub monitor: Monitor,
    pub limits: Question,
    pub threats: Option<Threats>,
}

impl Analyst {
    /// The value of the position before each move, and of the last one.
    pub fn analyse(&mut self, game: &Entry) -> Result<Vec<Value>, Failure> {
        let mut values = vec![Value::new(game.start.clone())];
        for (ply, &cell) in game.moves.iter().enumerate() {
            let next = values[ply].position.play(cell).expect("the reader has played these moves");
            values.push(Value::new(next));
        }
        let monitor = self.monitor.clone();
        let (sender, steps) = mpsc::channel();
        thread::scope(|scope| {
            let values = &mut values;
            let work = move || self.work_backwards(values, &game.moves, || _ = sender.send(()));
            threads::worker().spawn_scoped(scope, work).map_err(|error| {
                Failure::Other(format!("cannot start a thread: {}", report::cause(&error)))
            })?;
            let (mut progress, mut done) = (Progress::new(&monitor), 0);
            progress.rest();
            loop {
                match steps.recv_timeout(TICK) {
                    Ok(()) => done += 1,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                progress.update(done);
            }
        })?;
        carry_forwards(&mut values, &game.moves);
        Ok(values)
    }

    /// Late positions are the easiest, and what the table learns from them serves the earlier ones.
    fn work_backwards(&mut self, values: &mut [Value], moves: &[Cell], step_done: impl Fn()) {
        self.solver.forget();
        self.search(&mut values[moves.len()], self.threats);
        for (ply, &played) in moves.iter().enumerate().rev() {
            step_done();
            let [before, after, ..] = &mut values[ply..] else { unreachable!("a move follows") };
            if after.outcome != Outcome::Loss {
                self.search(before, self.threats);
            }
            // A search for threats finds no losses, so it cannot tell if another move wins as well.
            if self.threats.is_some()
                && before.outcome == Outcome::Win
                && before.best_move != Some(played)
            {
                self.search(after, None);
            }
            if after.outcome == Outcome::Loss {
                (before.outcome, before.best_move) = (Outcome::Win, Some(played));
            }
        }
    }

    fn search(&mut self, value: &mut Value, threats: Option<Threats>) {
        if value.is_known() {
            return;
        } else if self.monitor.is_interrupted() {
            value.stopped = Some(Reason::Interrupted);
            return;
        }
        let answer = self.solver.solve(&value.position, &self.limits.clone().threats(threats));
        value.stopped = answer.stopped;
        match answer.proved {
            Outcome::Unknown(_) if value.outcome == Outcome::Unknown(Reason::NoSuchWin) => {}
            Outcome::Loss => value.outcome = Outcome::Loss,
            outcome => (value.outcome, value.best_move) = (outcome, answer.best_move),
        }
    }
}

/// Every move in a lost position leaves a won one, and a best move keeps the value.
fn carry_forwards(values: &mut [Value], moves: &[Cell]) {
    for (ply, &played) in moves.iter().enumerate() {
        let was_best = values[ply].best_move == Some(played);
        values[ply + 1].outcome = match values[ply].outcome {
            Outcome::Loss => Outcome::Win,
            Outcome::Win if was_best => Outcome::Loss,
            Outcome::Draw if was_best => Outcome::Draw,
            _ => continue,
        };
    }
}
