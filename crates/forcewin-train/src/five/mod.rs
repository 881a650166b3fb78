//! Making the weights of the model of five in a row.

mod data;
mod duel;
mod fit;
mod games;
mod lessons;
mod loss;
mod measure;
mod network;
mod openings;
mod optimiser;
mod rounds;
mod row;
mod sample;
mod weights;

use std::path::PathBuf;

use fastrand::Rng;
use forcewin::internal::layout;
use weights::Weights;

use crate::{Result, SampleFolder, Threads};

#[derive(clap::Subcommand)]
pub enum Command {
    Run(rounds::Args),
    /// Play and solve games, and keep their samples. A second run goes on where the first stopped
    Data {
        #[command(flatten)]
        output: SampleFolder,
        #[command(flatten)]
        effort: data::Effort,
        #[command(flatten)]
        start: Start,
    },
    Lessons(lessons::Args),
    /// Fit weights to the samples in some folders
    Fit {
        #[arg(required = true)]
        folders: Vec<PathBuf>,
        /// The folder for the new weights
        #[arg(long, short)]
        output: PathBuf,
        #[command(flatten)]
        schedule: fit::Schedule,
        #[command(flatten)]
        start: Start,
    },
    /// Print the score of some weights in a match against --weights
    Duel {
        challenger: PathBuf,
        /// Another seed gives other openings
        #[arg(long, default_value_t = 1)]
        seed: u32,
        #[command(flatten)]
        terms: duel::Terms,
        #[command(flatten)]
        start: Start,
    },
    Measure(measure::Args),
}

#[derive(clap::Args)]
pub struct Start {
    /// A folder of weights [default: random numbers]
    #[arg(long)]
    weights: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

impl Start {
    fn weights(&self) -> Result<Weights> {
        self.weights
            .as_deref()
            .map_or_else(|| Ok(Weights::random(&mut Rng::with_seed(1))), Weights::read)
    }
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Run(args) => rounds::run(&args),
            Self::Data { output, effort, start } => {
                data::fill(&output, &start.weights()?.models(), effort, start.threads)
            }
            Self::Fit { folders, output, schedule, start } => {
                let mut weights = start.weights()?;
                eprintln!("{}", fit::fit(&mut weights, &folders, schedule, start.threads)?);
                weights.write(&output)
            }
            Self::Duel { challenger, seed, terms, start } => {
                let sides = [Weights::read(&challenger)?.models(), start.weights()?.models()];
                eprintln!("{}", duel::duel(sides.each_ref(), terms, seed, start.threads)?);
                Ok(())
            }
            Self::Lessons(args) => lessons::run(&args),
            Self::Measure(args) => measure::run(&args),
        }
    }
}

#[cfg(test)]
mod tests;
