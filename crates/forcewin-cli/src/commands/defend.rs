//! `forcewin defend`: what the opponent threatens, and which moves stop it.

use std::ffi::OsString;
use std::io;

use forcewin::Threats;
use forcewin_analysis::defend::defend;
use forcewin_view::defences::{Text, json};
use forcewin_view::naming::annotated;

use crate::exit::Status;
use crate::limits::LimitArgs;
use crate::source::{self, BadInput, PositionArgs, Problem};
use crate::{interrupt, progress, report};

const EXAMPLES: &str = "\
Examples:
  forcewin defend --game gomoku g8a1h8a3i8
  forcewin defend --ply 9 samples/missed-win.sgf
  forcewin defend --threats fours --json game.psq";

/// Say what the opponent threatens, and which moves stop it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Positions as `solve` takes them, or files of them; `-` or none is standard input
    #[arg(value_name = "POSITION or FILE", value_hint = clap::ValueHint::FilePath)]
    inputs: Vec<OsString>,

    #[command(flatten)]
    reading: PositionArgs,

    /// The win that counts as a threat: by continuous fours (VCF), by fours and threes (VCT), or by any threats of a VCF
    #[arg(long, value_name = "fours|threes|fukumi")]
    #[arg(default_value = "threes")]
    threats: Threats,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> io::Result<Status> {
    let mut solver = args.limits.machine.solver();
    let question = args.limits.question().threats(args.threats);
    let mut jobs = source::named_jobs(args.inputs, args.reading.reading(None));
    let (mut status, palette) = (None, &report::palette());
    while let Some((source, job)) = interrupt::without_grace(|| jobs.next()) {
        solver.forget();
        let found = job.and_then(|entry| {
            let help = "for an earlier position of a record, pass --ply";
            let cause = "the game is over, so there is nothing to defend".into();
            let over = |_| BadInput { source, problem: Problem::Unfit(entry.line, cause, help) };
            Ok((defend(&mut solver, &entry.position, &question).map_err(over)?, entry.naming))
        });
        progress::rest();
        let outcome = match found {
            Ok((ref found, naming)) => {
                let gap = if status.is_some() { "\n" } else { "" };
                let text = Text { found, palette, spell: report::option };
                let text = || annotated(format!("{gap}{text}"), naming);
                report::result(&if args.json { json(found) } else { text() })?;
                if found.stopped.is_some() { Status::LimitReached } else { Status::Answered }
            }
            Err(bad) => bad.report(args.json)?,
        };
        if solver.watched_by().is_interrupted() {
            return Ok(Status::Interrupted);
        }
        status = status.max(Some(outcome));
    }
    status.ok_or_else(|| io::Error::other("the input holds no position"))
}
