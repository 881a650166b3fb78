//! The table of solved games, as Markdown:
//! `cargo bench -p forcewin-cli --bench open_boards [-- GAME...]`.
//!
//! It fails if a value differs from the published one, or if a proof does not pass.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::time::{Duration, Instant};
use std::{env, process};

use forcewin::{Game, Position, Question, Solver};
use indicatif::{DecimalBytes, HumanCount};
use tempfile::NamedTempFile;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each line holds a game, its value for the first player, and who found that.
const PUBLISHED: &str = include_str!("published.tsv");

/// Games for which we know of no published value.
const UNPUBLISHED: [&str; 3] = ["8,7,5", "11,5,5", "9,6,5"];

/// This game takes minutes, so it runs only when it is named.
const SLOW: &str = "8,8,5";

/// The most bytes for the search and for the check. Small games take only what they need.
const MEMORY: u64 = 8 << 30;

/// A job is run this many times, unless its runs have taken `ENOUGH` together.
const ROUNDS: usize = 5;
const ENOUGH: Duration = Duration::from_secs(2);

fn main() {
    let named: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let Err(error) = print_table(&named) {
        eprintln!("error: {error}");
        process::exit(1);
    }
}

fn print_table(named: &[String]) -> Result<()> {
    let names: Vec<&str> = if named.is_empty() {
        published().map(|[game, ..]| game).filter(|&game| game != SLOW).chain(UNPUBLISHED).collect()
    } else {
        named.iter().map(String::as_str).collect()
    };
    let parse = |name: &&str| name.parse().map_err(|error| format!("{name}: {error}").into());
    let games: Vec<Game> = names.iter().map(parse).collect::<Result<_>>()?;

    println!(
        "| Game | Value | Source | Nodes | 1 thread | 2 threads | With proof | Proof | Check |"
    );
    println!("|---|---|---|--:|--:|--:|--:|--:|--:|");
    for game in games {
        println!("{}", row(game).map_err(|error| format!("{game}: {error}"))?);
    }
    Ok(())
}

fn published() -> impl Iterator<Item = [&'static str; 3]> {
    let fields = |line: &'static str| line.split('\t').collect::<Vec<_>>().try_into();
    PUBLISHED.lines().map(move |line| fields(line).expect("each line has three fields"))
}

/// The published value of a game, either way round, and its source.
fn reference(game: Game) -> Option<[&'static str; 2]> {
    let turned = format!("{},{},{}", game.rows(), game.columns(), game.k());
    let is_plain = !game.has_gravity() && !game.is_exact();
    let [_, value, source] =
        published().find(|[name, ..]| *name == game.to_string() || is_plain && *name == turned)?;
    Some([value, source])
}

fn row(game: Game) -> Result<String> {
    let (position, question) = (Position::new(game), Question::new());
    let memory = usize::try_from(MEMORY).unwrap_or(usize::MAX / 2);
    let solver = |threads| Solver::new().book(None).memory(memory).threads(threads);

    let (alone, one_thread) = best_of(|| Ok(solver(1).solve(&position, &question)))?;
    let value = alone.outcome.to_string();
    let [expected, source] = reference(game).unwrap_or([&value, "none found"]);
    agree("one thread", &value, expected)?;

    let (shared, two_threads) = best_of(|| Ok(solver(2).solve(&position, &question)))?;
    agree("two threads", &shared.outcome.to_string(), expected)?;

    let (proof, with_proof) = best_of(|| {
        let proof = NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        solver(1).prove(&position, &question, proof.as_file())?;
        Ok(proof)
    })?;
    let (claim, checking) = best_of(|| {
        let text = BufReader::with_capacity(1 << 16, File::open(proof.path())?);
        forcewin_check::check(text, memory)
            .map_err(|error| format!("line {} of the proof: {error}", error.line()).into())
    })?;
    let claimed = [claim.game(), claim.board(), claim.turn(), claim.outcome()].join(" ");
    agree("the proof", &claimed, &format!("{game} {position} x {expected}"))?;

    let (nodes, size) = (HumanCount(alone.nodes), DecimalBytes(proof.as_file().metadata()?.len()));
    let times = [one_thread, two_threads, with_proof].map(time).join(" | ");
    Ok(format!("| {game} | {value} | {source} | {nodes} | {times} | {size} | {} |", time(checking)))
}

fn agree(who: &str, found: &str, expected: &str) -> Result<()> {
    if found == expected { Ok(()) } else { Err(format!("{who}: {found}, not {expected}").into()) }
}

/// The result and the time of the fastest of a few runs.
fn best_of<T>(mut job: impl FnMut() -> Result<T>) -> Result<(T, Duration)> {
    let started = Instant::now();
    let mut runs = Vec::new();
    while runs.is_empty() || (runs.len() < ROUNDS && started.elapsed() < ENOUGH) {
        let start = Instant::now();
        runs.push((job()?, start.elapsed()));
    }
    Ok(runs.into_iter().min_by_key(|&(_, time)| time).expect("there is at least one run"))
}

fn time(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds @ ..0.01 => format!("{:.2} ms", seconds * 1000.0),
        seconds @ ..1.0 => format!("{:.0} ms", seconds * 1000.0),
        seconds => format!("{seconds:.1} s"),
    }
}
