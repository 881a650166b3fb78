//! Gomoku and Renju on one thread, against an engine if one is given:
//! `cargo bench -p forcewin-cli --bench gomoku -- [SET] [--peer COMMAND]`.

mod book;
mod chances;
mod games;
mod levels;
mod opponents;
mod peer;
mod restricted;
mod wins;

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use forcewin::{Game, notation};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Clone, Copy, ValueEnum)]
enum Set {
    /// Wins and losses near the end of a game
    Short,
    /// Wins that need quiet moves
    Deep,
    /// Wins in Renju
    Renju,
    /// Wins in Renju that need quiet moves
    RenjuDeep,
    /// A match of the engine against the peer
    Games,
    /// The default search beside those by threats
    Restricted,
    /// Black's win from the empty board, in games against weak and strong defences
    Book,
    /// Each level against the one below, in any game
    Levels,
    /// The estimates against the results of self-play
    Chances,
}

#[derive(Parser)]
struct Args {
    #[arg(default_value = "short")]
    set: Set,
    /// The other engine, with its arguments set apart by spaces
    #[arg(long)]
    peer: Option<String>,
    /// A file with the moves of an opening on each line, which the match plays with both colours
    #[arg(long)]
    openings: Option<PathBuf>,
    /// The game of the match, the book, the levels or the chances
    #[arg(long, default_value = "gomoku")]
    game: Game,
    /// Its milliseconds for a move
    #[arg(long, default_value_t = 300)]
    time: u64,
    /// How many of its games are played at once
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// The engine that plays for forcewin
    #[arg(long, default_value = concat!(env!("CARGO_BIN_EXE_forcewin"), " engine"))]
    engine: String,
    /// The higher level of each match [default: 2 to 10]
    #[arg(long, value_delimiter = ',')]
    levels: Vec<usize>,
    /// The nodes for a move of the highest level, or for each of the chances
    #[arg(long)]
    nodes: Option<u64>,
    /// The games for each opponent of the book, for each level, or for the chances
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// Another seed gives other openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Args { set, peer, openings, game, time, jobs, engine, levels, nodes, games, seed, .. } =
        Args::parse();
    match set {
        Set::Short => wins::run(include_str!("../data/gomoku.tsv"), peer.as_deref()),
        Set::Deep => wins::run(include_str!("../data/gomoku-deep.tsv"), peer.as_deref()),
        Set::Renju => wins::run(include_str!("../data/renju.tsv"), peer.as_deref()),
        Set::RenjuDeep => wins::run(include_str!("../data/renju-deep.tsv"), peer.as_deref()),
        Set::Restricted => restricted::run(seed),
        Set::Book => book::run(game, games, seed),
        Set::Levels => levels::run((game, &levels), nodes, (games, seed), jobs),
        Set::Chances => chances::run(game, nodes, (games, seed), jobs),
        Set::Games => {
            let (peer, openings) =
                peer.zip(openings).ok_or("a match needs --peer and --openings")?;
            let text = fs::read_to_string(openings)?;
            let openings = text.lines().map(|line| Ok(notation::parse(line, Some(game), None)?));
            games::Match { engines: [&engine, &peer], time: Duration::from_millis(time), jobs }
                .run(&openings.collect::<Result<Vec<_>>>()?)
        }
    }
}
