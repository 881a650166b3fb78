//! Each level against the one below, in pairs of games from even openings.

use std::time::Instant;

use forcewin::{Game, Player, Position, Solver};
use forcewin_analysis::play::{Effort, Level, Opponent};
use forcewin_analysis::tree::KeptTree;

use crate::Result;
use crate::opponents::{each_game, opening};

/// For a move of the highest level. In Gomoku they take about a sixth of a second.
const NODES: u64 = 20_000;

pub fn run(
    (game, levels): (Game, &[usize]),
    nodes: Option<u64>,
    (games, seed): (u64, u64),
    jobs: usize,
) -> Result<()> {
    let effort = Effort::of_nodes(nodes.unwrap_or(NODES));
    let openings = each_game(games / 2, seed, jobs, |solver, _, random| {
        opening(solver, game, (0.2, 2000), random)
    });
    for higher in (2..=10).filter(|level| levels.is_empty() || levels.contains(level)) {
        let (pair, clock) = ([Level::new(higher)?, Level::new(higher - 1)?], Instant::now());
        let points = each_game(games / 2, seed, jobs, |solver, number, random| {
            let opening = &openings[number];
            [Player::X, Player::O].map(|side| {
                let opponents = pair.map(|level| Opponent { level, seed: random.u64(..) });
                play(solver, opening.clone(), (opponents, side), effort)
            })
        });
        let count = |wanted| points.as_flattened().iter().filter(|&&it| it == wanted).count();
        let [won, drawn, lost] = [1.0, 0.5, 0.0].map(count);
        let score = (100 * won + 50 * drawn) as f64 / (won + drawn + lost) as f64;
        let time = clock.elapsed();
        println!(
            "{game}, level {higher}: {won} won, {drawn} drawn, {lost} lost: {score:.1}% in {time:.0?}"
        );
    }
    Ok(())
}

/// The points of the first of two opponents, who plays this `side`.
fn play(
    solver: &Solver,
    mut position: Position,
    (opponents, side): ([Opponent; 2], Player),
    effort: Effort,
) -> f64 {
    let mut minds = [(); 2].map(|()| (solver.part(1), KeptTree::default()));
    while !position.is_over() {
        let index = usize::from(position.turn() != side);
        let (solver, tree) = &mut minds[index];
        let chosen = opponents[index].play((solver, tree), &position, (effort, &[]), &mut |_| ());
        position = position.play(chosen.expect("it goes on").mv).expect("the move is legal");
    }
    position.winner().map_or(0.5, |winner| f64::from(winner == side))
}
