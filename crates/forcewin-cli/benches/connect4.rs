//! Exact Connect Four scores, against another solver if one is given:
//! `cargo bench -p forcewin-cli --bench connect4 -- [--peer COMMAND] [FILE]...`.
//!
//! A file has the columns played and the score on each line. A peer reads the columns from standard
//! input, and prints a line that ends in the score for each. Both run as whole processes, in turn,
//! and every score is checked. forcewin has one thread, 64 MB and no book.

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use clap::Parser;
use forcewin::{Game, Question, Solver, notation};
use tempfile::NamedTempFile;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Rounds go on for this long, and the best time of each program counts.
const ENOUGH: Duration = Duration::from_secs(10);

#[derive(Parser)]
struct Args {
    /// The other solver, with its arguments set apart by spaces
    #[arg(long)]
    peer: Option<String>,
    /// Compare one thread with two on each single position instead
    #[arg(long, conflicts_with = "peer")]
    threads: bool,
    /// [default: the middle and the early set]
    files: Vec<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let mut args = Args::parse();
    if args.files.is_empty() {
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/data");
        args.files = vec![data.join("connect4-middle.txt"), data.join("connect4-early.txt")];
    }
    for file in &args.files {
        let text = fs::read_to_string(file)?;
        let cases: Vec<_> = text.lines().filter_map(|line| line.trim().split_once(' ')).collect();
        let (names, seconds) = if args.threads {
            (["2 threads", "1 thread"], compare_threads(&cases)?)
        } else {
            (["forcewin", "peer"], compare_programs(&cases, args.peer.as_deref())?)
        };
        print!("{}:", file.file_name().unwrap_or_default().display());
        for (name, seconds) in names.iter().zip(&seconds) {
            print!("  {name} {:.3} ms a position", 1000.0 * seconds / cases.len() as f64);
        }
        match seconds[..] {
            [ours, theirs] => println!("  ratio {:.2}", theirs / ours),
            _ => println!(),
        }
    }
    Ok(())
}

fn compare_programs(cases: &[(&str, &str)], peer: Option<&str>) -> Result<Vec<f64>> {
    let input = NamedTempFile::new()?;
    fs::write(&input, cases.iter().map(|(moves, _)| format!("{moves}\n")).collect::<String>())?;
    let options = "solve --game connect4 --json --shortest --no-book --threads 1 --memory 64M";
    let ours = [env!("CARGO_BIN_EXE_forcewin")].into_iter().chain(options.split(' ')).collect();
    let programs: Vec<Vec<_>> =
        [ours].into_iter().chain(peer.map(|peer| peer.split(' ').collect())).collect();

    let mut best = vec![f64::INFINITY; programs.len()];
    let started = Instant::now();
    while started.elapsed() < ENOUGH {
        for (words, best) in programs.iter().zip(&mut best) {
            let start = Instant::now();
            let output =
                Command::new(words[0]).args(&words[1..]).stdin(File::open(&input)?).output()?;
            *best = best.min(start.elapsed().as_secs_f64());
            if !String::from_utf8(output.stdout)?
                .lines()
                .map(score)
                .eq(cases.iter().map(|case| case.1.parse().ok()))
            {
                return Err(format!("{} gives other scores than the file", words[0]).into());
            }
        }
    }
    Ok(best)
}

/// The score in a line of our JSON, or at the end of a peer's line.
fn score(line: &str) -> Option<i64> {
    match serde_json::from_str::<serde_json::Value>(line) {
        Ok(answer) if answer.is_object() => answer["score"].as_i64(),
        _ => line.split_whitespace().last()?.parse().ok(),
    }
}

fn compare_threads(cases: &[(&str, &str)]) -> Result<Vec<f64>> {
    let mut seconds = vec![0.0; 2];
    for (moves, expected) in cases {
        let position = notation::parse(moves, Some(Game::CONNECT4), None)?;
        for (threads, seconds) in [2, 1].into_iter().zip(&mut seconds) {
            let mut solver = Solver::new().memory(64 << 20).threads(threads).book(None);
            let answer = solver.solve(&position, &Question::new().shortest(true));
            if answer.score != expected.parse().ok() {
                return Err(format!("{moves}: {:?} on {threads} threads", answer.score).into());
            }
            *seconds += answer.elapsed.as_secs_f64();
        }
    }
    Ok(seconds)
}
