//! Fitting the weights of all rules to samples.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use fastrand::Rng;
use forcewin::Game;
use forcewin::internal::{Evaluator, evaluator};

use super::layout::{MATRICES, ROWS};
use super::loss::{Loss, loss};
use super::network::{Network, Tape};
use super::optimiser::Optimiser;
use super::row::Row;
use super::sample::{EXTENSION, Sample};
use super::weights::{Models, Weights, bound};
use crate::{Result, Threads, files_in};

/// Half of a batch is for play, and half for proofs.
const BATCH: usize = 512;
/// As multiples of the rate: what a rule learns for itself alone, how quickly that fades, and how
/// quickly all weights do.
const OWN_RATE: f32 = 0.2;
const PULL: f32 = 0.3;
const DECAY: f32 = 0.02;
/// One file in so many is kept from the training, to test it on.
const HELD_OUT: usize = 40;
/// At most so many of its samples are tested for each aim and rule.
const MOST_TESTS: usize = 8000;

#[derive(Clone, Copy, clap::Args)]
pub struct Schedule {
    /// Batches of 512 samples to learn from
    #[arg(long, default_value_t = 4000)]
    pub steps: usize,
    /// The largest step, which falls to nothing in the end
    #[arg(long, default_value_t = 0.005)]
    pub rate: f32,
}

/// Samples for each rule's weights, and for each aim.
#[derive(Default)]
struct Pools([[Vec<Sample>; 2]; 4]);

/// What one thread keeps from sample to sample.
struct Learner<'a> {
    /// Only to make graphs with, so their weights do not matter.
    models: &'a Models,
    evaluators: HashMap<Game, Box<dyn Evaluator + 'a>>,
    tape: Tape,
}

/// Improves the `weights` by the samples in the `folders`, and reports the losses.
pub fn fit(
    weights: &mut Weights,
    folders: &[PathBuf],
    schedule: Schedule,
    threads: Threads,
) -> Result<String> {
    let [pools, tests] = load(folders)?;
    let counts = pools.0.each_ref().map(|[play, prove]| play.len() + prove.len());
    let total: usize = counts.iter().sum();
    if total == 0 {
        return Err("there are no samples; make some with `data`".into());
    }
    let (random, models) = (&mut Rng::with_seed(total as u64), weights.models());
    let new = || Learner { models: &models, evaluators: HashMap::new(), tape: Tape::default() };
    let learners = Vec::from_iter((0..threads.threads).map(|_| Mutex::new(new())));
    let (mut common, mut own) = (Optimiser::new(), [(); 4].map(|()| Optimiser::new()));
    for step in 0..schedule.steps {
        let drawn = random.usize(..total);
        let model = (1..4).filter(|&end| counts[..end].iter().sum::<usize>() <= drawn).count();
        let draw = |at: usize| {
            let pool = &pools.0[model][usize::from(at >= BATCH / 2)];
            pool.get(random.usize(..pool.len().max(1)))
        };
        let batch = Vec::from_iter((0..BATCH).filter_map(draw));
        let network = Network::new(&weights.0[model]);
        let parts = threads.each(learners.len(), |part| {
            let (mut learner, mut sums) = (learners[part].lock().unwrap(), vec![Row::ZERO; ROWS]);
            for sample in batch.iter().skip(part).step_by(learners.len()) {
                learner.learn(&network, sample, Some(&mut sums));
            }
            Ok(sums)
        })?;
        let sum = |row: usize| parts.iter().fold(Row::ZERO, |sum, part| sum + part[row]);
        let gradients = Vec::from_iter((0..ROWS).map(sum));
        let left = 1.0 - step as f32 / schedule.steps as f32;
        let rate = schedule.rate * (step as f32 / 50.0).min(left / 0.7).min(1.0);
        // Every rule learns from every batch. What one has learned for itself alone slowly fades.
        let (common, own) = (common.step(&gradients), own[model].step(&gradients));
        for row in 0..ROWS {
            let mean = weights.0.iter().fold(Row::ZERO, |sum, rows| sum + rows[row] * 0.25);
            let decay = if row >= MATRICES { DECAY } else { DECAY / 4.0 };
            for (number, rows) in weights.0.iter_mut().enumerate() {
                let own = own[row] * if number == model { OWN_RATE } else { 0.0 };
                let step = common[row] + own + mean * decay + (rows[row] - mean) * PULL;
                let bound = bound(row);
                rows[row] = (rows[row] - step * rate).clamp(-bound, bound);
            }
        }
    }
    let mut report = format!("{total} samples");
    for (aim, name) in ["chance", "work"].into_iter().enumerate() {
        let mut learner = learners[0].lock().unwrap();
        let [held_out, seen] = [&tests, &pools].map(|pools| learner.losses(weights, pools, aim));
        let count: usize = pools.0.iter().map(|it| it[aim].len()).sum();
        write!(report, "; {count}: {name} and moves {held_out:.4?}, where seen {seen:.4?}")?;
    }
    Ok(report)
}

/// The samples to train on, and those to test on. No game has samples in both.
fn load(folders: &[PathBuf]) -> Result<[Pools; 2]> {
    let mut sets = <[Pools; 2]>::default();
    for folder in folders {
        for (number, path) in files_in(folder, EXTENSION)?.iter().enumerate() {
            for sample in Sample::read_all(path)? {
                let pools = &mut sets[usize::from(number % HELD_OUT == 1)];
                pools.0[usize::from(sample.model)][sample.aim() as usize].push(sample);
            }
        }
    }
    Ok(sets)
}

impl Learner<'_> {
    /// Gives the loss on a sample, and adds its gradients to `sums`.
    fn learn(&mut self, network: &Network<'_>, sample: &Sample, sums: Option<&mut [Row]>) -> Loss {
        let (game, aim) = (sample.game(), sample.aim());
        let new = || evaluator(game, self.models.of(game), 0).expect("the model knows the game");
        let graph = self.evaluators.entry(game).or_insert_with(new).graph(&sample.stones());
        let loss = loss(sample, &graph.cells, network.forward(graph, aim, &mut self.tape));
        if let Some(sums) = sums {
            network.backward(graph, aim, &mut self.tape, &loss.by, sums);
        }
        loss
    }

    /// The mean losses for one aim: on the whole position, and on the moves.
    fn losses(&mut self, weights: &Weights, pools: &Pools, aim: usize) -> [f32; 2] {
        let (mut numbers, mut moves) = (Vec::new(), Vec::new());
        for (rows, pools) in weights.0.iter().zip(&pools.0) {
            let network = Network::new(rows);
            for sample in pools[aim].iter().step_by(pools[aim].len() / MOST_TESTS + 1) {
                let loss = self.learn(&network, sample, None);
                numbers.push(loss.number);
                moves.extend(loss.moves);
            }
        }
        [numbers, moves].map(|losses| losses.iter().sum::<f32>() / losses.len() as f32)
    }
}
