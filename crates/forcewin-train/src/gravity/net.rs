//! The network that orders moves with gravity, in floating point, and its fitting by Adam.

use std::array::from_fn;

use fastrand::Rng;
use forcewin::internal::gravity::{ROWS, WIDTH};

use super::samples::{Choice, Sample};

type Row = [f32; WIDTH];

/// A weight of 1 in the file, and a priority that makes a move e times as likely.
const UNIT: f32 = 32.0;
/// What each number of a row counts for a move.
const SIGNS: Row =
    [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0, -1.0];
const BATCH: usize = 256;

/// The weights, or their gradients.
pub struct Net(Vec<Row>);

impl Net {
    pub fn new(rng: &mut Rng) -> Self {
        Self((0..ROWS).map(|_| from_fn(|_| 0.05 * (rng.f32() - 0.4))).collect())
    }

    fn zero() -> Self {
        Self(vec![[0.0; WIDTH]; ROWS])
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.as_flattened().iter().map(|weight| (weight * UNIT).round() as i8 as u8).collect()
    }

    /// Goes through the samples so many times, at a rate that falls to zero.
    pub fn fit(&mut self, samples: &mut [Sample], epochs: usize, rng: &mut Rng) {
        let (mut means, mut squares) = (Self::zero(), Self::zero());
        let (mut step, steps) = (0, epochs * samples.len().div_ceil(BATCH));
        for _ in 0..epochs {
            rng.shuffle(samples);
            for batch in samples.chunks(BATCH) {
                let mut gradients = Self::zero();
                batch.iter().for_each(|sample| self.learn(sample, &mut gradients));
                step += 1;
                let rate = 0.006 * (step as f32 / 200.0).min(1.0 - step as f32 / steps as f32);
                let [weights, means, squares] =
                    [&mut *self, &mut means, &mut squares].map(|net| net.0.as_flattened_mut());
                for (at, gradient) in gradients.0.as_flattened().iter().enumerate() {
                    // The small numbers keep a row that is never seen from going subnormal, which is slow.
                    means[at] = 0.9 * means[at] + 0.1 * gradient + 1e-20;
                    squares[at] = 0.995 * squares[at] + 0.005 * gradient * gradient + 1e-20;
                    let change = means[at] / (squares[at].sqrt() + 0.01) + 0.01 * weights[at];
                    weights[at] = (weights[at] - rate * change).clamp(-127.0 / UNIT, 127.0 / UNIT);
                }
            }
        }
    }

    /// How many times the nodes of the best move this order takes, as a geometric mean.
    pub fn waste(&self, samples: &[Sample]) -> f32 {
        let (mut sum, mut total) = (0.0, 0.0);
        for sample in samples {
            let mut order =
                Vec::from_iter(sample.0.iter().map(|it| (Self::priority(&self.hidden(it)), it)));
            order.sort_by(|one, other| other.0.total_cmp(&one.0));
            let failures = order.iter().take_while(|(_, choice)| !choice.passes).count();
            let nodes: f32 = order[..=failures].iter().map(|(_, choice)| cost(choice)).sum();
            sum += f64::from(importance(sample) * (nodes / least(sample)).ln());
            total += f64::from(importance(sample));
        }
        (sum / total).exp() as f32
    }

    fn hidden(&self, choice: &Choice) -> Row {
        let add = |sum: Row, &row: &u16| from_fn(|at| sum[at] + self.0[usize::from(row)][at]);
        choice.rows.iter().fold([0.0; WIDTH], add).map(|sum| sum.max(0.0))
    }

    fn priority(hidden: &Row) -> f32 {
        hidden.iter().zip(SIGNS).map(|(one, other)| one * other).sum()
    }

    /// Adds the gradients of a loss in two parts, with moves drawn by the softmax of their priorities:
    /// the expected logarithm of the nodes, and the cross-entropy to the cheapest moves that pass.
    fn learn(&self, sample: &Sample, gradients: &mut Self) {
        let (choices, least) = (&sample.0, least(sample));
        let hidden = Vec::from_iter(choices.iter().map(|choice| self.hidden(choice)));
        let chances = shares(hidden.iter().map(|row| Self::priority(row).clamp(-40.0, 40.0).exp()));
        let wanted = shares(
            choices.iter().map(|it| if it.passes { (least / cost(it)).powi(3) } else { 0.0 }),
        );
        let regret = |it: &Choice| (cost(it) / least + if it.passes { 0.0 } else { 1.3 }).ln();
        let expected: f32 =
            choices.iter().zip(&chances).map(|(it, chance)| chance * regret(it)).sum();
        for (at, (choice, hidden)) in choices.iter().zip(&hidden).enumerate() {
            let gradient =
                chances[at] * (regret(choice) - expected) + 0.15 * (chances[at] - wanted[at]);
            let gradient = gradient * importance(sample);
            let inner: Row =
                from_fn(|at| if hidden[at] > 0.0 { gradient * SIGNS[at] } else { 0.0 });
            choice.rows.iter().for_each(|&row| gradients.add(row.into(), &inner));
        }
    }

    fn add(&mut self, row: usize, other: &Row) {
        self.0[row] = from_fn(|at| self.0[row][at] + other[at]);
    }
}

/// The move's nodes, and the node's own.
fn cost(choice: &Choice) -> f32 {
    choice.nodes as f32 + 1.0
}

fn least(sample: &Sample) -> f32 {
    sample.0.iter().filter(|choice| choice.passes).map(cost).fold(f32::MAX, f32::min)
}

/// Samples of large searches are few, and each stands for more.
fn importance(sample: &Sample) -> f32 {
    (least(sample) / 30.0).powf(0.3)
}

fn shares(parts: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut parts = Vec::from_iter(parts);
    let total: f32 = parts.iter().sum();
    parts.iter_mut().for_each(|part| *part /= total);
    parts
}
