//! The command, less the time that each of its processes takes for a trifle.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::{Feature, Job, Result};

pub fn time(job: &Job) -> Result<f64> {
    let Job { game, nodes, output, .. } = job;
    let limits = format!("--game {game} --json --threads 1 --time none --nodes {nodes}");
    // Some subcommands take all inputs at once.
    let (words, at_once) = match job.feature {
        Feature::Solve => (format!("solve {limits} --no-book"), true),
        Feature::All => (format!("solve {limits} --no-book --all"), true),
        Feature::Shortest => (format!("solve {limits} --no-book --shortest"), true),
        Feature::Proof => (format!("solve {limits} --no-book --proof {}", output.display()), false),
        Feature::Verify => ("verify --json --threads 1".into(), false),
        Feature::Explain => (format!("explain {limits} --no-book"), false),
        Feature::Defend => (format!("defend {limits}"), true),
        Feature::Review => (format!("review {limits} --no-book"), true),
        Feature::Advise => (format!("advise {limits} --no-book"), true),
        Feature::Puzzles => {
            (format!("generate --game {game} --json --threads 1 --win-in 3 --count"), true)
        }
        Feature::Read => (format!("solve {limits} --no-book --within 1"), true),
    };
    let mut seconds = 0.0;
    for inputs in job.inputs.chunks(if at_once { usize::MAX } else { 1 }) {
        seconds += run(&words, inputs)? - run(&words, std::slice::from_ref(&job.trifle))?;
    }
    Ok(seconds)
}

fn run(words: &str, inputs: &[String]) -> Result<f64> {
    let (mut command, start) = (Command::new(env!("CARGO_BIN_EXE_forcewin")), Instant::now());
    let output = command.args(words.split(' ')).args(inputs).stdout(Stdio::null()).output()?;
    // The second code says that a limit was reached.
    match output.status.code() {
        Some(0 | 3) => Ok(start.elapsed().as_secs_f64()),
        _ => Err(String::from_utf8(output.stderr)?.into()),
    }
}
