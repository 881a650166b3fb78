//! Every feature through every interface that has it, on one thread:
//! `cargo bench -p forcewin-cli --bench features -- [--python PYTHON] [--npm]`.
//!
//! All interfaces get the same inputs and the same limit in nodes, and so do the same work. Each is timed
//! on a small job and on one that is ten times as large.

mod command;
mod inputs;
mod library;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use forcewin::Game;
use inputs::Inputs;
use serde::Serialize;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ENOUGH: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Feature {
    Solve,
    All,
    Shortest,
    Proof,
    Verify,
    Explain,
    Defend,
    Review,
    Advise,
    Puzzles,
    Read,
}

/// What one interface is timed on. The scripts for Python and npm get it as JSON.
#[derive(Serialize)]
struct Job {
    feature: Feature,
    game: String,
    /// Positions, records, or the paths of files. For puzzles, their number.
    inputs: Vec<String>,
    /// An input that takes next to no work, to tell the cost of starting.
    trifle: String,
    /// How many positions, games, puzzles or lines that is.
    count: usize,
    /// The limit for each input, or in a review for each position.
    nodes: u64,
    /// A file to write proofs to.
    output: PathBuf,
}

#[derive(Parser)]
struct Args {
    /// A Python in which the package is installed
    #[arg(long)]
    python: Option<String>,
    /// Time the npm package too, which scripts/package builds
    #[arg(long)]
    npm: bool,
    #[arg(long, value_delimiter = ' ', default_value = "connect4 gomoku gomoku-standard renju")]
    games: Vec<Game>,
    /// [default: all]
    #[arg(long, value_delimiter = ',')]
    features: Vec<Feature>,
    /// Another seed gives other inputs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The games that the inputs of a small job come from
    #[arg(long, default_value_t = 6)]
    size: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let features =
        if args.features.is_empty() { Feature::value_variants() } else { &args.features };
    println!("| Game | Feature | Rust | Times a solve | Command | Python | npm | Growth |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for &game in &args.games {
        let inputs = Inputs::new(game, args.size, args.seed)?;
        let solve = inputs.job(Feature::Solve, 10)?;
        let solve = library::time(&solve)? / solve.count as f64;
        for &feature in features {
            let few = args.time(&inputs.job(feature, 1)?)?;
            let large = inputs.job(feature, 10)?;
            let many = args.time(&large)?;
            let rust = many[0].expect("the library has every feature");
            let each = rust / large.count as f64;
            let growth = few.iter().zip(&many).filter_map(|(few, many)| Some((*many)? / (*few)?));

            let name = game.name().map_or(game.to_string(), String::from);
            print!("| {name} | {feature:?} | {:.3} ms | {:.1} |", 1000.0 * each, each / solve);
            for seconds in &many[1..] {
                print!(" {} |", seconds.map_or(String::new(), |it| format!("{:.2}", it / rust)));
            }
            match feature {
                // The later puzzles are other ones.
                Feature::Puzzles => println!(" |"),
                _ => println!(" {:.1} |", growth.fold(0.0, f64::max)),
            }
        }
    }
    Ok(())
}

impl Args {
    /// The seconds through the library, the command, Python and npm.
    fn time(&self, job: &Job) -> Result<[Option<f64>; 4]> {
        let python = |python| script(python, "crates/forcewin-py/benches/features.py", job);
        let has_npm = self.npm && job.feature != Feature::Puzzles;
        Ok([
            Some(best(|| library::time(job))?),
            Some(best(|| command::time(job))?),
            self.python.as_deref().map(|it| best(|| python(it))).transpose()?,
            has_npm.then(|| best(|| script("node", "web/bench/features.js", job))).transpose()?,
        ])
    }
}

/// The least of the times that some work takes, which is repeated if it is quick.
fn best(mut time: impl FnMut() -> Result<f64>) -> Result<f64> {
    let (start, mut least) = (Instant::now(), f64::INFINITY);
    while start.elapsed() < ENOUGH {
        least = least.min(time()?);
    }
    Ok(least)
}

/// The seconds that a script says it has taken for the job, after its start.
fn script(program: &str, path: &str, job: &Job) -> Result<f64> {
    let (root, file) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), job.output.with_extension("json"));
    fs::write(&file, serde_json::to_string(job)?)?;
    let output =
        Command::new(program).arg(root.join(path)).arg(file).stderr(Stdio::inherit()).output()?;
    Ok(String::from_utf8(output.stdout)?
        .trim()
        .parse()
        .map_err(|_| format!("{path} has failed"))?)
}
