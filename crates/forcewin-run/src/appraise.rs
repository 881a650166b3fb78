//! What each move of a split is likely to cost, in games that the model knows.
//!
//! Where every proof is too dear for the search for wins to foresee, it tries many moves that cannot
//! win. The tree search for play knows better which side is ahead, and the further ahead the attacker
//! is, the smaller his proof. This only steers: every move that must be beaten stays in the list.

use forcewin::internal::{Model, Prospect, Survey};
use forcewin::{Move, Player, Position, Solver};
use forcewin_analysis::tree::{Candidate, KeptTree, Opinion};

use crate::Job;

/// The most playouts for one split. They take a small part of a second.
const MOST_PLAYOUTS: u64 = 12_000;

/// The logarithm of a proof's nodes at even odds, and what each factor of e in the odds takes off it.
const EVEN_COST: f32 = 17.0;
const PER_ODDS: f32 = 2.2;
/// The nodes of a win that the tree search has seen.
const LEAST_COST: f32 = 2200.0;
/// The nodes for a defence that it has not thought worth a try.
const IDLE_COST: f32 = 220.0;
/// A defence with few playouts may look better than the position, but counts as at most this much so.
const MOST_SURPRISE: f32 = 0.02;

/// Whether a split is to be appraised: the model knows the game, and it is the attacker who chooses.
pub fn applies(position: &Position, attacker: Player, is_choice: bool) -> bool {
    Model::number(position.game(), attacker).is_some() && is_choice == (position.turn() == attacker)
}

/// Appraises the `survey` that a `job` has left of its `position`, where that applies. Gives the nodes.
pub fn appraise(
    survey: &mut Survey,
    (job, position): (&Job, &Position),
    (solver, tree): (&mut Solver, &mut KeptTree),
) -> u64 {
    let opinion = applies(position, job.attacker, survey.is_choice)
        .then(|| tree.opinion(solver, position, job.nodes.min(MOST_PLAYOUTS)));
    let Some((opinion, nodes)) = opinion.flatten() else { return 0 };
    *survey = with_costs(survey, &opinion, opening_cost(position, job.attacker));
    nodes
}

/// The `survey` with the costs that follow from the `opinion`, and that of the `opening` for each move.
fn with_costs(survey: &Survey, opinion: &Opinion, opening: f32) -> Survey {
    let defence = |it: &Prospect| Prospect { cost: opening + defence_cost(it.mv, opinion), ..*it };
    let moves = if survey.is_choice {
        let attacks = attacks(opinion, opening);
        if attacks.is_empty() { survey.moves.clone() } else { attacks }
    } else {
        survey.moves.iter().map(defence).collect()
    };
    Survey::by_costs(survey.is_choice, moves)
}

/// However far ahead he is, an attacker with one stone has two quiet moves to make. The first of them
/// leaves the defender time to build on any stone, so nearly every cell needs a win of its own.
fn opening_cost(position: &Position, attacker: Player) -> f32 {
    let stones = position.stones().filter(|&(_, side)| side == attacker).count();
    if stones < 2 { LEAST_COST * position.game().area() as f32 } else { 0.0 }
}

fn defence_cost(mv: Move, opinion: &Opinion) -> f32 {
    let chance = opinion.moves.iter().find(|it| it.mv == mv).and_then(|it| it.chance);
    chance.map_or(IDLE_COST, |chance| cost(1.0 - chance.min(opinion.chance + MOST_SURPRISE)))
}

/// A move that has had a tenth of the playouts of another must look ten times as cheap to be tried.
fn attacks(opinion: &Opinion, opening: f32) -> Vec<Prospect> {
    let most = opinion.moves.iter().map(|it| it.visits).max().unwrap_or(0).max(1);
    let prospect = |&Candidate { mv, chance, visits, .. }: &Candidate| {
        let toll = if chance? < 1.0 { most as f32 / visits.max(1) as f32 } else { 1.0 };
        Some(Prospect { mv, cost: (opening + cost(chance?)) * toll, toll })
    };
    opinion.moves.iter().filter(|it| !it.loses).filter_map(prospect).collect()
}

/// The nodes that a win is likely to take, by the attacker's `chance` in a game.
fn cost(chance: f32) -> f32 {
    let chance = chance.max(1e-4);
    LEAST_COST + (EVEN_COST - PER_ODDS * (chance / (1.0 - chance)).ln()).exp()
}
