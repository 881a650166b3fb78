//! The best try against a peer, at one second a move.

use std::time::Duration;

use fastrand::Rng;
use forcewin::{Cell, Game, Player, Position, Solver};
use forcewin_analysis::play::{Effort, choose};

use crate::Result;
use crate::peer::Peer;

const TIME: Duration = Duration::from_secs(1);
/// An opening is balanced if the peer's value of it is no further from zero.
const BALANCED: i32 = 60;

pub fn run(command: &str, openings: u64, seed: u64) -> Result<()> {
    let (random, [mut won, mut drawn, mut lost]) = (&mut Rng::with_seed(seed), [0_u32; 3]);
    for _ in 0..openings {
        let opening = balanced_opening(command, random)?;
        for ours in [Player::X, Player::O] {
            *match play(command, opening.clone(), ours)? {
                Some(winner) if winner == ours => &mut won,
                Some(_) => &mut lost,
                None => &mut drawn,
            } += 1;
        }
        let score = 50.0 * f64::from(2 * won + drawn) / f64::from(won + drawn + lost);
        println!("{won} won, {drawn} drawn, {lost} lost: {score:.0}%");
    }
    Ok(())
}

/// Three to six stones near some point, at random.
fn balanced_opening(command: &str, random: &mut Rng) -> Result<Position> {
    loop {
        let (row, column) = (random.usize(..9), random.usize(..9));
        let mut cells = Vec::from_iter((0..49).map(|at| Cell::new(row + at / 7, column + at % 7)));
        random.shuffle(&mut cells);
        let mut moves = cells.into_iter().take(random.usize(3..=6));
        let opening =
            moves.try_fold(Position::new(Game::GOMOKU), |so_far, cell| so_far.play(cell))?;
        let (_, value) = Peer::start(command, Game::GOMOKU, TIME / 4)?.reply(&opening)?;
        if value.is_some_and(|value| value.abs() <= BALANCED) {
            return Ok(opening);
        }
    }
}

/// Gives the winner.
fn play(command: &str, mut position: Position, ours: Player) -> Result<Option<Player>> {
    let (mut peer, mut solver) = (Peer::start(command, position.game(), TIME)?, Solver::new());
    while !position.is_over() {
        let cell = if position.turn() == ours {
            let effort = Effort { time: TIME, least_nodes: 0, most_nodes: None };
            choose(&mut solver, &position, effort).ok_or("there is no move")?.mv
        } else {
            peer.reply(&position).map_err(|error| format!("{error}: {position:?}"))?.0.into()
        };
        position = position.play(cell)?;
    }
    Ok(position.winner())
}
