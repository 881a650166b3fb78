//! Fitting the weights to samples, by Adam (Kingma and Ba, 2015).

use std::path::PathBuf;
use std::thread;

use fastrand::Rng;
use forcewin::internal::layout::{DENSE, GATE};

use crate::net::{Net, Pass};
use crate::sample::Sample;
use crate::{Result, Searcher, files_in, read, write};

const BATCH: usize = 512;
/// One file in so many is kept from the training, to test it on.
const HELD_OUT: usize = 25;
const DECAYS: [f32; 2] = [0.9, 0.995];

/// Train on samples, starting from --weights if given. The result is written after each epoch
#[derive(clap::Args)]
pub struct Args {
    /// Folders that `data` or `practice` has filled
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The file for the new weights
    #[arg(long, short)]
    output: PathBuf,
    #[arg(long, default_value_t = 2)]
    epochs: usize,
    /// The largest step, which falls to nothing in the end
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    #[command(flatten)]
    searcher: Searcher,
}

pub fn run(args: &Args) -> Result<()> {
    let ([mut samples, tests], random) = (load(&args.folders)?, &mut Rng::with_seed(1));
    args.searcher.model()?;
    let mut net =
        args.searcher.bytes()?.map_or_else(|| Net::new(random), |bytes| Net::from_bytes(&bytes));
    eprintln!("{} samples", samples.len());
    let mut workers =
        Vec::from_iter((0..args.searcher.threads).map(|_| (Pass::default(), Net::zero())));
    let (mut moments, steps, mut step) =
        ([Net::zero(), Net::zero()], args.epochs * samples.len().div_ceil(BATCH), 0);
    for epoch in 1..=args.epochs {
        random.shuffle(&mut samples);
        for batch in samples.chunks(BATCH) {
            let shares = batch.chunks(BATCH.div_ceil(workers.len()));
            thread::scope(|scope| {
                for (share, (pass, gradients)) in shares.zip(&mut workers) {
                    scope.spawn(|| {
                        share.iter().for_each(|sample| _ = net.learn(sample, pass, Some(gradients)))
                    });
                }
            });
            step += 1;
            let rate =
                args.rate * (step as f32 / 100.0).min(1.0) * (1.0 - step as f32 / steps as f32);
            descend(&mut net, &mut workers, &mut moments, rate);
        }
        write(&args.output, &net.to_bytes())?;
        let seen = &samples[..tests.len().min(samples.len())];
        eprintln!(
            "epoch {epoch}: held out {}; trained on {}",
            losses(&net, &tests),
            losses(&net, seen)
        );
    }
    Ok(())
}

/// The samples to train on, and those to test on. No game has samples in both.
fn load(folders: &[PathBuf]) -> Result<[Vec<Sample>; 2]> {
    let mut sets = [Vec::new(), Vec::new()];
    for folder in folders {
        for (number, path) in files_in(folder, Sample::EXTENSION)?.iter().enumerate() {
            for bytes in read(path)?.as_chunks().0 {
                let sample =
                    Sample::read(bytes).ok_or_else(|| format!("{} is damaged", path.display()))?;
                sets[usize::from(number % HELD_OUT == 1)].push(sample);
            }
        }
    }
    Ok(sets)
}

/// Takes one step against the workers' gradients, and clears those.
fn descend(net: &mut Net, workers: &mut [(Pass, Net)], [means, squares]: &mut [Net; 2], rate: f32) {
    for (row, weights) in net.0.iter_mut().enumerate() {
        let mut gradients = [0.0; _];
        for (_, part) in &mut *workers {
            let part = std::mem::take(&mut part.0[row]);
            gradients = std::array::from_fn(|at| gradients[at] + part[at] / BATCH as f32);
        }
        let gradients: crate::net::Row = gradients;
        // A gate multiplies several sights, so it takes smaller steps.
        let rate = if row >= DENSE || row % 3 == GATE { rate / 2.0 } else { 2.0 * rate };
        let (means, squares, bound) = (&mut means.0[row], &mut squares.0[row], Net::bound(row));
        for (at, weight) in weights.iter_mut().enumerate() {
            // The tiny terms keep the numbers of a view that is never seen from becoming subnormal.
            means[at] += (1.0 - DECAYS[0]) * (gradients[at] + 1e-20 - means[at]);
            squares[at] +=
                (1.0 - DECAYS[1]) * (gradients[at] * gradients[at] + 1e-20 - squares[at]);
            *weight =
                (*weight - rate * means[at] / (squares[at].sqrt() + 1e-5)).clamp(-bound, bound);
        }
    }
}

fn losses(net: &Net, samples: &[Sample]) -> String {
    let mut pass = Pass::default();
    let losses = Vec::from_iter(samples.iter().map(|sample| net.learn(sample, &mut pass, None)));
    let work = losses.iter().map(|loss| loss.work).sum::<f32>() / losses.len() as f32;
    let choices = Vec::from_iter(losses.iter().filter_map(|loss| loss.choice));
    format!("work {work:.3}, move {:.3}", choices.iter().sum::<f32>() / choices.len() as f32)
}
