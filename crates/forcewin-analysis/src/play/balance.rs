//! Moves that leave a game even, for opening rules under which the other side may then swap.

use forcewin::{Move, Position, Solver};

use super::Effort;
use crate::advice::chance;
use crate::metered::Metered;
use crate::natural;
use crate::random::Random;
use crate::tree::KeptTree;

/// So many lines of several moves are drawn. Of one move, all are tried.
const LINES: usize = 600;
/// So many of them stay in the running to the end.
const FINALISTS: usize = 3;

/// What is wanted of some moves, which the sides make in turn.
pub struct Goal<'a> {
    pub stones: usize,
    /// The chance that they are to leave the side that is to move now.
    pub chance: f64,
    pub barred: &'a [Move],
    pub seed: u64,
}

/// The stones whose estimate is nearest to the `goal`, and that estimate if the game has a model.
/// There are none if no such moves leave a game to play.
///
/// Each round keeps the better third of the lines, and gives those three times the playouts.
pub fn balance(
    (solver, tree): (&mut Solver, &mut KeptTree),
    position: &Position,
    goal: &Goal,
    effort: Effort,
) -> Option<(Vec<Move>, Option<f64>)> {
    let tree = tree.get(solver, position.game());
    let solver =
        &mut Metered::new(solver, Some(effort.time.min(effort.usual_time)), effort.most_nodes);
    let mut lines = lines(position, goal);
    let (mut best, Some(tree)) = ((lines.first()?.0.clone(), None), tree) else {
        return Some((lines.swap_remove(0).0, None));
    };
    let miss = |chance: f64| (chance - goal.chance).abs();
    for playouts in std::iter::successors(Some(4_u64), |playouts| playouts.checked_mul(3)) {
        let mut rated = Vec::new();
        for (moves, end) in lines {
            tree.turn_to(&end);
            solver.grow(end.game(), playouts, |threads, goes_on| tree.grow(threads, goes_on));
            let chance = chance::estimated(tree.opinion().chance);
            let is_same_side = end.turn() == position.turn();
            rated.push((moves, end, if is_same_side { chance } else { chance::opposite(chance) }));
            if solver.stop().is_some() {
                break;
            }
        }
        // A round that was cut short has still seen the best lines of the one before.
        let is_telling = rated.len() >= FINALISTS || best.1.is_none();
        rated.sort_by(|one, other| miss(one.2).total_cmp(&miss(other.2)));
        if is_telling {
            best = (rated[0].0.clone(), Some(rated[0].2));
        }
        if solver.stop().is_some() {
            break;
        }
        rated.truncate((rated.len() / 3).max(FINALISTS));
        lines = rated.into_iter().map(|(moves, end, _)| (moves, end)).collect();
    }
    Some(best)
}

/// Lines of legal stones that do not end the game, each with the position after it.
fn lines(position: &Position, goal: &Goal) -> Vec<(Vec<Move>, Position)> {
    let mut stones = natural::sensible_first(position);
    stones.retain(|mv| mv.cell().is_some() && !goal.barred.contains(mv));
    let random = &mut Random::for_position(goal.seed, position);
    // The natural moves are drawn more often, since the model judges those best.
    let mut draw = || {
        let end = random.between(1, stones.len());
        stones.get(random.below(end)).copied()
    };
    let lines: Vec<Vec<Move>> = match goal.stones {
        1 => stones.iter().map(|&mv| vec![mv]).collect(),
        _ => (0..LINES).filter_map(|_| (0..goal.stones).map(|_| draw()).collect()).collect(),
    };
    let with_end = |moves: Vec<Move>| {
        let end = position.after(&moves).ok().filter(|end| !end.is_over())?;
        Some((moves, end))
    };
    lines.into_iter().filter_map(with_end).collect()
}
