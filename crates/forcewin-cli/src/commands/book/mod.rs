//! `forcewin book`: computes an opening book, and can be stopped and resumed.

mod journal;
mod work;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use forcewin::internal::{memory_that_fits, threads_that_fit};
use forcewin::{Book, BookError, BookPlan, Game, Monitor, Solver};
use forcewin_view::words::{counted, grouped};

use crate::destination::{self, ForceArg};
use crate::exit::{Failure, Status};
use crate::kind::Kind;
use crate::output::Output;
use crate::{input, interrupt, options, report};
use journal::Journal;

const EXAMPLES: &str = "\
Examples:
  forcewin book --game 5,4,4,gravity --plies 4 small.book
  forcewin solve --book small.book --all empty

Each result goes to FILE.journal at once. To resume after any stop, give the same command again.";

/// How long after Ctrl-C the searches may take to stop.
const GRACE: Duration = Duration::from_secs(3);

/// Compute an opening book for a game with gravity
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where to write the book
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,

    /// COLUMNS,ROWS,K,gravity[,exact], or connect4
    #[arg(long)]
    game: Game,

    /// The number of stones in the book's deepest positions
    #[arg(long, value_name = "N")]
    plies: usize,

    #[command(flatten)]
    force: ForceArg,

    /// The most memory for the positions and the search, such as 256M [default: 1G, or a quarter of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = options::memory, help_heading = "Limits")]
    memory: Option<usize>,

    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads, help_heading = "Limits")]
    threads: Option<usize>,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let Args { ref file, game, plies, .. } = args;
    let monitor = interrupt::on_ctrl_c(Monitor::new(), GRACE);
    let depth = counted(plies, "ply", "plies");
    // Finding out only at the end that the file cannot be written would be cruel.
    drop(create(&args)?);
    let threads = threads_that_fit(args.threads);
    let memory = memory_that_fits(args.memory, threads);
    let plan = || BookPlan::within(game, plies, Solver::most_beside(memory));
    let plan = interrupt::without_grace(plan).map_err(|error| {
        let help = if matches!(error, BookError::Memory(_)) { "; raise --memory" } else { "" };
        Failure::Other(format!("cannot make a book of {depth} for {game}: {error}{help}"))
    })?;
    let journal = Journal::open(file, game, plies)?;
    let mut scores = journal.scores(&plan)?;

    let solver = Solver::new().book(None).memory(memory).beside(plan.bytes());
    let threads = threads.min(solver.room_for_threads(game, None));
    work::fill(&mut scores, &plan, &journal, &solver.threads(threads).monitor(monitor), threads)?;

    let scores: Vec<i32> = scores.into_iter().flatten().collect();
    if scores.len() < plan.count() {
        let (done, all) = (grouped(scores.len() as u64), grouped(plan.count() as u64));
        report::print(&report::warning(&format!(
            "interrupted with {done} of {all} positions solved, which {} keeps; \
             to resume, give the same command again",
            journal.name()
        )));
        return Ok(Status::Interrupted);
    }
    write(&plan.finish(&scores), create(&args)?)
        .map_err(|error| cannot_write(file, &report::cause(&error)))?;
    journal.remove();
    let name = input::name_of(file);
    writeln!(io::stdout(), "Wrote the book of {depth} for {game} to {name}.")
        .map_err(Failure::Output)?;
    Ok(Status::Answered)
}

fn create(Args { file: path, force, .. }: &Args) -> Result<Output, Failure> {
    const CAUSE: &str = "name a plain file, which can have a journal beside it";
    if path.as_os_str() == "-" || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(cannot_write(path, CAUSE));
    }
    let output = force.sparing([]).open(path, Kind::Book)?;
    if output.is_kept() { Ok(output) } else { Err(cannot_write(path, CAUSE)) }
}

fn write(book: &Book, mut output: Output) -> io::Result<()> {
    book.write(&mut output)?;
    // The journal is about to go, so the book must be on the disk.
    output.sync()?;
    output.finish()
}

fn cannot_write(path: &Path, cause: &str) -> Failure {
    Failure::Other(destination::cannot_write(Kind::Book, &input::name_of(path), cause))
}
