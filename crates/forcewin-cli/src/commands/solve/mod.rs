//! `forcewin solve`: who wins, and with which move.

mod files;
mod long;
mod respond;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use forcewin::{Question, Threats};

use crate::batch::{self, Respond};
use crate::books::BookArgs;
use crate::destination::{Destinations, ForceArg};
use crate::exit::Status;
use crate::kind::Kind;
use crate::limits::LimitArgs;
use crate::source::{self, PositionArgs};
use crate::{input, interrupt, progress, report};
use files::Files;
use respond::Responder;

const DETAILS: &str = "\
Positions:
  o.../.ox./.xxx/xooo   A board, top row first. In a file it may have one row a line
  h8i9h9                Moves: column letter, then row number, with row 1 at the bottom
  4453                  Columns played, counted from 1, in a game with gravity
  empty                 The empty board of --game
  game.psq, game.sgf    A record: the end of each game's main line, or see --ply
  game.sav, games.rif   The same from Yixin-Board, or from RenjuNet's database
  openings.lib          A RenLib library: the end of each line, or see --leaf

Examples:
  forcewin solve o.../.ox./.xxx/xooo
  forcewin solve --game tictactoe --all --shortest b2a2
  forcewin solve --game connect4 --shortest 5777131474464
  forcewin solve --game 5,5,4 --time 10s empty
  forcewin solve --game 5,5,4 --proof draw.proof empty
  forcewin solve --game 10,6,5 --time none --work run --outline draw.outline empty
  forcewin solve --ply 30 --threats threes --sgf win.sgf game.psq
  forcewin solve --json samples/contest.in";

/// A long run settles the outcome, and nothing else.
const NOT_IN_LONG_RUNS: [&str; 9] =
    ["all", "shortest", "line", "within", "threats", "sgf", "lib", "svg", "book"];

/// Find out who wins a position, and with which move
#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Args {
    /// Positions, or files of them; `-` or none is standard input
    #[arg(value_name = "POSITION or FILE", value_hint = clap::ValueHint::FilePath)]
    inputs: Vec<OsString>,

    #[command(flatten)]
    reading: PositionArgs,

    /// Give the outcome of every legal move
    #[arg(long)]
    all: bool,

    /// Find exact distances: the winner hurries and the loser delays
    #[arg(long)]
    shortest: bool,

    /// Play a win out to the winning stone
    #[arg(long)]
    line: bool,

    /// Only look for a win within N plies (moves of either side)
    #[arg(long, value_name = "N")]
    within: Option<usize>,

    /// Only look for a win by continuous fours (VCF), by fours and threes (VCT), or by any threats of a VCF
    #[arg(long, value_name = "fours|threes|fukumi")]
    threats: Option<Threats>,

    /// Write the proof of one position, for `forcewin verify`; gzip if the name ends in .gz
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with = "book")]
    proof: Option<PathBuf>,

    /// Write the win of one position as a tree of variations, for a Gomoku program to open
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with = "book")]
    sgf: Option<PathBuf>,

    /// The same as a RenLib library
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with = "book")]
    lib: Option<PathBuf>,

    /// Draw one position as an SVG picture, with the stones of its win numbered
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    svg: Option<PathBuf>,

    /// Keep the progress on one position in DIR; the same command goes on after any stop
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    #[arg(conflicts_with_all = NOT_IN_LONG_RUNS)]
    work: Option<PathBuf>,

    /// Write the proof of one position without its easy parts, which `forcewin verify` fills in
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = NOT_IN_LONG_RUNS)]
    outline: Option<PathBuf>,

    /// Split a long run's jobs after N nodes; larger ones search better, and a stop loses more
    #[arg(long, value_name = "N", requires = "work")]
    #[arg(value_parser = clap::value_parser!(u64).range(1024..))]
    job_nodes: Option<u64>,

    /// Have a long run try first the move that reaches this position; may be repeated
    #[arg(long, value_name = "POSITION", requires = "work")]
    via: Vec<String>,

    /// Have a long run try first the moves of this outline, also shifted or on another board; may be repeated
    #[arg(long, value_name = "OUTLINE", requires = "work")]
    like: Vec<PathBuf>,

    #[command(flatten)]
    force: ForceArg,

    #[command(flatten)]
    books: BookArgs,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    /// The options that write a file, with their values.
    fn file_options(&self) -> [(&'static str, Option<&PathBuf>, Kind); 5] {
        [
            ("--proof", self.proof.as_ref(), Kind::Proof),
            ("--outline", self.outline.as_ref(), Kind::Outline),
            ("--sgf", self.sgf.as_ref(), Kind::Variations),
            ("--lib", self.lib.as_ref(), Kind::Variations),
            ("--svg", self.svg.as_ref(), Kind::Picture),
        ]
    }

    fn destinations(&self) -> Destinations {
        let stdin = self.inputs.is_empty().then(|| input::STDIN.into());
        let inputs = self.inputs.iter().cloned().chain(stdin).chain(self.books.input());
        self.force.sparing(inputs).and_folder(self.work.as_deref())
    }

    fn question(&self) -> Question {
        let question = self.limits.question().within(self.within).threats(self.threats);
        question.all_moves(self.all).shortest(self.shortest).line(self.line || self.svg.is_some())
    }
}

pub fn run(args: Args) -> io::Result<Status> {
    let machine = &args.limits.machine;
    let (mut solver, game) =
        args.books.apply(machine.solver(), args.reading.games.game, machine.memory)?;
    let monitor = solver.watched_by().clone();
    let jobs = source::jobs(args.inputs.clone(), args.reading.reading(game));
    let responder =
        Responder { question: args.question(), is_json: args.json, palette: report::palette() };
    let file = args.file_options().into_iter().find(|(_, path, _)| path.is_some());
    let Some(option) = args.work.as_ref().map(|_| "--work").or(file.map(|(option, ..)| option))
    else {
        return batch::run(jobs, responder, solver);
    };
    let response = match source::only_job(jobs, option)? {
        Ok(entry) => match interrupt::without_grace(|| Files::open(&args, &entry))? {
            files if args.work.is_some() || args.outline.is_some() => {
                long::run(&args, &entry, files, solver, &responder)?
            }
            files => files.write(&entry, &mut solver, &responder),
        },
        bad => responder.respond(bad, &mut solver),
    };
    progress::rest();
    report::result(&response.output)?;
    report::print(&response.complaint);
    Ok(if monitor.is_interrupted() { Status::Interrupted } else { response.status })
}
