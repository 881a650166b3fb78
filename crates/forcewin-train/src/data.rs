//! Making samples for the search for wins.

use std::fmt::Write;

use forcewin::Player;
use forcewin::internal::{Collector, Model};

use crate::games::play;
use crate::openings::any_game;
use crate::sample::Sample;
use crate::{Result, SampleFolder, Searcher, write};

const GAMES_IN_A_FILE: usize = 20;

/// Play and solve games, and keep what the searches found. A second run goes on where the first stopped
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    output: SampleFolder,
    /// The most nodes for one position. Each game gets between a thirtieth of them and all
    #[arg(long, default_value_t = 200_000)]
    nodes: u64,
    /// Make samples for Renju, of the wins of x or of o. Each colour has its own weights
    #[arg(long, value_name = "x|o")]
    renju: Option<Player>,
    #[command(flatten)]
    searcher: Searcher,
}

pub fn run(args: &Args) -> Result<()> {
    let model = args.searcher.model()?;
    let attacker = args.renju.unwrap_or(Player::X);
    args.output.fill(&args.searcher, GAMES_IN_A_FILE, Sample::EXTENSION, |random, path| {
        let (mut samples, mut list) = (Vec::new(), String::new());
        for _ in 0..GAMES_IN_A_FILE {
            let (game, nodes) = (
                any_game(random, args.renju.is_some()),
                args.nodes as f64 / 30_f64.powf(random.f64()),
            );
            let collector = |attacker, model, takes_notes| {
                Collector::new(game, attacker, model, takes_notes)
                    .ok_or("there is no memory for a search")
            };
            let other = args.renju.map(Player::opponent);
            let mut rival =
                other.map(|it| collector(it, Model::of(game, it), false)).transpose()?;
            let mut collector = collector(attacker, model.as_ref(), true)?;
            for solved in
                play(game, &mut collector, other.zip(rival.as_mut()), nodes as u64, random)
            {
                let moves: String = solved.moves.iter().map(|&cell| game.move_name(cell)).collect();
                let found =
                    solved.nodes.map_or(format!("over {nodes:.0}"), |nodes| nodes.to_string());
                writeln!(list, "{game}\t{moves}\t{found}")?;
            }
            // Most positions take a node or two, and the few that take many decide the time.
            let kept = collector.samples().filter(|found| {
                let rarity = if found.win.is_some() { 30.0 } else { 80.0 };
                random.f32() * rarity < (found.work as f32).powf(0.75)
            });
            samples.extend(kept.map(|found| Sample::of_search(game, attacker, found)));
        }
        write(&path.with_extension("tsv"), list.as_bytes())?;
        Ok(Sample::file(&samples))
    })
}
