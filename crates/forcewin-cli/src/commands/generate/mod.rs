//! `forcewin generate`: test data and puzzles, with their answers.

mod check;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, ValueHint};
use forcewin::internal::{Facts, threads_that_fit};
use forcewin::{Game, Reason, Solver};
use forcewin_analysis::puzzles::{Puzzles, Shortage};
use forcewin_contest::{case, test_data};
use forcewin_view::diagram::Palette;
use forcewin_view::puzzle;
use forcewin_view::words::{self, counted};

use crate::destination::ForceArg;
use crate::exit::{Status, fail, is_unwanted};
use crate::kind::Kind;
use crate::options::{self, TimeLimit};
use crate::output::Output;
use crate::{input, interrupt, progress, report};

const DETAILS: &str = "\
Without --win-in, --defend or --check, this writes input for the contest problem, with boards that
are chosen so that programs with known mistakes answer wrongly. No board is a turn or a mirror image
of another, and the same options give the same bytes on every machine.

Examples:
  forcewin generate --output tests.in --answers tests.out
  forcewin generate --seed 7 --count 20 --game 5,5,4
  forcewin generate --win-in 3 --unique --game connect4
  forcewin generate --win-in 4 --game gomoku --output sheet.txt --answers solutions.txt
  forcewin generate --defend --game connect4
  forcewin generate --check samples/puzzles.txt";

const BOARDS: usize = 100;
const PUZZLES: usize = 10;

/// Searches stop at once, and only the puzzles found so far are left to print.
const GRACE: Duration = Duration::from_millis(250);

/// Make test data for the contest problem, or puzzles, with their answers
#[derive(clap::Args)]
#[command(after_help = DETAILS)]
#[command(group = ArgGroup::new("puzzles").args(["win_in", "defend", "check"]).multiple(true))]
pub struct Args {
    #[arg(long, help = format!("{} [default: 4,4,4]", options::GAME_HELP))]
    game: Option<Game>,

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
    #[arg(long, requires = "puzzles")]
    unique: bool,

    /// Make puzzles in which all of x's moves but one lose; o then wins in 2 to 4 moves, or in --win-in
    #[arg(long)]
    defend: bool,

    /// Judge the puzzles of a file and their answers; the options above are the task of those that state none
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["seed", "count", "output", "answers"])]
    check: Option<PathBuf>,

    /// Write the boards to this file; `-` is standard output
    #[arg(long, short, value_name = "FILE", default_value = input::STDIN, value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// Write the answers to this file; `-` is standard output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    answers: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArg,

    /// One JSON object a line, with the board and its answer
    #[arg(long, conflicts_with = "answers")]
    json: bool,

    /// Stop when the next puzzle has taken this long, or `none`
    #[arg(long, default_value = "60s", value_parser = options::time, requires = "puzzles")]
    time: TimeLimit,

    /// The most threads to use; the output is the same [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads)]
    threads: Option<usize>,
}

impl Args {
    fn game(&self) -> Game {
        self.game.unwrap_or(Game::POJ1568)
    }

    /// The source of the puzzles, if those are wanted.
    fn puzzles(&self) -> Option<Puzzles> {
        let source = match (self.defend, self.win_in.map(usize::from)) {
            (true, moves) => Puzzles::defences(self.game(), moves),
            (false, moves) => Puzzles::new(self.game(), moves?),
        };
        Some(source.seed(self.seed).unique(self.unique).time(self.time.0))
    }

    fn wants_puzzles(&self) -> bool {
        self.defend || self.win_in.is_some()
    }
}

/// How many were made, and what stands in the way of more.
struct Yield {
    count: usize,
    end: Shortage,
}

/// Where the boards go, and where the answers go if they are asked for.
struct Sinks([Option<Output>; 2]);

impl Sinks {
    fn write(&mut self, texts: [&str; 2]) -> io::Result<()> {
        let has_a_file = self.0[1].is_some();
        for (output, text) in self.0.iter_mut().flatten().zip(texts) {
            match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
                // The file has to be whole, however little of standard output is read.
                Err(error) if has_a_file && is_unwanted(&error) => {}
                written => written?,
            }
        }
        Ok(())
    }
}

pub fn run(args: Args) -> io::Result<Status> {
    let monitor = interrupt::on_ctrl_c(progress::monitor(), GRACE);
    let mut solver = Solver::new().threads(threads_that_fit(args.threads)).monitor(monitor.clone());
    if let Some(file) = &args.check {
        return check::run(&args, file, &mut solver);
    } else if Facts::of(args.game()).has_fouls && !args.wants_puzzles() {
        let cause = "the contest's test data has no fouls; for Renju puzzles, pass --win-in N";
        return fail(cause);
    }
    let options = [("--output", Some(&args.output)), ("--answers", args.answers.as_ref())];
    let options = options.map(|(name, path)| (name, path, Kind::TestData));
    let mut sinks = Sinks(args.force.sparing([]).open_all(options)?);
    let usual = if args.wants_puzzles() { PUZZLES } else { BOARDS };
    let wanted = args.count.map_or(usual, |count| count as usize);
    let made = match args.puzzles() {
        Some(source) => puzzles(&args, source, wanted, &mut solver, &mut sinks)?,
        None => boards(&args, wanted, &mut solver, &mut sinks)?,
    };
    progress::rest();
    if monitor.is_interrupted() {
        return Ok(Status::Interrupted);
    }
    // A file is not replaced by one with nothing in it.
    if made.count > 0 {
        sinks.0.into_iter().flatten().filter(|it| !it.is_stdout()).try_for_each(Output::finish)?;
    }
    if made.count == wanted {
        return Ok(Status::Answered);
    }
    report::print(&shortfall(&args, &made, wanted));
    Ok(Status::LimitReached)
}

fn boards(args: &Args, wanted: usize, solver: &mut Solver, sinks: &mut Sinks) -> io::Result<Yield> {
    let monitor = solver.watched_by().clone();
    let made = &mut |count| progress::done(&monitor, count);
    let (cases, end) = match test_data::cases(solver, args.game(), wanted, args.seed, made) {
        Ok(found) => found,
        Err(reason) => return Ok(Yield { count: 0, end: Shortage::Stopped(reason) }),
    };
    progress::rest();
    let boards = match args.json || cases.is_empty() {
        true => cases.iter().map(test_data::json).collect(),
        false => case::input(&cases),
    };
    let answers = String::from_iter(cases.iter().map(|it| case::spelled(it.answer) + "\n"));
    sinks.write([&boards, &answers])?;
    Ok(Yield { count: cases.len(), end })
}

fn puzzles(
    args: &Args,
    mut puzzles: Puzzles,
    wanted: usize,
    solver: &mut Solver,
    sinks: &mut Sinks,
) -> io::Result<Yield> {
    // Colour is for terminals.
    let palette =
        &if args.output.as_os_str() == input::STDIN { report::palette() } else { Palette::PLAIN };
    for count in 0..wanted {
        progress::done(solver.watched_by(), count);
        let found = match puzzles.find(solver) {
            Ok(found) => found,
            Err(end) => return Ok(Yield { count, end }),
        };
        let (question, solution) =
            (puzzle::question(&found, count, palette), puzzle::solution(&found));
        let (boards, answers) = match args.answers {
            _ if args.json => (puzzle::json(&found), String::new()),
            None => (question + &solution, String::new()),
            Some(_) => (question, format!("{}\n{solution}", puzzle::title(count))),
        };
        progress::suspend(|| sinks.write([&boards, &answers]))?;
    }
    Ok(Yield { count: wanted, end: Shortage::NoMoreFound })
}

fn shortfall(args: &Args, made: &Yield, wanted: usize) -> String {
    let (one, many) =
        if args.wants_puzzles() { ("puzzle", "puzzles") } else { ("board", "boards") };
    let game = words::game(args.game());
    let cause = match (&made.end, made.count) {
        (Shortage::NoMoreExist, 0) if args.wants_puzzles() => format!("{game} has no such puzzle"),
        (Shortage::NoMoreExist, 0) => {
            format!("{game} has no unfinished board with two stones a side")
        }
        (Shortage::NoMoreExist, _) => {
            format!("{game} has no more, apart from turns and mirror images")
        }
        (Shortage::Stopped(Reason::Time), _) => {
            "the next took too long; a longer --time may find it".into()
        }
        (Shortage::Stopped(reason), _) => format!("the search ran out of {reason}"),
        (_, 0) => format!("none was found in {game}, though some may exist"),
        _ => format!("no more were found in {game}, though some may exist"),
    };
    let count = words::grouped(made.count as u64);
    let text = format!("made {count} of {}: {cause}", counted(wanted, one, many));
    if made.count == 0 { report::error(&text, None) } else { report::warning(&text) }
}
