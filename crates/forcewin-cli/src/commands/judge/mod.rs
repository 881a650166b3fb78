//! `forcewin judge`: the contest problem "Find the Winning Move".

mod batch;
mod parallel;
mod strict;

use std::io::Read;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use forcewin::notation::JudgeReader;
use forcewin::{Game, Reason};

use crate::books::{BookArgs, BookChoice};
use crate::exit::{Failure, Status};
use crate::input::{self, Input};
use crate::{interrupt, options, report, threads};
use batch::{Boards, Halt, Pace, Printer, Verdicts};

const DETAILS: &str = "\
Each board is a line `?` and then its rows of `.`, `x` and `o`; a line `$` ends the input.
x is to move. The answer is the first cell, row by row, after which x wins against every
defence, as (row,column) from 0 at the top left, or ##### if there is none.

Examples:
  forcewin judge samples/contest.in
  forcewin judge < boards.in > boards.out
  forcewin judge --strict boards.in
  forcewin judge --game 5,5,4 larger.in";

/// Work that takes less than this is done before other threads would be of any use.
const SMALL_JOB: Duration = Duration::from_millis(5);

/// Every answer is printed as its search stops, so Ctrl-C need not wait long.
const GRACE: Duration = Duration::from_millis(250);

/// Answer the contest problem "Find the Winning Move" (POJ 1568, UVa 10111)
#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Args {
    /// The boards; `-` is standard input
    #[arg(default_value = input::STDIN)]
    file: PathBuf,

    #[arg(long, default_value = "4,4,4", help = options::GAME_HELP)]
    game: Game,

    /// Also report every departure from the problem's statement, and exit with 1 if there is one
    #[arg(long)]
    strict: bool,

    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads)]
    threads: Option<usize>,

    #[command(flatten)]
    books: BookArgs,

    /// What `books` asks for, once it has been read.
    #[arg(skip)]
    loaded: BookChoice,
}

pub fn run(mut args: Args) -> Result<Status, Failure> {
    args.loaded = args.books.load(Some(args.game))?;
    let mut input = Input::open(&args.file).map_err(Failure::Other)?;
    if input.is_typed {
        report::print("Type `?` and the rows of each board, then `$` to finish.\n");
    }
    if args.strict {
        return strict::run(input, &args);
    }
    let ending = answer(&mut input.bytes, Printer::new(Some(&input.name)), &args);
    conclude(ending, &input.name)
}

/// Answers every board: on this thread at first, and on all once the job has proved large.
fn answer(bytes: impl Read + Send, printer: Printer<'_>, args: &Args) -> Result<(), Halt> {
    let monitor = interrupt::on_ctrl_c(GRACE);
    let mut boards = Boards::new(JudgeReader::new(bytes, args.game));
    let mut solver = args.loaded.solver().monitor(monitor.clone());
    let mut pace = Pace::new(1);
    let mut verdicts = Verdicts::default();
    let mut threads = args.threads;
    let started = Instant::now();
    while !boards.is_finished() {
        if started.elapsed() > SMALL_JOB {
            let count = *threads.insert(threads::count(threads));
            if count > 1 {
                drop(solver);
                return parallel::answer(boards, printer, count, &args.loaded, &monitor);
            }
        }
        let judge = |case: &_| verdicts.judge(case, &mut solver, &monitor);
        verdicts.halt = pace.time(|size| boards.batch(size, judge)).err();
        printer.print(&mut verdicts)?;
    }
    Ok(())
}

/// Tells the user why the answers ended early, if they did.
fn conclude(ending: Result<(), Halt>, source: &str) -> Result<Status, Failure> {
    match ending {
        Ok(()) => Ok(Status::Answered),
        Err(Halt::Output(error)) => Err(Failure::Output(error)),
        Err(Halt::Malformed(error)) => {
            report::print(&report::read_error(source, &error));
            Ok(Status::BadInput)
        }
        Err(Halt::Unsolved { reason: Reason::Interrupted, .. }) => Ok(Status::Interrupted),
        Err(Halt::Unsolved { reason, line }) => {
            let cause = format!("{source}:{line}: the search of this board ran out of {reason}");
            report::print(&report::error(&cause, None));
            Ok(Status::LimitReached)
        }
    }
}
