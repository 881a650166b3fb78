//! `forcewin judge` against two ordinary solutions of the contest problem, as whole processes on
//! one thread: `cargo bench -p forcewin-cli --bench contest`.
//!
//! The baselines are this same executable, run again with `--baseline NAME`.

mod alpha_beta;
mod cases;
mod inputs;
mod measure;
mod memo_table;

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use measure::Times;

/// Runs of each program on each large input.
const ROUNDS: usize = 5;
const SAMPLE_ROUNDS: usize = 51;

fn main() -> io::Result<()> {
    let baseline = env::args().skip_while(|argument| argument != "--baseline").nth(1);
    match baseline.as_deref() {
        None => compare(),
        Some("alpha-beta") => cases::answer_all(alpha_beta::first_win),
        Some("memo-table") => {
            let mut table = memo_table::MemoTable::new();
            cases::answer_all(|board| table.first_win(board))
        }
        Some(_) => Err(io::Error::other("the baselines are alpha-beta and memo-table")),
    }
}

fn compare() -> io::Result<()> {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("contest");
    fs::create_dir_all(&directory)?;
    let (random, all) = (directory.join("random.in"), directory.join("all.in"));
    let sample = directory.join("sample.in");
    inputs::write_random(&random, 10_000)?;
    inputs::write_all(&all)?;
    inputs::write_sample(&sample)?;

    println!("Milliseconds for a whole process, and how many times as long the baseline takes.");
    println!("Each figure is best / median. The outputs of every run are compared.\n");
    row(["input", "against", "baseline", "forcewin", "ratio", "target"]);
    for (title, input, baseline, rounds, target) in [
        ("10,000 random boards", &random, "alpha-beta", ROUNDS, "500"),
        ("all positions", &all, "memo-table", ROUNDS, "3"),
        ("the sample", &sample, "alpha-beta", SAMPLE_ROUNDS, "-"),
    ] {
        let mut other = Command::new(env::current_exe()?);
        other.args(["--baseline", baseline]);
        let [theirs, ours] = measure::race([other, judge()], input, rounds)?;
        let ratio = format!("{:.1} / {:.1}", theirs.best / ours.best, theirs.median / ours.median);
        row([title, baseline, &milliseconds(theirs), &milliseconds(ours), &ratio, target]);
    }

    match measure::peak_kilobytes(judge(), &all)? {
        Some(peak) => println!("\nforcewin's peak resident memory on all positions: {peak} KB"),
        None => println!("\nPeak memory is measured only on Linux."),
    }
    Ok(())
}

fn judge() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_forcewin"));
    command.args(["judge", "--threads", "1"]);
    command
}

fn milliseconds(times: Times) -> String {
    format!("{:.1} / {:.1}", times.best * 1e3, times.median * 1e3)
}

fn row([input, name, theirs, ours, ratio, target]: [&str; 6]) {
    println!("{input:<22}{name:<12}{theirs:>18}{ours:>18}{ratio:>18}{target:>8}");
}
