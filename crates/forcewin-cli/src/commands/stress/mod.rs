//! `forcewin stress`: a small input on which someone's solution to the contest problem fails.

mod diagnose;
mod family;
mod hunt;
mod pace;
mod plan;
mod program;
mod reasons;
mod save;
mod shrink;
mod text;
mod trial;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;

use forcewin::Game;

use crate::cases::{self, Lines};
use crate::exit::{Failure, Status};
use crate::options::{self, TimeLimit};
use crate::report::{self, counted};
use hunt::{Ending, Hunt};
use plan::Plan;
use program::{Halt, Program};
use save::Destination;
use trial::Trial;

const DETAILS: &str = "\
The program reads boards from standard input and answers them on standard output, as in the
contest problem \"Find the Winning Move\". It is run many times, without a shell. The exit code is 0
if it was always right, 1 if it failed, and 2 if it could not be started.

Examples:
  forcewin stress -- ./solution
  forcewin stress -- python3 samples/wrong.py
  forcewin stress --seed 2 --count 100000 --save failure.in -- java Main";

const RANDOM_BOARDS: usize = 20_000;

/// The time after which a slow program is spared the rest of each kind of board.
const AIMED_TIME: Duration = Duration::from_secs(10);
const RANDOM_TIME: Duration = Duration::from_secs(3);
const EMPTIEST_TIME: Duration = Duration::from_secs(1);

/// Find a small input on which a solution to the contest problem is wrong
#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Args {
    /// The solution, and its arguments
    #[arg(required = true, trailing_var_arg = true, value_hint = clap::ValueHint::CommandWithArguments)]
    program: Vec<OsString>,

    /// Another seed gives other boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// The random boards to try after all the aimed ones [default: 20000, or as many as take 3 s]
    #[arg(long, value_name = "N")]
    count: Option<usize>,

    /// The time for one run of the program, or `none`; a slow program gets short inputs
    #[arg(long, default_value = "5s", value_parser = options::time)]
    time: TimeLimit,

    /// Save a failing input here, replacing the file [default: a new file, failure.in if that is free]
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    save: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let program = Program::new(args.program.clone());
    let destination = Destination::open(args.save.as_deref())?;
    let (text, status) = match examine(&args, &program, destination) {
        Ok(result) => result,
        Err(Halt::Interrupted) => return Ok(Status::Interrupted),
        Err(Halt::Unstarted(error)) => {
            report::print(&text::unstarted(&args.program[0], &error));
            return Ok(Status::BadInput);
        }
    };
    match anstream::stdout().write_all(text.as_bytes()) {
        // The verdict stands even if nobody reads to the end of it.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::Output(error)),
        _ => Ok(status),
    }
}

fn examine(
    args: &Args,
    program: &Program,
    destination: Destination,
) -> Result<(String, Status), Halt> {
    let lines = Lines::new(Game::POJ1568);
    let mut plan = Plan::new(&lines, args.seed);
    let mut hunt = Hunt::new(program, args.time.0);
    let aimed = plan.aimed();
    let Some(found) = find_failure(args, &mut hunt, &mut plan, &aimed)? else {
        let boards = counted(hunt.boards, "board", "boards");
        let runs = counted(hunt.runs, "run", "runs");
        return Ok((
            format!("Passed: {boards} in {runs}, all answered correctly.\n"),
            Status::Answered,
        ));
    };
    let failure = shrink::shrink(&hunt, found)?;
    let diagnosis = diagnose::diagnose(&mut hunt, &failure, &lines, aimed)?;
    let saved = destination.save(&cases::input(&failure.cases));
    if let Err(cause) = &saved {
        hunt.warn(cause);
    }
    Ok((text::failure(&failure, diagnosis, saved.ok().as_deref()), Status::CheckFailed))
}

fn find_failure(
    args: &Args,
    hunt: &mut Hunt<'_>,
    plan: &mut Plan<'_>,
    aimed: &[plan::Group],
) -> Result<Option<Trial>, Halt> {
    let unless_counted = |time| args.count.is_none().then_some(time);
    let mut ending = hunt.through(aimed.iter().cloned(), unless_counted(AIMED_TIME))?;
    if matches!(ending, Ending::OutOfTime) {
        hunt.warn("the program is slow, so some aimed boards are left out; with --count, none is");
    }
    if !matches!(ending, Ending::Failed(_)) {
        let random = plan.random(args.count.unwrap_or(RANDOM_BOARDS));
        ending = hunt.through(random, unless_counted(RANDOM_TIME))?;
    }
    if !matches!(ending, Ending::Failed(_)) {
        ending = hunt.through(plan.emptiest(), Some(EMPTIEST_TIME))?;
    }
    Ok(if let Ending::Failed(trial) = ending { Some(*trial) } else { None })
}
