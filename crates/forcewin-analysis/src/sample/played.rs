//! Positions from games that an opponent of some level plays against itself.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use forcewin::internal::{Model, SolverPool};
use forcewin::{Game, Player, Position, Solver};

use crate::natural;
use crate::play::{Effort, Level, Opponent};
use crate::random::Random;
use crate::tree::KeptTree;

/// The most positions that are taken from one game. More would be much alike.
const PER_GAME: usize = 4;
/// After so many games in a row that give nothing new, no more are played.
const BARREN: usize = 500;

/// A game opens with up to so many loose moves, each of which is among so many that look most natural.
const OPENING: (usize, usize) = (6, 12);

/// The nodes for a move at the highest level, where the game has a model and where it has none.
const NODES: [u64; 2] = [30_000, 3_000_000];
/// Each game has tables of this size, so that its moves do not depend on the machine.
const BYTES: usize = 64 << 20;

/// Up to `count` different positions that are not over, and have so many `stones`. The solvers of the
/// `pool` each play their own games, and the same arguments give the same positions with any number.
pub fn sample(
    pool: &mut SolverPool,
    (game, level): (Game, Level),
    count: usize,
    stones: RangeInclusive<usize>,
    seed: u64,
) -> Vec<Position> {
    let (mut found, mut seen, mut barren) = (Vec::new(), HashSet::new(), 0);
    let (mut seeds, monitor) = (Random::new(seed), pool.watched_by().clone());
    let next = || (count > 0 && !monitor.is_interrupted()).then(|| seeds.bits());
    let play =
        |solver: &mut Solver, seed| positions(solver, game, Opponent { level, seed }, &stones);
    // An error is the way to end the games that are under way.
    let _ = pool.in_order(usize::MAX, next, play, |positions| {
        let before = found.len();
        let new = positions.into_iter().filter(|position| seen.insert(position.clone()));
        found.extend(new.take(PER_GAME.min(count - before)));
        barren = if found.len() == before { barren + 1 } else { 0 };
        if found.len() < count && barren < BARREN { Ok(()) } else { Err(()) }
    });
    found
}

/// The positions of one game that have so many `stones`, in a random order.
fn positions(
    solver: &mut Solver,
    game: Game,
    opponent: Opponent,
    stones: &RangeInclusive<usize>,
) -> Vec<Position> {
    let (solver, tree) =
        (&mut solver.part(1).threads(1).memory(BYTES), &mut KeptTree::of_size(BYTES));
    let effort = Effort::of_nodes(NODES[usize::from(Model::number(game, Player::X).is_none())]);
    let random = &mut Random::new(opponent.seed);
    let opening = random.between(2, OPENING.0);
    let (mut position, mut positions) = (Position::new(game), Vec::new());
    // An array cannot show that a side has passed.
    while !position.is_over() && !position.is_after_pass() && !solver.watched_by().is_interrupted()
    {
        positions.extend(stones.contains(&position.stone_count()).then(|| position.clone()));
        let mv = match position.stone_count() {
            count if count >= *stones.end() => break,
            count if count < opening => {
                let moves = natural::sensible_moves(&position);
                moves[random.below(moves.len().min(OPENING.1))]
            }
            _ => {
                let chosen = opponent.play((solver, tree), &position, (effort, &[]), &mut |_| ());
                chosen.expect("the game goes on").mv
            }
        };
        position = position.play(mv).expect("the move is legal");
    }
    random.shuffle(&mut positions);
    positions
}
