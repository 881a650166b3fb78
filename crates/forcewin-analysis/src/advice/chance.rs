//! Chances as users see them: the expected score of one side, with a draw as a half.

use forcewin::Outcome;

/// The power of the tree's odds that makes them true of its own games. It averages over moves that it
/// would never play, and so understates a lead. `cargo bench -p forcewin-cli --bench gomoku -- chances`
/// shows the fit.
const BOLDNESS: f64 = 1.3;

/// No estimate comes nearer than this to a proved win or loss.
const DOUBT: f64 = 0.01;

/// The chance that goes with a proved outcome.
pub fn proved(outcome: Outcome) -> Option<f64> {
    match outcome {
        Outcome::Win => Some(1.0),
        Outcome::Draw => Some(0.5),
        Outcome::Loss => Some(0.0),
        Outcome::Unknown(_) => None,
    }
}

/// The estimate for a chance that the tree search gives.
pub fn estimated(chance: f32) -> f64 {
    let [won, lost] = [chance, 1.0 - chance].map(|it| libm::pow(it.into(), BOLDNESS));
    unproved(won / (won + lost))
}

/// The nearest number that an estimate may be. It has three decimals.
pub fn unproved(chance: f64) -> f64 {
    rounded(chance.clamp(DOUBT, 1.0 - DOUBT))
}

/// The other side's chance.
pub fn opposite(chance: f64) -> f64 {
    rounded(1.0 - chance)
}

/// The chance of whichever side is ahead.
pub fn of_the_leader(chance: f64) -> f64 {
    chance.max(opposite(chance))
}

fn rounded(chance: f64) -> f64 {
    (1000.0 * chance).round() / 1000.0
}
