//! The default search beside the searches by threats, on positions from seeded games.
//!
//! Whatever one of those proves in N nodes, the default is to prove in 20 N + 50,000.

use std::time::Duration;

use fastrand::Rng;
use forcewin::{Game, Outcome, Position, Question, Solver, Threats};
use forcewin_analysis::play::Effort;

use crate::Result;
use crate::opponents::{best_try, near_move};

const POSITIONS: usize = 500;
const GAMES: [Game; 4] = [Game::RENJU, Game::GOMOKU, Game::RENJU, Game::GOMOKU_STANDARD];

/// A search by threats counts if it needs this many nodes. The default finds easier wins at once.
const NODES: std::ops::Range<u64> = 300..30_000;

/// What each move of those games may cost.
const EFFORT: Effort = Effort { most_nodes: Some(100), ..Effort::of(Duration::from_secs(60)) };

pub fn run(seed: u64) -> Result<()> {
    let (random, mut shares) = (&mut Rng::with_seed(seed), Vec::new());
    let solver = &mut Solver::new().book(None);
    for game in GAMES.into_iter().cycle() {
        let (position, threats, nodes) = loop {
            if let Some(found) = first_hard_win(solver, game, random)? {
                break found;
            }
        };
        solver.forget();
        let bound = 20 * nodes + 50_000;
        let answer = solver.solve(&position, &Question::new().nodes(2 * bound));
        if answer.outcome != Outcome::Win || answer.nodes > bound {
            println!("{position:?}: {threats:?} takes {nodes} nodes, the default {}", answer.nodes);
        }
        shares.push(answer.nodes as f64 / bound as f64);
        if shares.len() == POSITIONS {
            break;
        }
    }
    shares.sort_by(f64::total_cmp);
    println!(
        "{} of {POSITIONS} within the bound; the median takes {:.2} of it, and the worst {:.2}",
        shares.partition_point(|&share| share <= 1.0),
        shares[POSITIONS / 2],
        shares[POSITIONS - 1]
    );
    Ok(())
}

/// Plays a game up to its first win by threats. Gives that with its cheapest kind, if it is hard.
fn first_hard_win(
    solver: &mut Solver,
    game: Game,
    random: &mut Rng,
) -> Result<Option<(Position, Threats, u64)>> {
    let (mut position, opening) = (Position::new(game), random.usize(4..12));
    while !position.is_over() && position.stone_count() < 80 {
        let wins =
            [Threats::Fours, Threats::Threes, Threats::Fukumi].into_iter().filter_map(|threats| {
                solver.forget();
                let answer =
                    solver.solve(&position, &Question::new().threats(threats).nodes(NODES.end));
                (answer.outcome == Outcome::Win).then_some((threats, answer.nodes))
            });
        if let Some((threats, nodes)) = wins.min_by_key(|&(_, nodes)| nodes) {
            return Ok(NODES.contains(&nodes).then_some((position, threats, nodes)));
        }
        let cell = match position.stone_count() < opening {
            true => near_move(&position, random).into(),
            false => best_try(solver, &position, EFFORT).mv,
        };
        position = position.play(cell)?;
    }
    Ok(None)
}
