//! Gomoku and Renju on one thread, against an engine if one is given:
//! `cargo bench -p forcewin-cli --bench gomoku -- [SET] [--peer COMMAND]`.

mod book;
mod games;
mod opponents;
mod peer;
mod restricted;
mod wins;

use std::error::Error;

use clap::{Parser, ValueEnum};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, ValueEnum)]
enum Set {
    /// Wins and losses near the end of a game
    Short,
    /// Wins that need quiet moves
    Deep,
    /// Wins in Renju
    Renju,
    /// The best try, in games against the peer
    Games,
    /// The default search beside those by threats
    Restricted,
    /// Black's win from the empty board, in games against weak and strong defences
    Book,
}

#[derive(Parser)]
struct Args {
    #[arg(default_value = "short")]
    set: Set,
    /// The other engine, with its arguments set apart by spaces
    #[arg(long)]
    peer: Option<String>,
    /// The openings of the games, each played with both colours
    #[arg(long, default_value_t = 20)]
    openings: u64,
    /// The games with the book, for each rule and opponent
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
    let Args { set, peer, openings, games, seed, .. } = Args::parse();
    match set {
        Set::Short => wins::run(include_str!("../data/gomoku.tsv"), peer.as_deref()),
        Set::Deep => wins::run(include_str!("../data/gomoku-deep.tsv"), peer.as_deref()),
        Set::Renju => wins::run(include_str!("../data/renju.tsv"), peer.as_deref()),
        Set::Restricted => restricted::run(seed),
        Set::Book => book::run(games, seed),
        Set::Games => games::run(&peer.ok_or("games need --peer")?, openings, seed),
    }
}
