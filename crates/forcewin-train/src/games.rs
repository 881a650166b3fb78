//! Games that forcewin plays against itself, and then solves backwards from their end.

use std::ops::Range;

use fastrand::Rng;
use forcewin::internal::{Collector, Evaluator};
use forcewin::{Game, Move, Player, Position};

use crate::openings::opening;
use crate::practice::{evaluator_of, think};

/// The nodes with which a move is tested before it is played.
const QUICK_NODES: u64 = 300;
/// A side gives up when so many of its moves have failed that test.
const MOST_TRIES: usize = 10;
const LONGEST_GAME: usize = 70;
/// The positions that a player looks at for one move.
const LOOKS: Range<u32> = 20..300;

/// A position from the end of a game, and the nodes that its win took if one was found.
pub struct Solved {
    pub moves: Vec<Move>,
    pub nodes: Option<u64>,
}

/// Plays a game, and then gives each earlier turn of the winner so many `nodes`, until one fails.
///
/// A side that has a `rival` collector is not the one to learn from, so its wins are not solved.
pub fn play(
    game: Game,
    collector: &mut Collector,
    mut rival: Option<(Player, &mut Collector)>,
    nodes: u64,
    random: &mut Rng,
) -> Vec<Solved> {
    let (mut positions, mut moves) = (vec![Position::new(game)], opening(game, random));
    for &mv in &moves {
        let Ok(next) = positions[positions.len() - 1].after(&[mv]) else { return Vec::new() };
        positions.push(next);
    }
    let player = &mut evaluator_of(None, game).expect("the model knows the game");
    loop {
        let position = &positions[moves.len()];
        let mut tries = candidates(position, player, random)
            .into_iter()
            .take(MOST_TRIES)
            .filter_map(|mv| Some((mv, position.play(mv).ok()?)));
        let Some(natural) = tries.next().filter(|_| moves.len() < LONGEST_GAME) else {
            return Vec::new();
        };
        let holds = |(_, next): &(Move, Position)| match &mut rival {
            _ if next.is_over() => true,
            Some((side, rival)) if *side == next.turn() => rival.win(next, QUICK_NODES).is_none(),
            _ => collector.win(next, QUICK_NODES).is_none(),
        };
        let held = std::iter::once(natural.clone()).chain(tries).find(holds);
        let is_lost = held.is_none();
        let (mv, next) = held.unwrap_or(natural);
        let rival_wins = is_lost && rival.as_ref().is_some_and(|(side, _)| *side == next.turn());
        if next.is_over() || mv == Move::Pass || rival_wins {
            return Vec::new();
        }
        moves.push(mv);
        positions.push(next);
        if is_lost {
            break;
        }
    }
    let mut solved = Vec::new();
    for ply in (2..moves.len() - 1).rev().step_by(2) {
        let before = collector.nodes();
        let win = collector.win(&positions[ply], nodes);
        solved.push(Solved {
            moves: moves[..ply].to_vec(),
            nodes: win.map(|_| collector.nodes() - before),
        });
        if win.is_none() {
            break;
        }
    }
    solved
}

/// The moves that a tree search of some length likes, the best first but for a slip now and then.
fn candidates(position: &Position, player: &mut Evaluator<'_>, random: &mut Rng) -> Vec<Move> {
    let mut moves = think(player, position, random.u32(LOOKS)).moves();
    if moves.len() > 1 && random.u8(..12) == 0 {
        let other = random.usize(1..moves.len().min(4));
        moves.swap(0, other);
    }
    moves
}
