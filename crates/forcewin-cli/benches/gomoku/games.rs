//! A match of `forcewin engine` against a peer, both through Gomocup's protocol.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use forcewin::{Game, Move, Player, Position};

use crate::Result;
use crate::peer::Peer;

pub struct Match<'a> {
    /// forcewin's command and the peer's.
    pub engines: [&'a str; 2],
    pub time: Duration,
    /// How many games are played at once.
    pub jobs: usize,
}

/// Forcewin's points in the two games from each opening, and its longest move.
#[derive(Default)]
struct Tally(Vec<[f64; 2]>, Duration);

impl Match<'_> {
    /// Plays each opening with both colours, and prints the score so far after each.
    pub fn run(&self, openings: &[Position]) -> Result<()> {
        let (left, tally) = (Mutex::new(openings.iter()), Mutex::new(Tally::default()));
        let work = || -> Result<()> {
            while let Some(opening) = { left.lock().unwrap().next() } {
                let (as_x, as_o) = (self.play(opening, Player::X)?, self.play(opening, Player::O)?);
                let mut tally = tally.lock().unwrap();
                tally.0.push([as_x.0, as_o.0]);
                tally.1 = tally.1.max(as_x.1).max(as_o.1);
                tally.print();
            }
            Ok(())
        };
        thread::scope(|scope| {
            let jobs = Vec::from_iter((0..self.jobs).map(|_| scope.spawn(work)));
            jobs.into_iter().try_for_each(|job| job.join().expect("no game panics"))
        })
    }

    /// Gives forcewin's points, and its longest move.
    fn play(&self, opening: &Position, ours: Player) -> Result<(f64, Duration)> {
        let (mut position, game) = (opening.clone(), opening.game());
        let start = |command| Peer::start(command, game, self.time);
        let mut engines = [start(self.engines[0])?, start(self.engines[1])?];
        let (mut moves, mut longest) = (Vec::new(), Duration::ZERO);
        while !position.is_over() {
            let (is_ours, clock) = (position.turn() == ours, Instant::now());
            let engine = &mut engines[usize::from(!is_ours)];
            match moves[..] {
                [_, .., last] => engine.tell(last)?,
                _ => engine.ask(&position)?,
            }
            let cell = engine.reply().map_err(|error| format!("{error}: {position:?}"))?;
            longest = longest.max(if is_ours { clock.elapsed() } else { Duration::ZERO });
            position = position.play(cell)?;
            moves.push(cell);
        }
        let points = position.winner().map_or(0.5, |winner| f64::from(winner == ours));
        let (stones, moves) = (opening.stones().map(|(cell, _)| cell.into()), moves.into_iter());
        eprintln!(
            "{points} as {ours}: {} + {}",
            names(game, stones),
            names(game, moves.map(Move::from))
        );
        Ok((points, longest))
    }
}

impl Tally {
    /// The interval has 95%, and allows for the two games of an opening being alike.
    fn print(&self) {
        let count = |points| self.0.as_flattened().iter().filter(|&&it| it == points).count();
        let [won, drawn, lost] = [1.0, 0.5, 0.0].map(count);
        let pairs = Vec::from_iter(self.0.iter().map(|[one, other]| 50.0 * (one + other)));
        let mean = pairs.iter().sum::<f64>() / pairs.len() as f64;
        let spread = pairs.iter().map(|it| (it - mean).powi(2)).sum::<f64>().sqrt();
        let error = 1.96 * spread / pairs.len() as f64;
        println!(
            "{won} won, {drawn} drawn, {lost} lost: {mean:.1}% ± {error:.1}; longest move {:.0?}",
            self.1
        );
    }
}

fn names(game: Game, moves: impl Iterator<Item = Move>) -> String {
    moves.map(|mv| game.move_name(mv)).collect()
}
