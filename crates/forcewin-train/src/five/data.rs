//! Filling a folder with the samples of many games.

use std::fmt::Write;

use super::games::Played;
use super::openings::any_game;
use super::sample::EXTENSION;
use super::weights::Models;
use crate::{Result, SampleFolder, Threads, write};

const GAMES_IN_A_FILE: usize = 20;

#[derive(Clone, Copy, clap::Args)]
pub struct Effort {
    /// The playouts for a move
    #[arg(long, default_value_t = 400)]
    playouts: u64,
    /// The most nodes for solving a position. One game in n gets at least an nth of them
    #[arg(long, default_value_t = 500_000)]
    nodes: u64,
}

/// Beside each file of samples goes a list of the positions that were solved or too hard.
pub fn fill(
    folder: &SampleFolder,
    models: &Models,
    effort: Effort,
    threads: Threads,
) -> Result<()> {
    folder.fill(threads, GAMES_IN_A_FILE, EXTENSION, |random, path| {
        let (mut samples, mut list) = (Vec::new(), String::new());
        for _ in 0..GAMES_IN_A_FILE {
            let game = any_game(random);
            let mut played = Played::new(game, models.of(game), effort.playouts, random);
            // So each tenfold range of budgets takes the same time.
            let nodes = effort.nodes / random.u64(1..=500) + 1;
            for (plies, took) in played.solve(models.of(game), nodes, random) {
                let moves =
                    String::from_iter(played.moves[..plies].iter().map(|&it| game.move_name(it)));
                let took = took.map_or(format!("over {nodes}"), |nodes| nodes.to_string());
                writeln!(list, "{game}\t{moves}\t{took}")?;
            }
            samples.extend(played.into_samples(random));
        }
        write(&path.with_extension("tsv"), list.as_bytes())?;
        Ok(bytemuck::cast_slice(&samples).to_vec())
    })
}
