//! Making the weights that order moves with gravity.

mod net;
mod samples;

use std::path::PathBuf;

use fastrand::Rng;
use forcewin::internal::gravity::{BUILT_IN, Weights};
use net::Net;
use samples::Sample;

use crate::{Result, SampleFolder, Threads, files_in, read, write};

const GAMES_IN_A_FILE: usize = 20;
const EXTENSION: &str = "gravity";
/// One sample in so many is kept from the training, to test it on.
const HELD_OUT: usize = 12;

/// Solve random games with gravity, and keep what each move has cost. A second run goes on where the first stopped
#[derive(clap::Args)]
pub struct Data {
    #[command(flatten)]
    output: SampleFolder,
    /// The most nodes for one search
    #[arg(long, default_value_t = 60_000)]
    nodes: u32,
    /// The weights that order the moves [default: the built-in ones]
    #[arg(long)]
    weights: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

/// Train the order of moves with gravity, from random numbers
#[derive(clap::Args)]
pub struct Fit {
    /// Folders that `gravity-data` has filled
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The file for the new weights
    #[arg(long, short)]
    output: PathBuf,
    #[arg(long, default_value_t = 6)]
    epochs: usize,
}

pub fn data(Data { output, nodes, weights, threads }: &Data) -> Result<()> {
    let bytes = weights.as_deref().map(read).transpose()?;
    let given = bytes.map(|it| Weights::from_bytes(&it).ok_or("the weights have another layout"));
    let given = given.transpose()?;
    let weights = given.as_ref().unwrap_or(&BUILT_IN);
    output.fill(*threads, GAMES_IN_A_FILE, EXTENSION, |rng, _| {
        let mut bytes = Vec::new();
        for _ in 0..GAMES_IN_A_FILE {
            samples::of_a_game(rng, weights, (*nodes).into())
                .iter()
                .for_each(|it| it.write(&mut bytes));
        }
        Ok(bytes)
    })
}

pub fn fit(args: &Fit) -> Result<()> {
    let mut samples = Vec::new();
    for folder in &args.folders {
        for path in files_in(folder, EXTENSION)? {
            let file = Sample::read_all(&read(&path)?);
            samples.extend(file.ok_or_else(|| format!("{} is damaged", path.display()))?);
        }
    }
    if samples.len() < HELD_OUT {
        return Err("there are too few samples; make some with `gravity-data`".into());
    }
    let tests = samples.split_off(samples.len() - samples.len() / HELD_OUT);
    let rng = &mut Rng::with_seed(1);
    let mut net = Net::new(rng);
    let before = net.waste(&tests);
    net.fit(&mut samples, args.epochs, rng);
    eprintln!(
        "{} samples; waste on others, before and after: {before:.3} {:.3}",
        samples.len(),
        net.waste(&tests)
    );
    write(&args.output, &net.to_bytes())
}
