//! `forcewin stress`: a small input on which someone's solution to the contest problem fails.

mod family;
mod program;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use forcewin_contest::stress::{Counterexample, Halt, Host, Report, Run, Spared, stress};
use forcewin_view::words::counted;
use indicatif::ProgressBar;

use crate::destination::ForceArg;
use crate::exit::{Status, fail, is_unwanted};
use crate::kind::Kind;
use crate::options::{self, TimeLimit};
use crate::output::Output;
use crate::{progress, report};
use program::Program;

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

pub fn run(args: Args) -> io::Result<Status> {
    let program = Program::new(args.program.clone());
    let places = args.force.sparing(args.program.clone());
    let destination =
        args.save.as_ref().map(|path| places.open(path, Kind::TestData)).transpose()?;
    let line = progress::line("{wide_msg}");
    let found = stress(&Terminal { program, line }, args.seed, args.count, args.time.0);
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
        Err(error) if !is_unwanted(&error) => Err(error),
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
        self.line.suspend(|| report::warn(&text));
    }
}

/// Saves the failing input, and gives the report on it.
fn failed(example: &Counterexample, destination: Option<Output>) -> String {
    let mut closing = String::new();
    let input = example.input();
    let saved = match destination.map(|output| (output.name(), output)) {
        Some((name, output)) => output.save(input.as_bytes()).map(|()| name),
        None => save_as_new(&input),
    };
    match saved {
        Ok(name) => closing += &format!("The input is saved in {name}.\n"),
        Err(cause) => report::warn(&cause.to_string()),
    }
    if let Some((position, tried)) = example.to_explain() {
        let tried = tried.map(|cell| format!(" --move {}", position.game().move_name(cell)));
        closing +=
            &format!("To see why, run: forcewin explain {position}{}\n", tried.unwrap_or_default());
    }
    example.text(&closing, &report::palette())
}

/// Writes a file that does not exist yet, and gives its name.
fn save_as_new(text: &str) -> io::Result<String> {
    let (mut name, mut number) = (String::from("failure.in"), 1);
    // The same failure, found again, needs no second file.
    let has_it = |name: &str| {
        fs::metadata(name).is_ok_and(|file| file.len() == text.len() as u64)
            && fs::read(name).is_ok_and(|bytes| bytes == text.as_bytes())
    };
    while !has_it(&name) {
        match File::create_new(&name).and_then(|mut file| file.write_all(text.as_bytes())) {
            Ok(()) => break,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => {
                return fail(Kind::TestData.refusal(name.as_ref(), &report::cause(&error)));
            }
        }
        name = format!("failure-{number}.in");
    }
    Ok(name)
}

/// The error for a program that could not be started.
fn unstarted(program: &OsStr, error: &io::Error) -> String {
    let path = Path::new(program);
    let name = report::name_of(path);
    let is_bare = path.components().count() == 1;
    let here =
        format!("a program in this directory is ./{name}; a script may need its interpreter first");
    let help = if error.kind() == ErrorKind::NotFound && is_bare && path.is_file() {
        Some(&*here)
    } else if path.is_file() {
        Some("compile the source first, or name its interpreter: forcewin stress -- python3 FILE")
    } else {
        name.contains(' ')
            .then_some("no shell is used, so give each word as an argument of its own")
    };
    report::error(&format!("cannot start {name}: {}", report::cause(error)), help)
}
