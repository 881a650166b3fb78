//! Each level against the one below, in pairs of games from even openings.

use std::time::Instant;

use fastrand::Rng;
use forcewin::{Game, Outcome, Player, Position, Question, Solver};
use forcewin_analysis::advice::{Request, advise};
use forcewin_analysis::play::{Effort, Level, Opponent};
use forcewin_analysis::tree::KeptTree;

use crate::Result;
use crate::opponents::{each_game, near_move};

/// About what the highest level searches in a quarter of a second of Gomoku.
const NODES: u64 = 60_000;

pub fn run(
    (game, levels): (Game, &[usize]),
    nodes: Option<u64>,
    (games, seed): (u64, u64),
    jobs: usize,
) -> Result<()> {
    let effort = Effort::of_nodes(nodes.unwrap_or(NODES));
    let openings =
        each_game(games / 2, seed, jobs, |solver, _, random| even_opening(solver, game, random));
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

/// Four stones after which the chances are within a tenth of even or, without a model, it is a draw.
fn even_opening(solver: &mut Solver, game: Game, random: &mut Rng) -> Position {
    loop {
        let place = |it: Position, _| it.play(near_move(&it, random)).expect("the move is legal");
        let position = (0..4).fold(Position::new(game), place);
        let mut is_even = |nodes| {
            let request = Request::new().top(1).time(None).nodes(nodes);
            let chance = advise(solver, &position, &request).chance;
            chance.is_some_and(|chance| (chance - 0.5).abs() < 0.1)
        };
        let is_even = match game.has_gravity() {
            false => is_even(200) && is_even(5000),
            true => solver.solve(&position, &Question::new()).outcome == Outcome::Draw,
        };
        if is_even {
            return position;
        }
    }
}
