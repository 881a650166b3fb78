//! `forcewin book`: computes an opening book, and can be stopped and resumed.

mod scores;

use std::io;
use std::path::PathBuf;

use forcewin::internal::{SolverPool, most_beside};
use forcewin::{BookError, BookPlan, Game};
use forcewin_view::words::{counted, grouped};

use crate::destination::ForceArg;
use crate::exit::{Status, fail};
use crate::kind::Kind;
use crate::limits::MachineArgs;
use crate::output::Output;
use crate::{interrupt, report};
use scores::Scores;

const EXAMPLES: &str = "\
Examples:
  forcewin book --game 5,4,4,gravity --plies 4 small.book
  forcewin solve --book small.book --all empty

Each result goes to FILE.journal at once. To resume after any stop, give the same command again.";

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

    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(Args { file, game, plies, force, machine }: Args) -> io::Result<Status> {
    let (solver, depth) = (machine.solver().book(None), counted(plies, "ply", "plies"));
    // Finding out only at the end that the file cannot be written would be cruel.
    let is_plain = file.metadata().map_or(true, |metadata| metadata.is_file());
    let output = is_plain.then(|| force.sparing([]).open(&file, Kind::Book)).transpose()?;
    let Some(mut output) = output.filter(Output::is_kept) else {
        let cause = "name a plain file, which can have a journal beside it";
        return fail(Kind::Book.refusal(&file, cause));
    };
    let plan = || BookPlan::within(game, plies, most_beside(solver.memory_limit()));
    let plan = interrupt::without_grace(plan).or_else(|error| {
        let help = if matches!(error, BookError::Memory(_)) { "; raise --memory" } else { "" };
        fail(format!("cannot make a book of {depth} for {game}: {error}{help}"))
    })?;
    let mut scores = Scores::open(&file, &plan, format!("--game {game} --plies {plies}"))?;
    let solver = solver.beside(plan.bytes());
    scores.fill(SolverPool::new(&solver, SolverPool::room(&solver, game, None)))?;

    let found = Vec::from_iter(scores.found());
    if found.len() < plan.count() {
        let (done, all) = (grouped(found.len() as u64), grouped(plan.count() as u64));
        report::warn(&format!(
            "interrupted with {done} of {all} positions solved, which {} keeps; \
             to resume, give the same command again",
            report::name_of(&scores.path)
        ));
        return Ok(Status::Interrupted);
    }
    let name = output.name();
    plan.finish(&found).write(&mut output).and_then(|()| output.finish())?;
    // A journal that stays behind does no harm.
    let _ = std::fs::remove_file(&scores.path);
    report::result(&format!("Wrote the book of {depth} for {game} to {name}.\n"))?;
    Ok(Status::Answered)
}
