//! How far the model's outputs are from a sample.

use super::network::Outputs;
use super::sample::{Sample, Target};

/// How much the error of the chance counts beside that of the moves, and how much that of the work.
pub const CHANCE_WEIGHT: f32 = 3.0;
const WORK_WEIGHT: f32 = 1.0;

/// Below this chance there is hardly ever a proof, so the work is taken to be more than this.
const HOPELESS: (f32, f32) = (0.55, 12.0);

pub struct Loss {
    /// That of the chance or the work.
    pub number: f32,
    /// That of the moves, if the sample has any among the model's cells.
    pub moves: Option<f32>,
    /// The gradients of the weighted sum of the two.
    pub by: Outputs,
}

/// The chance and the moves have the Kullback-Leibler divergence. The logarithm of the work is taken
/// to be logistic around the model's guess, and a search that was given up says only that it is
/// larger, as in survival analysis.
pub fn loss(sample: &Sample, cells: &[u16], Outputs { odds, work, mut scores }: Outputs) -> Loss {
    let (number, odds, work) = match sample.target() {
        Target::Chance(chance) => {
            let entropy = [chance, 1.0 - chance].map(|it| it * it.max(1e-9).ln());
            let too_low = if chance < HOPELESS.0 { sigmoid(HOPELESS.1 - work) } else { 0.0 };
            let loss = softplus(odds) - chance * odds + entropy[0] + entropy[1];
            (loss, sigmoid(odds) - chance, -0.3 * too_low)
        }
        Target::Work(took) => {
            (2.0 * softplus(took - work) - (took - work), 0.0, 1.0 - 2.0 * sigmoid(took - work))
        }
        Target::MoreWork(least) => (softplus(least - work), 0.0, -sigmoid(least - work)),
    };

    let good = sample.moves.iter().filter(|[_, weight]| *weight > 0);
    let good =
        Vec::from_iter(good.filter_map(|[cell, weight]| {
            Some((cells.binary_search(cell).ok()?, f32::from(*weight)))
        }));
    let total: f32 = good.iter().map(|(_, weight)| weight).sum();
    let moves = (total > 0.0).then(|| {
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        scores.iter_mut().for_each(|score| *score = (*score - best).max(-30.0).exp());
        let sum: f32 = scores.iter().sum();
        scores.iter_mut().for_each(|score| *score /= sum);
        let miss = |&(at, weight): &(usize, f32)| {
            let (share, given) = (weight / total, scores[at]);
            scores[at] -= share;
            share * (share / given).ln()
        };
        good.iter().map(miss).sum()
    });
    if moves.is_none() {
        scores.fill(0.0);
    }
    Loss {
        number,
        moves,
        by: Outputs { odds: CHANCE_WEIGHT * odds, work: WORK_WEIGHT * work, scores },
    }
}

fn softplus(number: f32) -> f32 {
    number.max(0.0) + (-number.abs()).exp().ln_1p()
}

fn sigmoid(number: f32) -> f32 {
    1.0 / (1.0 + (-number.clamp(-30.0, 30.0)).exp())
}
