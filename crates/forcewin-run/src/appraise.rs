//! What each move of a split is likely to cost, in games that the model knows.
//!
//! Where every proof is too dear for the search for wins to foresee, it tries many moves that cannot
//! win. The tree search for play knows better which side is ahead, and the further ahead the attacker
//! is, the smaller his proof. This only steers: every move that must be beaten stays in the list.

use forcewin::internal::{Model, Prospect, Survey};
use forcewin::{Player, Position};
use forcewin_analysis::tree::{Candidate, Opinion};

/// The logarithm of a proof's nodes at even odds, and what each factor of e in the odds takes off it.
const EVEN_COST: f32 = 17.0;
const PER_ODDS: f32 = 2.2;
/// The nodes of a win that the tree search has seen.
const LEAST_COST: f32 = 2200.0;
/// The nodes for a defence that it has not thought worth a try.
const IDLE_COST: f32 = 220.0;
/// A defence with few playouts may look better than the position, but counts as at most this much so.
const MOST_SURPRISE: f32 = 0.02;
const MOST_CHOICES: usize = 12;

/// Whether a split is to be appraised: the model knows the game, and it is the attacker who chooses.
pub fn applies(position: &Position, attacker: Player, is_choice: bool) -> bool {
    Model::number(position.game(), attacker).is_some() && is_choice == (position.turn() == attacker)
}

/// Gives the moves of a survey their costs by the `opinion` of its position.
pub fn appraise(Survey { is_choice, moves }: &mut Survey, opinion: &Opinion) {
    if *is_choice {
        let attacks = attacks(opinion);
        if !attacks.is_empty() {
            *moves = attacks;
        }
        return moves.sort_by(|one, other| one.cost.total_cmp(&other.cost));
    }
    for defence in moves.iter_mut() {
        let chance = opinion.moves.iter().find(|it| it.mv == defence.mv).and_then(|it| it.chance);
        let chance = chance.map(|chance| chance.min(opinion.chance + MOST_SURPRISE));
        defence.cost = chance.map_or(IDLE_COST, |chance| cost(1.0 - chance));
    }
    moves.sort_by(|one, other| other.cost.total_cmp(&one.cost));
}

/// A move that has had a tenth of the playouts of another must look ten times as cheap to be tried.
fn attacks(opinion: &Opinion) -> Vec<Prospect> {
    let most = opinion.moves.iter().map(|it| it.visits).max().unwrap_or(0).max(1);
    let prospect = |&Candidate { mv, chance, visits, .. }: &Candidate| {
        let toll = if chance? < 1.0 { most as f32 / visits.max(1) as f32 } else { 1.0 };
        Some(Prospect { mv, cost: cost(chance?) * toll, toll })
    };
    opinion.moves.iter().filter(|it| !it.loses).filter_map(prospect).take(MOST_CHOICES).collect()
}

/// The nodes that a win is likely to take, by the attacker's `chance` in a game.
fn cost(chance: f32) -> f32 {
    let chance = chance.max(1e-4);
    LEAST_COST + (EVEN_COST - PER_ODDS * (chance / (1.0 - chance)).ln()).exp()
}
