//! Exact scores with gravity, against another solver if one is given:
//! `cargo bench -p forcewin-cli --bench connect4 -- [--game GAME] [--peer COMMAND] [FILE]...`.
//!
//! A file has the moves played and the score on each line. A peer reads the moves from standard
//! input, and prints a line that ends in the score for each. Both run as whole processes, in turn,
//! and every score is checked. forcewin has one thread, 64 MB and no book.

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use clap::Parser;
use forcewin::{Game, Position, Question, Solver, notation};
use tempfile::NamedTempFile;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Rounds go on for this long, and the best time of each program counts.
const ENOUGH: Duration = Duration::from_secs(10);

const FORCEWIN: &str = env!("CARGO_BIN_EXE_forcewin");
const SOLVE: &str = "solve --json --shortest --threads 1 --memory 64M";

#[derive(Parser)]
struct Args {
    #[arg(long, default_value = "connect4")]
    game: Game,
    /// The other solver, with its arguments set apart by spaces
    #[arg(long)]
    peer: Option<String>,
    /// Compare one thread with two on each single position instead
    #[arg(long, conflicts_with = "peer")]
    threads: bool,
    /// Score every move of random positions instead, with the book, beside this other forcewin
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["peer", "threads", "game"])]
    by_stones: Option<String>,
    /// [default: the middle and the early set]
    files: Vec<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let mut args = Args::parse();
    if let Some(other) = &args.by_stones {
        return (0..=14).try_for_each(|stones| compare_all_moves(stones, other));
    } else if args.files.is_empty() {
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/data");
        args.files = vec![data.join("connect4-middle.txt"), data.join("connect4-early.txt")];
    }
    for file in &args.files {
        let text = fs::read_to_string(file)?;
        let cases: Vec<_> = text.lines().filter_map(|line| line.trim().rsplit_once(' ')).collect();
        let (names, seconds) = if args.threads {
            (["2 threads", "1 thread"], compare_threads(args.game, &cases)?)
        } else {
            (["forcewin", "peer"], compare_programs(args.game, &cases, args.peer.as_deref())?)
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

fn compare_programs(game: Game, cases: &[(&str, &str)], peer: Option<&str>) -> Result<Vec<f64>> {
    let input = NamedTempFile::new()?;
    fs::write(&input, cases.iter().map(|(moves, _)| format!("{moves}\n")).collect::<String>())?;
    let options = format!("{SOLVE} --game {game} --no-book");
    let ours = [FORCEWIN].into_iter().chain(options.split(' ')).collect();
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

fn compare_threads(game: Game, cases: &[(&str, &str)]) -> Result<Vec<f64>> {
    let mut seconds = vec![0.0; 2];
    for (moves, expected) in cases {
        let position = notation::parse(moves, Some(game), None)?;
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

/// Times both programs on positions of random play in which nobody can win at once.
fn compare_all_moves(stones: usize, other: &str) -> Result<()> {
    const POSITIONS: usize = 60;
    let mut rng = fastrand::Rng::with_seed(stones as u64);
    let after = |position: &Position| {
        Vec::from_iter(position.legal_moves().filter_map(|cell| position.play(cell).ok()))
    };
    let start = Position::new(Game::CONNECT4);
    let games = std::iter::repeat_with(|| {
        (0..stones).try_fold(start.clone(), |it, _| rng.choice(after(&it)))
    });
    let quiet =
        games.flatten().filter(|it| !it.is_over() && !after(it).iter().any(Position::is_over));

    let mut seconds = [0.0; 2];
    // In tens, so that both meet the same drift of the machine.
    for ten in Vec::from_iter(quiet.take(POSITIONS)).chunks(10) {
        let input = NamedTempFile::new()?;
        fs::write(&input, String::from_iter(ten.iter().map(|position| format!("{position}\n"))))?;
        let mut answers = Vec::new();
        for (program, seconds) in [FORCEWIN, other].into_iter().zip(&mut seconds) {
            let (mut command, start) = (Command::new(program), Instant::now());
            command.args(SOLVE.split(' ')).args(["--game", "connect4", "--all"]);
            let output = String::from_utf8(command.stdin(File::open(&input)?).output()?.stdout)?;
            *seconds += start.elapsed().as_secs_f64();
            for line in output.lines() {
                answers.push(serde_json::from_str::<serde_json::Value>(line)?["moves"].take());
            }
        }
        if answers.len() != 2 * ten.len() || answers[..ten.len()] != answers[ten.len()..] {
            return Err(format!("the two differ at {stones} stones").into());
        }
    }
    let [ours, theirs] = seconds.map(|seconds| 1000.0 * seconds / POSITIONS as f64);
    println!(
        "{stones} stones: forcewin {ours:.2} ms  other {theirs:.2} ms  ratio {:.1}",
        theirs / ours
    );
    Ok(())
}
