//! The training loop: play, solve, fit, hold a match, and adopt the new weights or drop them.
//!
//! Each round has a folder with its samples, its weights and last its report. What is there is not
//! made again, so the loop goes on after any stop.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use super::Start;
use super::data::{Effort, fill};
use super::duel::{Terms, duel};
use super::fit::{Schedule, fit};
use super::sample::EXTENSION;
use super::weights::Weights;
use crate::{Result, SampleFolder, files_in, write};

/// Train for as long as it is left to run. The same command goes on after any stop
#[derive(clap::Args)]
pub struct Args {
    /// The folder for the work. The best weights so far are in its folder `best`
    folder: PathBuf,
    /// Stop after this round
    #[arg(long)]
    rounds: Option<u32>,
    /// The games of a round
    #[arg(long, default_value_t = 3000)]
    games: usize,
    /// The most rounds whose samples are kept and learned from
    #[arg(long, default_value_t = 30)]
    window: u32,
    /// A folder from `lessons`, which every round learns from too
    #[arg(long)]
    lessons: Option<PathBuf>,
    /// Another seed gives other games
    #[arg(long, default_value_t = 0)]
    seed: u16,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    schedule: Schedule,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    start: Start,
}

pub fn run(args: &Args) -> Result<()> {
    let (threads, folder) =
        (args.start.threads, |round: u32| args.folder.join(format!("{round:04}")));
    let mut best = args.start.weights()?;
    let mut latest = best.clone();
    for round in 1..=args.rounds.unwrap_or(u32::MAX) {
        let report = match fs::read_to_string(folder(round).join("report.txt")) {
            Ok(report) => report,
            Err(_) => {
                let (start, seed) = (Instant::now(), u32::from(args.seed) << 16 | round);
                let games = SampleFolder { folder: folder(round), games: args.games, seed };
                fill(&games, &best.models(), args.effort, threads)?;
                let played = start.elapsed().as_secs();
                // The first rounds' players were much weaker than the present one.
                let oldest = (round / 3).max(round.saturating_sub(args.window)) + 1;
                let window =
                    Vec::from_iter((oldest..=round).map(folder).chain(args.lessons.clone()));
                let losses = fit(&mut latest, &window, args.schedule, threads)?;
                latest.write(&folder(round))?;
                let fitted = start.elapsed().as_secs();
                let score = duel([&latest.models(), &best.models()], args.terms, seed, threads)?;
                // A match cannot show one round's gain, so it only keeps out what is clearly worse.
                let (mean, error) = score.estimate();
                let verdict = if mean + error >= 0.5 { "adopted" } else { "dropped" };
                let seconds = start.elapsed().as_secs();
                let report =
                    format!("{verdict}: {score}; {played} {fitted} {seconds} s; {losses}\n");
                write(&folder(round).join("report.txt"), report.as_bytes())?;
                for old in (1..oldest).map(folder) {
                    files_in(&old, EXTENSION)?.iter().try_for_each(fs::remove_file)?;
                }
                eprint!("round {round} {report}");
                report
            }
        };
        // Fitting goes on from the latest weights, even if the best ones play.
        latest = Weights::read(&folder(round))?;
        if report.starts_with("adopted") {
            best = latest.clone();
        }
        best.write(&args.folder.join("best"))?;
    }
    Ok(())
}
