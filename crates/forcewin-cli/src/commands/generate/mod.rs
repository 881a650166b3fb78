//! `forcewin generate`: test data and puzzles, with their answers.

mod judge_file;
mod puzzle;
mod sinks;

use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use forcewin::{Game, Reason, Solver};

use crate::exit::{Failure, Status};
use crate::options::{self, TimeLimit};
use crate::report::{self, counted};
use crate::{input, interrupt, threads};
use sinks::Sinks;

const DETAILS: &str = "\
Without --win-in, this writes input for the contest problem, with boards that are chosen so that
programs with known mistakes answer wrongly. No board is a turn or a mirror image of another, and
the same options give the same bytes on every machine.

Examples:
  forcewin generate --output tests.in --answers tests.out
  forcewin generate --seed 7 --count 20 --game 5,5,4
  forcewin generate --win-in 3 --unique --game connect4
  forcewin generate --win-in 4 --game gomoku --output sheet.txt --answers solutions.txt";

const BOARDS: usize = 100;
const PUZZLES: usize = 10;

/// Searches stop at once, and only the puzzles found so far are left to print.
const GRACE: Duration = Duration::from_millis(250);

/// Make test data for the contest problem, or puzzles, with their answers
#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Args {
    #[arg(long, default_value = "4,4,4", help = options::GAME_HELP)]
    game: Game,

    /// Another seed gives other boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// How many to make [default: 100 boards, or 10 puzzles]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,

    /// Make puzzles in which x wins in N moves, and no fewer
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=200))]
    win_in: Option<u8>,

    /// Only puzzles in which a single first move wins in N
    #[arg(long, requires = "win_in")]
    unique: bool,

    /// Write the boards to this file; `-` is standard output
    #[arg(long, short, value_name = "FILE", default_value = input::STDIN, value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// Write the answers to this file; `-` is standard output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    answers: Option<PathBuf>,

    /// One JSON object a line, with the board and its answer
    #[arg(long, conflicts_with = "answers")]
    json: bool,

    /// Stop when the next puzzle has taken this long, or `none`
    #[arg(long, default_value = "60s", value_parser = options::time, requires = "win_in")]
    time: TimeLimit,

    /// The most threads to use; the output is the same [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads)]
    threads: Option<usize>,
}

/// How many were made, and what stands in the way of more.
struct Yield {
    count: usize,
    end: End,
}

enum End {
    NoMoreExist,
    NoMoreFound,
    Stopped(Reason),
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let monitor = interrupt::on_ctrl_c(GRACE);
    let mut sinks = Sinks::open(&args.output, args.answers.as_deref())?;
    let threads = threads::count(args.threads);
    let solver = Solver::new().threads(threads).monitor(monitor.clone());
    let usual = if args.win_in.is_some() { PUZZLES } else { BOARDS };
    let wanted = args.count.map_or(usual, |count| count as usize);
    let made = match args.win_in {
        Some(moves) => puzzle::write(&args, moves.into(), wanted, solver, &monitor, &mut sinks)?,
        None => judge_file::write(&args, wanted, solver, &monitor, &mut sinks)?,
    };
    if monitor.is_interrupted() {
        return Ok(Status::Interrupted);
    }
    // A file is not replaced by one with nothing in it.
    if made.count > 0 {
        sinks.finish()?;
    }
    if made.count == wanted {
        return Ok(Status::Answered);
    }
    report::print(&shortfall(&args, &made, wanted));
    Ok(Status::LimitReached)
}

fn shortfall(args: &Args, made: &Yield, wanted: usize) -> String {
    let (one, many) =
        if args.win_in.is_some() { ("puzzle", "puzzles") } else { ("board", "boards") };
    let game = report::game(args.game);
    let cause = match (&made.end, made.count) {
        (End::NoMoreExist, 0) if args.win_in.is_some() => format!("{game} has no such puzzle"),
        (End::NoMoreExist, 0) => format!("{game} has no unfinished board with two stones a side"),
        (End::NoMoreExist, _) => format!("{game} has no more, apart from turns and mirror images"),
        (End::NoMoreFound, 0) => format!("none was found in {game}, though some may exist"),
        (End::NoMoreFound, _) => format!("no more were found in {game}, though some may exist"),
        (End::Stopped(Reason::Time), _) => {
            "the next took too long; a longer --time may find it".into()
        }
        (End::Stopped(reason), _) => format!("the search ran out of {reason}"),
    };
    let count = report::grouped(made.count as u64);
    let text = format!("made {count} of {}: {cause}", counted(wanted, one, many));
    if made.count == 0 { report::error(&text, None) } else { report::warning(&text) }
}
