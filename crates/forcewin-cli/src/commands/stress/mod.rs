//! `forcewin stress`: a small input on which someone's solution to the contest problem fails.

mod family;
mod program;
mod save;

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use forcewin_contest::stress::{Counterexample, Halt, Host, Report, Run, Spared, stress};
use forcewin_view::words::counted;
use indicatif::ProgressBar;

use crate::destination::ForceArg;
use crate::exit::{Failure, Status};
use crate::options::{self, TimeLimit};
use crate::{input, progress, report};
use program::Program;
use save::Destination;

const DETAILS: &str = "\
The program reads boards from standard input and answers them on standard output, as in the
contest problem \"Find the Winning Move\". It is run many times, without a shell. The exit code is 0
if it was always right, 1 if it failed, and 2 if it could not be started.

Examples:
  forcewin stress -- ./solution
  forcewin stress -- python3 samples/wrong.py
  forcewin stress --seed 2 --count 100000 --save failure.in -- java Main";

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

    #[command(flatten)]
    force: ForceArg,
}

/// The program, and the line that tells the user how far the search has come.
struct Terminal {
    program: Program,
    line: ProgressBar,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let program = Program::new(args.program.clone());
    let destination =
        Destination::open(args.save.as_deref(), &args.force.sparing(args.program.clone()))?;
    let found = stress(
        &Terminal { program, line: progress::line("{wide_msg}") },
        args.seed,
        args.count,
        args.time.0,
    );
    let (text, status) = match found {
        Ok(Report::Passed { boards, runs }) => {
            let (boards, runs) = (counted(boards, "board", "boards"), counted(runs, "run", "runs"));
            (format!("Passed: {boards} in {runs}, all answered correctly.\n"), Status::Answered)
        }
        Ok(Report::Failed(example)) => (failed(&example, destination), Status::CheckFailed),
        Err(Halt::Interrupted) => return Ok(Status::Interrupted),
        Err(Halt::Unstarted(error)) => {
            report::print(&unstarted(&args.program[0], &error));
            return Ok(Status::BadInput);
        }
    };
    match report::result(&text) {
        // The verdict stands even if nobody reads to the end of it.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::Output(error)),
        _ => Ok(status),
    }
}

impl Host for Terminal {
    fn run(&self, input: String, limit: Option<Duration>) -> Result<Run, Halt> {
        self.program.run(input, limit)
    }

    fn show(&self, status: String) {
        self.line.set_message(status);
    }

    fn warn(&self, spared: Spared) {
        let text = match spared {
            Spared::UpTo(stones) => format!(
                "boards of up to {stones} stones are left out: the program is too slow for them, as \
                 it may be for a judge; a longer --time brings them back"
            ),
            Spared::SomeAimed => {
                "the program is slow, so some aimed boards are left out; with --count, none is"
                    .into()
            }
        };
        self.line.suspend(|| report::print(&report::warning(&text)));
    }
}

/// Saves the failing input, and gives the report on it.
fn failed(example: &Counterexample, destination: Destination) -> String {
    let mut closing = String::new();
    match destination.save(&example.input()) {
        Ok(name) => closing += &format!("The input is saved in {name}.\n"),
        Err(cause) => report::print(&report::warning(&cause)),
    }
    if let Some((position, tried)) = example.to_explain() {
        let tried = tried.map(|cell| format!(" --move {}", position.game().move_name(cell)));
        closing +=
            &format!("To see why, run: forcewin explain {position}{}\n", tried.unwrap_or_default());
    }
    example.text(&closing, &report::palette())
}

/// The error for a program that could not be started.
fn unstarted(program: &OsStr, error: &io::Error) -> String {
    let path = Path::new(program);
    let name = input::name_of(path);
    let is_bare = path.components().count() == 1;
    let help = if error.kind() == ErrorKind::NotFound && is_bare && path.is_file() {
        Some(format!(
            "a program in this directory is ./{name}; a script may need its interpreter first"
        ))
    } else if path.is_file() {
        Some(
            "compile the source first, or name its interpreter: forcewin stress -- python3 FILE"
                .into(),
        )
    } else {
        name.contains(' ')
            .then(|| "no shell is used, so give each word as an argument of its own".into())
    };
    report::error(&format!("cannot start {name}: {}", report::cause(error)), help.as_deref())
}
