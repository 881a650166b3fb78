//! `forcewin judge`: the contest problem "Find the Winning Move".

mod batch;
mod run;
mod strict;

use std::io;
use std::path::PathBuf;

use forcewin::{Game, Solver};

use crate::books::BookArgs;
use crate::exit::Status;
use crate::input::{self, Input};
use crate::{options, report};
use run::{Judge, conclude};

const DETAILS: &str = "\
Each board is a line `?` and then its rows of `.`, `x` and `o`; a line `$` ends the input.
x is to move. The answer is the first cell, row by row, after which x wins against every
defence, as (row,column) from 0 at the top left, or ##### if there is none.

Examples:
  forcewin judge samples/contest.in
  forcewin judge < boards.in > boards.out
  forcewin judge --strict boards.in
  forcewin judge --game 5,5,4 larger.in";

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
}

pub fn run(args: Args) -> io::Result<Status> {
    let (solver, _) = args.books.apply(Solver::new(), Some(args.game), None)?;
    let judge = Judge { game: args.game, solver, threads: args.threads };
    let mut input = Input::open(&args.file)?;
    if input.is_typed {
        report::print("Type `?` and the rows of each board, then `$` to finish.\n");
    }
    if args.strict {
        return strict::run(input, judge);
    }
    let ending = judge.answer(&mut input.bytes, Some(&input.name));
    conclude(ending, &input.name)
}
