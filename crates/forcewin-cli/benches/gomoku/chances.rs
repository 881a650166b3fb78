//! Whether the estimates come true in games that advice plays against itself.

use fastrand::Rng;
use forcewin::{Game, Solver};
use forcewin_analysis::advice::Request;
use forcewin_analysis::tree::KeptTree;

use crate::Result;
use crate::opponents::{each_game, opening};

const NODES: u64 = 100;
/// A game gives two of so many positions after its opening. They are picked before it is played:
/// picking among those that it has had would favour short games, and so the side that is ahead.
const PLIES: usize = 20;

pub fn run(game: Game, nodes: Option<u64>, (games, seed): (u64, u64), jobs: usize) -> Result<()> {
    let request = &Request::new().top(1).time(None).nodes(nodes.unwrap_or(NODES));
    let pairs =
        each_game(games, seed, jobs, |solver, _, random| play(solver, game, request, random))
            .concat();
    let mean = |values: &mut dyn Iterator<Item = f64>| {
        let (count, sum) = values.fold((0.0, 0.0), |(count, sum), it| (count + 1.0, sum + it));
        sum / count
    };
    println!("{game}: {} positions\ntenth  positions  chance  result", pairs.len());
    for tenth in 0..10 {
        let these = || pairs.iter().filter(|(chance, _)| (10.0 * chance) as usize == tenth);
        let (chance, result) =
            (mean(&mut these().map(|it| it.0)), mean(&mut these().map(|it| it.1)));
        println!("{tenth:5}  {:9}  {chance:6.3}  {result:6.3}", these().count());
    }
    let usual = mean(&mut pairs.iter().map(|it| it.1));
    let brier = mean(&mut pairs.iter().map(|(chance, result)| (chance - result).powi(2)));
    let constant = mean(&mut pairs.iter().map(|(_, result)| (usual - result).powi(2)));
    println!("Brier score {brier:.4}, and {constant:.4} for the best constant");
    Ok(())
}

/// The chance and the mover's result, for up to two positions of one game that were not proved. The game
/// ends when its outcome is proved.
fn play(solver: &mut Solver, game: Game, request: &Request, random: &mut Rng) -> Vec<(f64, f64)> {
    let (tree, mut estimates) = (&mut KeptTree::default(), Vec::new());
    let mut position = opening(solver, game, (0.45, 20), random);
    let result = loop {
        let advice = tree.advise(solver, (&position, None), request, &mut |_| ());
        let chance = advice.chance.expect("the game has a model");
        if advice.outcome.reason().is_none() {
            break chance;
        }
        estimates.push((position.turn(), chance));
        position = position.play(advice.moves[0].mv).expect("the move is legal");
    };
    let result = |side| if side == position.turn() { result } else { 1.0 - result };
    let picked =
        random.choose_multiple(0..PLIES, 2).into_iter().filter_map(|ply| estimates.get(ply));
    picked.map(|&(side, chance)| (chance, result(side))).collect()
}
