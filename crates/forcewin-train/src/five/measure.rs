//! How well some weights steer the search.

use std::path::PathBuf;
use std::time::Instant;

use forcewin::internal::{Stones, evaluator};
use forcewin::notation;

use super::Start;
use super::games::TABLE_BYTES;
use crate::{Result, read};

/// Count the nodes that the search for wins takes on a list of positions
#[derive(clap::Args)]
pub struct Args {
    /// Lines with a game, a tab and its moves, as `data` writes them
    positions: PathBuf,
    /// The most nodes for one position. A failure counts as twice as many
    #[arg(long, default_value_t = 200_000)]
    nodes: u64,
    /// Print each line with the nodes that it took
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    start: Start,
}

pub fn run(args: &Args) -> Result<()> {
    let (models, text) =
        (args.start.weights()?.models(), String::from_utf8(read(&args.positions)?)?);
    let lines = Vec::from_iter(text.lines());
    let results = args.start.threads.each(lines.len(), |number| {
        let [game, moves, ..] = Vec::from_iter(lines[number].split('\t'))[..] else {
            return Err(format!("line {} has no tab", number + 1).into());
        };
        let (position, start) =
            (notation::parse(moves, Some(game.parse()?), None)?, Instant::now());
        let mut evaluator = evaluator(position.game(), models.of(position.game()), TABLE_BYTES)
            .ok_or("there is no memory for a search")?;
        let (win, nodes) = evaluator.win(&Stones::of(&position), args.nodes);
        if args.each {
            println!("{game}\t{moves}\t{}{nodes}", if win.is_some() { "" } else { "over " });
        }
        Ok((win.is_some(), nodes as f64, start.elapsed().as_secs_f64()))
    })?;
    let won = results.iter().filter(|(is_won, ..)| *is_won).count();
    let logarithms = results
        .iter()
        .map(|&(is_won, nodes, _)| (if is_won { nodes } else { 2.0 * nodes }).max(1.0).ln());
    let mean = (logarithms.sum::<f64>() / results.len() as f64).exp();
    let (nodes, seconds) = results
        .iter()
        .fold((0.0, 0.0), |(all, time), (_, nodes, seconds)| (all + nodes, time + seconds));
    eprintln!(
        "{won} of {} won; geometric mean {mean:.0} nodes; {:.0} nodes a second; {seconds:.1} s",
        results.len(),
        nodes / seconds
    );
    Ok(())
}
