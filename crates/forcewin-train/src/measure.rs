//! How well some weights steer the search.

use std::path::PathBuf;
use std::time::Instant;

use forcewin::internal::Collector;
use forcewin::notation;

use crate::{Result, Searcher, read};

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
    searcher: Searcher,
}

pub fn run(args: &Args) -> Result<()> {
    let (model, text) = (args.searcher.model()?, String::from_utf8(read(&args.positions)?)?);
    let lines = Vec::from_iter(text.lines());
    let results = args.searcher.each(lines.len(), |number| {
        let [game, moves, ..] = Vec::from_iter(lines[number].split('\t'))[..] else {
            return Err(format!("line {} has no tab", number + 1).into());
        };
        let (position, start) =
            (notation::parse(moves, Some(game.parse()?), None)?, Instant::now());
        let mut collector = Collector::new(position.game(), position.turn(), model.as_ref(), false)
            .ok_or("the board is larger than 15x15")?;
        let is_won = collector.win(&position, args.nodes).is_some();
        if args.each {
            println!("{game}\t{moves}\t{}{}", if is_won { "" } else { "over " }, collector.nodes());
        }
        Ok((is_won, collector.nodes() as f64, start.elapsed().as_secs_f64()))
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
